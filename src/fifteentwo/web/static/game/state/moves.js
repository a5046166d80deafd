/** Reducers for selecting and submitting a move, including the coach's check and automatic moves. */

import { beginCount, getEventDelay, skipDelay } from "./playback.js";
import {
  addEffect,
  getDueMove,
  getLegalMoves,
  getSelectedCards,
  getSelectedMove,
  getTable,
  isCardDisabled,
  isCoachAvailable,
  isPracticeClaimDue,
} from "./selectors.js";

/** @import { Move, Verdict } from "../../lib/types.js" */
/** @import { GameState, Selection } from "../types.js" */

/** How long a warning is displayed before it can be overridden. It may appear just ahead of a tap. */
const WARNING_DELAY_MS = 1000;
const MAX_PRACTICE_CLAIM = 99;
/** No hand counts 19, so players call a hand of 0 points "nineteen". */
const NINETEEN = 19;

/**
 * Returns an empty selection.
 * @param {number} cutDepth
 * @returns {Selection}
 */
export function createSelection(cutDepth) {
  return { cards: [], claimDigits: "", cutDepth, error: "" };
}

/**
 * Applies `changes` to the selection. Its `error` is cleared unless `changes` sets one.
 * @param {GameState} state
 * @param {Partial<Selection>} changes
 * @returns {GameState}
 */
export function updateSelection(state, changes) {
  return { ...state, selection: { ...state.selection, error: "", ...changes } };
}

/**
 * Selects, deselects or plays `card`. Cards can be selected at any time, so that no tap is lost during playback.
 * @param {GameState} state
 * @param {string} card
 */
export function tapCard(state, card) {
  if (isCardDisabled(state, card)) {
    return updateSelection(state, { error: `That would make ${state.view.makes[card]}, past 31` });
  }
  const selectedCards = getSelectedCards(state);
  const isSelected = selectedCards.includes(card);
  if (!getTable(state).starter) {
    const cards = isSelected ? selectedCards.filter((other) => other !== card) : [...selectedCards, card];
    return updateSelection(state, { cards });
  }
  const selected = updateSelection(state, { cards: [card] });
  if (!isSelected && !state.preferences.oneTap) return selected;
  if (getDueMove(state) === "play") return submitSelection(selected);
  /* A card is never played before playback has caught up, but trying to play it skips the delay. */
  return { ...selected, playback: skipDelay(state.playback, state.now) };
}

/**
 * Taps a card of `rank`. While discarding, repeating the rank cycles through its cards.
 * @param {GameState} state
 * @param {string} rank
 */
export function typeRank(state, rank) {
  const { hand, starter } = getTable(state);
  const cards = hand.filter((card) => card[0] === rank);
  const selectedCard = cards.find((card) => getSelectedCards(state).includes(card));
  const repeatCount = selectedCard && rank === state.typedRank.rank ? state.typedRank.repeatCount + 1 : 0;
  const typed = { ...state, typedRank: { rank, repeatCount } };
  return cards.length
    ? tapCard(typed, (starter && selectedCard) || cards[repeatCount % cards.length])
    : typed;
}

/**
 * @param {GameState} state
 * @param {string} key a digit, or "Backspace"
 */
export function typeClaimKey(state, key) {
  const previous = state.selection.claimDigits;
  const claimDigits = key === "Backspace" ? previous.slice(0, -1) : `${Number(previous + key)}`;
  const maxClaim = isPracticeClaimDue(state)
    ? MAX_PRACTICE_CLAIM
    : Math.max(...getLegalMoves(state).map(({ points = 0 }) => points));
  if (Number(claimDigits) <= maxClaim) return updateSelection(state, { claimDigits });
  const error = `No hand is worth ${claimDigits}. Enter your total again.`;
  return updateSelection(state, { claimDigits: "", error });
}

/**
 * Submits the selected move, if it is complete, and displays it optimistically.
 * @param {GameState} state
 * @returns {GameState}
 */
