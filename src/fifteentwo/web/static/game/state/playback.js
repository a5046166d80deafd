/**
 * Presents a game's events one at a time, at the player's pace. It is a state machine with these statuses:
 *
 * - `idle`: the next event, if any, is presented at `resumeAt`. A `show` event leads to `countPending`.
 * - `countPending`: a hand is displayed, and its count begins once `isCountBlocked` is false.
 * - `counting`: the next line, or the total, is called at `resumeAt`.
 * - `presented`: an event has just been applied. The next step marks it as seen, unless the caller pauses.
 * - `paused`: the event is marked as seen when the player continues.
 */

import { createTable, reduceEvent } from "./table.js";

/** @import { EventType, GameEvent, View } from "../../lib/types.js" */
/** @import { Playback, Preferences } from "../types.js" */

/**
 * @typedef {object} PlaybackContext
 * @property {number} now
 * @property {number} seat the player's
 * @property {Preferences} preferences
 * @property {boolean} isHidden
 * @property {boolean} isCountBlocked
 */

/**
 * One transition, and what it did to `event`.
 * @typedef {object} PlaybackStep
 * @property {Playback} playback
 * @property {"skipped" | "presented" | "countStarted" | "lineCalled"} [outcome]
 * @property {GameEvent} [event]
 */

const PACE_FACTORS = { relaxed: 1.7, normal: 1, fast: 0.2 };
const SPEECH_MS_PER_CHARACTER = 85;

/** @type {Partial<Record<EventType, number>>} at the normal pace */
const EVENT_DELAYS_MS = {
  draw: 2200,
  discard: 450,
  starter: 900,
  heels: 1500,
  play: 750,
  go: 1000,
  last: 1400,
  restart: 400,
  resign: 900,
};
const SCORING_PLAY_DELAY_MS = 1500;
const LINE_DELAY_MS = 950;

/** In fast mode, long enough to see the order of two cards. */
const FAST_PLAY_DELAY_MS = 60;
/** In fast mode, long enough to see cards that one of `CLEARING_EVENTS` removes. */
const FAST_CLEAR_DELAY_MS = 400;
/** @type {(EventType | undefined)[]} */
const CLEARING_EVENTS = ["deal", "draw", "reveal", "show", "uncounted", "over"];

/** In fast mode, the minimum display time of a score, and the number of scores that fit on a phone. */
const RECENT_SCORE_MS = 1200;
const MAX_RECENT_SCORES = 3;

/** A tap this soon after a count ends was meant to skip its lines, and must not dismiss its total. */
const SKIP_GRACE_MS = 400;

/**
 * Returns whether playback continues without waiting for calls to be read or spoken.
 * @param {Preferences} preferences
 */
export function isFastMode({ pace, speech }) {
  return pace === "fast" && !speech;
}

/**
 * Returns whether `event` is a count that is displayed in one summary with the rest of its show.
 * @param {Preferences} preferences
 * @param {GameEvent | null | undefined} event
 */
export function isSummarized(preferences, event) {
  return event?.type === "show" && event.claim === null && isFastMode(preferences) && !preferences.countFirst;
}

/**
 * Scales `delayMs` by the pace, and extends it to the time needed to speak `call`.
 * @param {Preferences} preferences
 * @param {number} delayMs
 * @param {string} call
 */
function scaleDelay({ pace, speech }, delayMs, call) {
  return Math.max(delayMs * PACE_FACTORS[pace], speech ? call.length * SPEECH_MS_PER_CHARACTER : 0);
}

/**
 * Returns the display time of one line of a count.
 * @param {Preferences} preferences
 * @param {string} [call]
 */
export function getLineDelay(preferences, call = "") {
  return scaleDelay(preferences, LINE_DELAY_MS, call);
}

/**
 * Returns the delay between `event` and `nextEvent`.
 * @param {Preferences} preferences
 * @param {GameEvent} event
 * @param {GameEvent} [nextEvent]
 */
export function getEventDelay(preferences, { type, points, call }, nextEvent) {
  if (type === "show") return 0;
  if (!isFastMode(preferences)) {
    const delayMs = type === "play" && points ? SCORING_PLAY_DELAY_MS : (EVENT_DELAYS_MS[type] ?? 0);
    return scaleDelay(preferences, delayMs, call);
  }
  if (type === "draw" || CLEARING_EVENTS.includes(nextEvent?.type)) return FAST_CLEAR_DELAY_MS;
  return type === "play" ? FAST_PLAY_DELAY_MS : 0;
}

/**
 * @param {View} view
 * @returns {Playback}
 */
export function createPlayback(view) {
  return {
    events: [],
    shownCount: 0,
    lastSeenEvent: 0,
    table: createTable(view),
    status: "idle",
    calledLineCount: 0,
    isSkippingLines: false,
    resumeAt: 0,
    skippableAt: 0,
    recentScores: [],
  };
}

/**
 * Appends the `events` that are new, and adopts `watched`, which another tab may have advanced.
 * @param {Playback} playback
 * @param {Pick<View, "events" | "watched">} view whose events overlap or directly follow those known
 * @returns {Playback}
 */
export function appendEvents(playback, { events, watched }) {
  return {
    ...playback,
    events: [...playback.events, ...events.filter(({ n }) => n > playback.events.length)],
    lastSeenEvent: Math.max(playback.lastSeenEvent, watched),
  };
}

/** @param {Playback} playback */
export function getNextEvent({ events, shownCount }) {
  return events.at(shownCount);
}

