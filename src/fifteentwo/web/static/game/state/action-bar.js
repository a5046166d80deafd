/** Selects the prompt, the two buttons and the note. */

import { formatNames, formatPossessive, isDeletedPlayer } from "../names.js";
import { isGuideBlockingCount } from "./guide.js";
import { getMatchingWarning } from "./moves.js";
import { getNextEvent, isBehind, isCounting, isSummarized } from "./playback.js";
import {
  getCurrentHint,
  getDueMove,
  getScene,
  getSelectedCards,
  getSelectedMove,
  getTable,
  getTurn,
  isOwnCrib,
  isPracticeClaimDue,
} from "./selectors.js";

/** @import { Action, GameState, Note } from "../types.js" */

/**
 * @typedef {object} Button
 * @property {string | (string | {card: string})[]} label
 * @property {Action | false} [action] absent while the button is disabled
 */

/**
 * The prompt and the main button. `mode` is exposed as the table's `data-state`.
 * @typedef {Button & {
 *   mode: "cut" | "discard" | "play" | "claim" | "counting" | "paused" | "watching" | "waiting" | "over",
 *   prompt?: string,
 * }} ActionBar
 */

/** @type {Record<string, string>} */
const VERBS_BY_PHASE = { opening: "cut", cut: "cut", discard: "lay away", play: "play", claim: "count" };
const WAITING_LABEL = "Waiting…";
/** @type {Action} */
const SKIP_DELAY = { type: "skipDelay" };
/** @type {Button & {label: string}} */
const HOME_BUTTON = { label: "Home", action: { type: "navigate", path: "/" } };

/**
 * @param {GameState} state
 * @returns {ActionBar}
 */
export function getActionBar(state) {
  const { playback, view } = state;
  const dueMove = getDueMove(state);
  if (playback.table.result) return { mode: "over", ...getRematchBar(state) };
  if (dueMove) {
    const isComplete = isPracticeClaimDue(state) || getSelectedMove(state) !== undefined;
    const { prompt, label } = describeDueMove(state, isComplete);
    /** @type {ActionBar} */
    const bar = {
      mode: dueMove,
      prompt: state.selection.error || prompt,
      label,
      action: isComplete && { type: "submitSelection" },
    };
    return applyCoachWarning(state, bar);
  }
  if (isGuideBlockingCount(state))
    return { mode: "paused", label: "Count it", action: { type: "beginCount" } };
  if (playback.status === "paused")
    return { mode: "paused", label: getContinueLabel(state), action: SKIP_DELAY };
  if (isCounting(playback)) return { mode: "counting", label: "Show the rest", action: SKIP_DELAY };
  if (isBehind(playback)) {
    const { type, seat } = playback.events[playback.shownCount];
    if (["deal", "show", "reveal"].includes(type))
      return { mode: "watching", label: getContinueLabel(state), action: SKIP_DELAY };
    const seats = type === "play" && seat !== view.seat ? [seat] : [];
    return { mode: "watching", prompt: formatWaitingPrompt(state, seats, "play"), label: WAITING_LABEL };
  }
  const seats = view.waiting.filter((seat) => seat !== view.seat);
  return {
    mode: "waiting",
    prompt: formatWaitingPrompt(state, seats, VERBS_BY_PHASE[view.phase]),
    label: seats.every((seat) => view.seats[seat].here) ? WAITING_LABEL : "You can come back later",
  };
}

/**
 * @param {GameState} state
 * @param {number[]} seats
 * @param {string} verb
 */
function formatWaitingPrompt({ view }, seats, verb) {
  return seats.length ? `Waiting for ${formatNames(view, seats)} to ${verb}` : "";
}

/**
 * @param {GameState} state
 * @param {boolean} isComplete whether the selection can be submitted
 * @returns {{prompt: string, label: Button["label"]}}
 */
function describeDueMove(state, isComplete) {
  const { view } = state;
  const table = getTable(state);
  const [card] = getSelectedCards(state);
  switch (getDueMove(state)) {
    case "cut": {
      if (view.phase === "cut") return { prompt: "Cut the pack for the starter", label: "Cut" };
      if (view.dealer !== null) return { prompt: "Cut the pack to begin", label: "Cut" };
      return {
        prompt: "Cut the pack: the lowest card deals",
        label: table.dealerCut ? "Cut again" : "Cut for deal",
      };
    }
    case "discard": {
      const quantity = view.options.laid_away === 2 ? "two cards" : "one card";
      const dealer = table.dealer ?? view.seat;
      const owner =
        dealer !== view.seat && isOwnCrib(state) ? "your partner’s" : formatPossessive(view, dealer);
      const label = isComplete ? `Lay away in ${owner} crib` : `Choose ${card ? "one more" : quantity}`;
      return { prompt: `Lay ${quantity} away in ${owner} crib`, label };
    }
    case "play": {
      const label = isComplete ? ["Play ", { card }, `, making\u00a0${view.makes[card]}`] : "Choose a card";
      return { prompt: table.pile.length ? "Your turn" : "Your lead", label };
    }
    default: {
      const { claimDigits } = state.selection;
      const prompt = `Count your ${table.currentShow?.crib ? "crib" : "hand"} and enter the total`;
      if (isPracticeClaimDue(state))
        return { prompt, label: claimDigits ? `I make it ${claimDigits}` : "Count it for me" };
      return { prompt, label: isComplete ? `Claim ${claimDigits}` : "Enter your total" };
    }
  }
}