export function submitSelection(state) {
  if (isPracticeClaimDue(state)) return submitPracticeClaim(state);
  const move = getSelectedMove(state);
  if (!move) return state;
  const { view, preferences, now } = state;
  const warning = getMatchingWarning(state);
  const isOverridden = warning && now >= warning.overridableAt;
  const shouldCheck =
    preferences.coach && move.cards && view.legal.length > 1 && isCoachAvailable(view) && !isOverridden;
  if (shouldCheck && warning?.verdict) return state;
  const submitted = {
    ...state,
    selection: createSelection(state.random),
    submittedTurn: move.turn,
    optimisticMove: { move, count: view.makes[move.cards?.[0] ?? ""] },
  };
  return shouldCheck ? addEffect(submitted, { type: "fetchVerdict", move }) : sendMove(submitted, move);
}

/**
 * Returns the coach's warning if it is about the selected move.
 * @param {GameState} state
 */
export function getMatchingWarning(state) {
  const [warning, move] = [state.coachWarning, getSelectedMove(state)];
  return move && warning?.move.turn === move.turn && `${warning.move.cards}` === `${move.cards}`
    ? warning
    : null;
}

/**
 * @param {GameState} state
 * @param {Move} move
 */
function sendMove(state, move) {
  const isFirstCut = state.view.phase === "opening" && !state.playback.table.dealerCut;
  return addEffect(state, { type: "sendMove", move, isFirstCut });
}

/**
 * Rolls back the optimistic display of `move`, unless a later move has been submitted.
 * @param {GameState} state
 * @param {Move} move
 * @returns {GameState}
 */
export function rejectMove(state, { turn }) {
  return state.submittedTurn === turn ? { ...state, submittedTurn: turn - 1, optimisticMove: null } : state;
}

/**
 * Sends `move` if `verdict` approves it, and otherwise rolls it back with a warning.
 * @param {GameState} state
 * @param {Move} move
 * @param {Verdict | null} verdict null if the request failed
 * @returns {GameState}
 */
export function receiveVerdict(state, move, verdict) {
  if (verdict && !verdict.costly) return sendMove({ ...state, coachWarning: null }, move);
  const coachWarning = { move, verdict, overridableAt: verdict ? state.now + WARNING_DELAY_MS : Infinity };
  return updateSelection({ ...rejectMove(state, move), coachWarning }, { cards: move.cards });
}

/**
 * Begins the pending count, with the player's total, if any, graded in its notes.
 * @param {GameState} state
 * @returns {GameState}
 */
function submitPracticeClaim(state) {
  const { playback, selection } = state;
  const claim = Number(selection.claimDigits);
  const events = playback.events.map((event, index) =>
    selection.claimDigits && index === playback.shownCount
      ? { ...event, claim, notes: [gradeClaim(claim, event.total), ...(event.notes ?? [])] }
      : event,
  );
  return {
    ...state,
    selection: createSelection(state.random),
    playback: beginCount({ ...playback, events }, state),
  };
}

/**
 * @param {number} claim
 * @param {number} total
 */
function gradeClaim(claim, total) {
  if (claim === total || (claim === NINETEEN && total === 0)) return `You made it ${claim}, which is right.`;
  return `You made it ${claim}, which is ${Math.abs(total - claim)} too ${claim < total ? "few" : "many"}.`;
}

/**
 * Schedules and submits a cut or a forced card, as the preferences ask. It does so once per turn, so that a
 * rejected move is not repeated forever.
 * @param {GameState} state
 * @returns {GameState}
 */
export function applyAutomaticMove(state) {
  const { preferences, playback, automaticMove, now } = state;
  const legalMoves = getLegalMoves(state);
  const isCut = legalMoves[0]?.move === "cut";
  const isForced = legalMoves[0]?.move === "play" && legalMoves.length === 1;
  if (!(isCut && preferences.cutForMe) && !(isForced && preferences.playForced)) return state;
  const { turn } = legalMoves[0];
  /* The previous event stays displayed for as long as it would before another seat's card. */
  const delayMs = isCut ? 0 : getEventDelay(preferences, playback.events[playback.shownCount - 1]);
  const dueAt = automaticMove.turn === turn ? automaticMove.dueAt : now + delayMs;
  if (now < dueAt) return { ...state, automaticMove: { turn, dueAt } };
  return submitSelection({ ...state, automaticMove: { turn, dueAt: Infinity } });
}
