/** Aliases of the types that scripts/generate writes to schemas.d.ts. */

/** @import * as api from "./schemas.js" */

/** @typedef {api.SeatStatus} Seat */
/** @typedef {api.GameOptions} Options */
/** @typedef {api.MatchStatus} Match */
/** @typedef {api.TalkEntry} Remark */
/** @typedef {api.MoveRequest & {at?: number}} Move the pages never send a null `at` */
/** @typedef {api.EventKind} EventType */
/** @typedef {api.Verdict} Verdict */

/** @typedef {api.CountLine & Partial<Pick<api.EventLine, "scores">>} Line only a game's lines have `scores` */

/**
 * A hand or crib, counted or waiting to be.
 * @typedef {Pick<api.ReviewShow, "cards" | "starter"> & {lines?: Line[]}
 *   & Pick<api.GameEvent, "title" | "crib" | "total" | "claim" | "notes">} Count
 */

/**
 * Narrower than the schema, which does not say which fields each `type` has: a script must check `type` first.
 * `seat` is null where an event is nobody's, and `cards` has nulls in a `draw`.
 * @typedef {Required<Omit<api.GameEvent, "lines" | "notes">> & Pick<api.GameEvent, "lines" | "notes">
 *   & {seat: number, cards: api.Cards}} GameEvent
 */

/** @typedef {Omit<api.GameView, "events"> & {events: GameEvent[]}} View */

/** @typedef {api.PlayOption & Partial<api.DiscardOption>} HintOption only a discard has `hand` and `crib` */
/** @typedef {Omit<api.Hint, "options"> & {options: HintOption[]}} Hint */

export {};