/**
 * Returns `bar`, changed if the coach has intercepted the selected move.
 * @param {GameState} state
 * @param {ActionBar} bar
 * @returns {ActionBar}
 */
function applyCoachWarning(state, bar) {
  const warning = getMatchingWarning(state);
  if (!warning) return bar;
  if (!warning.verdict) return { ...bar, prompt: "Try again, or skip the check" };
  return {
    ...bar,
    prompt: "Choose again, or go ahead",
    label: bar.mode === "play" ? "Play it anyway" : "Lay away anyway",
    action: state.now >= warning.overridableAt && bar.action,
  };
}

/** @param {GameState} state */
function getContinueLabel({ playback, view }) {
  const event = getNextEvent(playback);
  if (event?.type === "deal") return event.hand ? "Next deal" : "Deal";
  if (event?.type !== "show" && event?.type !== "reveal") return "Continue";
  return `Next: ${formatPossessive(view, event.seat)} ${event.crib ? "crib" : "hand"}`;
}

/**
 * Returns whether a next game exists or can be offered. A rematch needs the consent of every person.
 * @param {GameState} state
 */
function isRematchAvailable({ view }) {
  return view.rematch.game !== null || !view.seats.some(isDeletedPlayer);
}

/**
 * @param {GameState} state
 * @returns {Omit<ActionBar, "mode">}
 */
function getRematchBar(state) {
  const { view } = state;
  const { offered, game } = view.rematch;
  if (!isRematchAvailable(state)) return HOME_BUTTON;
  if (game) return { label: "Go to the next game", action: { type: "navigate", path: `/games/${game}` } };
  if (offered.includes(view.seat)) {
    const seats = view.seats.flatMap(({ level }, seat) => (level || offered.includes(seat) ? [] : [seat]));
    return { prompt: formatWaitingPrompt(state, seats, "accept"), label: WAITING_LABEL };
  }
  const isMidMatch = view.match?.winner === null;
  return {
    prompt: offered.length
      ? `${formatNames(view, offered)} would like ${isMidMatch ? "the next game" : "a rematch"}`
      : "",
    label: isMidMatch ? "Next game" : offered.length ? "Accept the rematch" : "Rematch",
    action: state.now >= state.rematchEnabledAt && { type: "requestRematch" },
  };
}

/**
 * Returns the coach's verdict on a move of the current turn, if it gave one.
 * @param {GameState} state
 */
function getCurrentVerdict(state) {
  return state.coachWarning?.move.turn === getTurn(state) ? state.coachWarning?.verdict : null;
}

/**
 * Returns the smaller button, or null if it is hidden.
 * @param {GameState} state
 * @returns {(Button & {label: string}) | null}
 */
export function getSecondaryButton(state) {
  const [scene, dueMove, verdict] = [getScene(state), getDueMove(state), getCurrentVerdict(state)];
  if (scene === "result") return isRematchAvailable(state) ? HOME_BUTTON : null;
  if (scene === "show") {
    const { currentShow, isCountComplete, calledLineCount } = getTable(state);
    if (dueMove || currentShow?.type !== "show" || isSummarized(state.preferences, currentShow)) return null;
    return {
      label: "Again",
      action: isCountComplete && calledLineCount > 0 && { type: "replayCount", panel: "show" },
    };
  }
  if (scene === "opening" || !state.view.options.hints) return null;
  if (verdict) return { label: "Show me", action: { type: "selectCards", cards: verdict.best } };
  if (getMatchingWarning(state)) return { label: "Skip check", action: { type: "skipCoachCheck" } };
  const hint = getCurrentHint(state);
  const optionCount = hint?.response?.options.length ?? 0;
  if (optionCount > 1)
    return { label: `All ${optionCount} choices`, action: { type: "setDialog", dialog: "hint" } };
  return {
    label: "Hint",
    action: !hint && (dueMove === "discard" || dueMove === "play") && { type: "requestHint" },
  };
}

/**
 * Returns the note to display. The coach takes precedence over a hint, and a hint over the guide.
 * @param {GameState} state
 * @returns {Note | null}
 */
export function getNote(state) {
  const [verdict, hint] = [getCurrentVerdict(state), getCurrentHint(state)];
  if (verdict || getMatchingWarning(state)) {
    return {
      title: "Coach:",
      text: verdict?.why ?? "That move could not be checked, so it has not been made.",
    };
  }
  if (hint) return { title: "Hint:", text: hint.response?.why ?? "Thinking…" };
  if (!state.guide?.currentLesson) return null;
  const [title, text] = state.guide.lessons[state.guide.currentLesson.key];
  return { title, text };
}
