/** Chooses the lesson to display in a guided game. Each is displayed once; their text is in lessons.js. */

import { getNextEvent, isCounting, isFastMode } from "./playback.js";
import {
  addEffect,
  getDueMove,
  getScene,
  getTable,
  getTurn,
  isCardDisabled,
  isOwnCrib,
  isPracticeClaimDue,
} from "./selectors.js";

/** @import { GameEvent } from "../../lib/types.js" */
/** @import { GameState } from "../types.js" */

/**
 * Returns whether the first count is waiting for the player to read its lesson.
 * @param {GameState} state
 */
export function isGuideBlockingCount({ guide, playback, preferences }) {
  return (
    guide?.completedLessons.includes("show") === false &&
    playback.status === "countPending" &&
    getNextEvent(playback)?.claim === null &&
    !isFastMode(preferences) &&
    !preferences.countFirst
  );
}

/**
 * Displays the lesson for the current turn or count, and ends a lesson whose context has passed.
 * @param {GameState} state
 */
export function updateGuide(state) {
  if (!state.guide) return state;
  const { playback } = state;
  const [dueMove, table] = [getDueMove(state), getTable(state)];
  /* A count in progress belongs to the event that it leads up to. */
  const context = dueMove
    ? `turn ${getTurn(state)}`
    : `event ${playback.shownCount + Number(isCounting(playback))}`;
  return selectLesson(state, context, [
    dueMove === "cut" && getScene(state) === "opening" && "welcome",
    dueMove === "discard" && (isOwnCrib(state) ? "ourCrib" : "theirCrib"),
    dueMove === "play" && (table.pile.length ? "follow" : "lead"),
    table.hand.some((card) => isCardDisabled(state, card)) && "barred",
    !dueMove && isCounting(playback) && "show",
    dueMove === "claim" && !isPracticeClaimDue(state) && "claim",
  ]);
}

/**
 * Displays the lesson for `event`, which has just been presented, and pauses playback if there is one.
 * @param {GameState} state
 * @param {GameEvent} event
 * @returns {GameState}
 */
export function explainEvent(state, event) {
  const explained = selectLesson(state, `event ${event.n}`, getEventLessons(event));
  return explained.guide?.currentLesson
    ? { ...explained, playback: { ...state.playback, status: "paused" } }
    : explained;
}

/**
 * Selects the first of `candidates` that is not completed, unless a lesson is already displayed for `context`.
 * A lesson is completed only when its context ends, so that a reload displays it again.
 * @param {GameState} state
 * @param {string} context
 * @param {(string | false)[]} candidates
 * @returns {GameState}
 */
function selectLesson(state, context, candidates) {
  const { guide } = state;
  if (!guide || guide.currentLesson?.context === context) return state;
  const completedLessons = guide.completedLessons.concat(guide.currentLesson?.key ?? []);
  const key = candidates.find((candidate) => candidate && !completedLessons.includes(candidate));
  const selected = {
    ...state,
    guide: { ...guide, completedLessons, currentLesson: key ? { key, context } : null },
  };
  return guide.currentLesson
    ? addEffect(selected, { type: "saveLessons", lessons: completedLessons })
    : selected;
}

/**
 * @param {GameEvent} event
 * @returns {(string | false)[]}
 */
function getEventLessons({ type, seat, crib, hand, lines = [] }) {
  const kinds = lines.map(({ kind }) => kind);
  switch (type) {
    case "draw":
      return [seat !== null && "draw"];
    case "deal":
      return [hand > 0 && "again"];
    case "starter":
    case "heels":
    case "go":
    case "last":
      return [type];
    case "play":
      return kinds.map((kind) => (kind === "thirty-one" ? "thirtyOne" : kind));
    case "show":
      return [
        "show",
        crib ? "crib" : "order",
        ...kinds.filter((kind) => kind === "flush" || kind === "nobs"),
      ];
    default:
      return [];
  }
}