/**
 * Returns whether the player has more to see before moving.
 * @param {Playback} playback
 */
export function isBehind({ status, shownCount, events }) {
  return status === "paused" || shownCount < events.length;
}

/** @param {Playback} playback */
export function isCounting({ status }) {
  return status === "countPending" || status === "counting";
}

/**
 * Ends the current wait: a pause, the rest of a count, or the delay before the next event.
 * @param {Playback} playback
 * @param {number} now
 * @returns {Playback}
 */
export function skipDelay(playback, now) {
  if (now < playback.skippableAt || !isBehind(playback)) return playback;
  if (isCounting(playback)) return { ...playback, isSkippingLines: true };
  return { ...playback, status: playback.status === "paused" ? "presented" : "idle", resumeAt: 0 };
}

/**
 * Begins a pending count.
 * @param {Playback} playback
 * @param {{now: number, preferences: Preferences}} context
 * @returns {Playback}
 */
export function beginCount(playback, { now, preferences }) {
  return { ...playback, status: "counting", resumeAt: now + getLineDelay(preferences) / 2 };
}

/**
 * Returns the next transition, or null if playback must wait for time to pass, an event or the player.
 * @param {Playback} playback
 * @param {PlaybackContext} context
 * @returns {PlaybackStep | null}
 */
export function getNextStep(playback, context) {
  const { status, shownCount, lastSeenEvent } = playback;
  if (status === "presented") {
    return { playback: { ...playback, status: "idle", lastSeenEvent: Math.max(lastSeenEvent, shownCount) } };
  }
  if (status === "paused") {
    return lastSeenEvent < shownCount ? null : { playback: { ...playback, status: "idle", resumeAt: 0 } };
  }
  const event = getNextEvent(playback);
  if (!event) return null;
  if (event.n <= lastSeenEvent) {
    const applied = applyEvent(playback, event, context.now);
    return { playback: { ...applied, status: "idle", resumeAt: 0 }, outcome: "skipped", event };
  }
  if (status === "countPending")
    return context.isCountBlocked ? null : { playback: beginCount(playback, context) };
  if (status === "counting") return getCountStep(playback, event, context);

  const isImmediate = event.type === "discard" || (event.type === "play" && event.seat === context.seat);
  if (context.isHidden || (context.now < playback.resumeAt && !isImmediate)) return null;
  if (event.type !== "show") return buildEventStep(playback, event, context);
  const isSkippingLines = isFastMode(context.preferences);
  return {
    playback: { ...playback, status: "countPending", calledLineCount: 0, isSkippingLines },
    outcome: "countStarted",
    event,
  };
}

/**
 * @param {Playback} playback
 * @param {GameEvent} event a `show`
 * @param {PlaybackContext} context
 * @returns {PlaybackStep | null}
 */
function getCountStep(playback, event, context) {
  const { now, preferences } = context;
  const { isSkippingLines, calledLineCount } = playback;
  if (!isSkippingLines && now < playback.resumeAt) return null;
  const line = event.lines?.[calledLineCount];
  if (line && !isSkippingLines) {
    const resumeAt = now + getLineDelay(preferences, line.call);
    return {
      playback: { ...playback, calledLineCount: calledLineCount + 1, resumeAt },
      outcome: "lineCalled",
      event,
    };
  }
  const skippableAt = !isSkippingLines || isSummarized(preferences, event) ? now + SKIP_GRACE_MS : 0;
  return buildEventStep({ ...playback, skippableAt }, event, context);
}

/**
 * @param {Playback} playback
 * @param {GameEvent} event
 * @param {PlaybackContext} context
 * @returns {PlaybackStep}
 */
function buildEventStep(playback, event, { now, preferences }) {
  const applied = applyEvent(playback, event, now);
  const nextEvent = getNextEvent(applied);
  const isShow = event.type === "show";
  const addedScores =
    isFastMode(preferences) && event.points && !isShow ? [{ event, expiresAt: now + RECENT_SCORE_MS }] : [];
  const recentScores = [...applied.recentScores, ...addedScores].slice(-MAX_RECENT_SCORES);
  const wouldEvictScore =
    nextEvent?.points && nextEvent.type !== "show" && recentScores.length === MAX_RECENT_SCORES;
  const isBeforeMuggins = isShow && nextEvent?.type === "muggins";
  const delayMs = isBeforeMuggins ? getLineDelay(preferences) : getEventDelay(preferences, event, nextEvent);
  const resumeAt = Math.max(now + delayMs, wouldEvictScore ? recentScores[0].expiresAt : 0);

  /** @type {Playback["status"]} */
  let status = isShow || event.type === "muggins" ? "paused" : "presented";
  /* Such a count is marked as seen only with the event after it, so that a reload between them shows both. */
  if (isBeforeMuggins || (isShow && isSummarized(preferences, nextEvent))) status = "idle";
  return { playback: { ...applied, status, resumeAt, recentScores }, outcome: "presented", event };
}

/**
 * Applies `event` to the table. Recent scores expire only here, so that no text moves between events.
 * @param {Playback} playback
 * @param {GameEvent} event
 * @param {number} now
 * @returns {Playback}
 */
function applyEvent(playback, event, now) {
  return {
    ...playback,
    table: reduceEvent(playback.table, event),
    shownCount: event.n,
    recentScores: playback.recentScores.filter(({ expiresAt }) => expiresAt > now && event.type !== "deal"),
  };
}
