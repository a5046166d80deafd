/** Values derived from the state, and the two helpers that every part of the reducer uses. */

import { hasOtherHumans } from "../names.js";
import { getNextEvent, isBehind, isCounting } from "./playback.js";
import { applyOptimisticMove, applyPartialCount } from "./table.js";

/** @import { Move, View } from "../../lib/types.js" */
/** @import { Effect, GameState } from "../types.js" */

const TOAST_MS = 6000;

/**
 * Returns `state` with `effect` requested.
 * @param {GameState} state
 * @param {Effect} effect
 * @returns {GameState}
 */
export function addEffect(state, effect) {
  return { ...state, effects: [...state.effects, effect] };
}

/**
 * Returns `state` with a toast. It is displayed in the open dialog, if any, since that covers the table.
 * @param {GameState} state
 * @param {string} text
 * @param {string} [sender]
 * @returns {GameState}
 */
export function showToast(state, text, sender) {
  return { ...state, toast: { text, sender, dialog: state.dialog, expiresAt: state.now + TOAST_MS } };
}

/**
 * Returns the table to display, including a count in progress or an optimistic move.
 * @param {GameState} state
 */
export function getTable({ playback, optimisticMove, view }) {
  const { table, events, shownCount, calledLineCount } = playback;
  if (isCounting(playback)) return applyPartialCount(table, events[shownCount], calledLineCount);
  return optimisticMove ? applyOptimisticMove(table, view.seat, optimisticMove) : table;
}

/**
 * Returns the moves that the player can make now. There are none until playback has caught up.
 * @param {GameState} state
 */
export function getLegalMoves({ playback, view, submittedTurn }) {
  return isBehind(playback) ? [] : view.legal.filter(({ turn }) => turn > submittedTurn);
}

/** @param {GameState} state */
export function getTurn(state) {
  return getLegalMoves(state).at(0)?.turn;
}

/**
 * Returns whether a count is waiting for the player's own total, under the `countFirst` preference.
 * @param {GameState} state
 */
export function isPracticeClaimDue({ playback, preferences, view, isLoaded }) {
  const show = getNextEvent(playback);
  const isOwnCount = playback.status === "countPending" && show?.seat === view.seat && show.claim === null;
  return isOwnCount && preferences.countFirst && isLoaded;
}

/**
 * Returns the kind of move that the player must enter, if any.
 * @param {GameState} state
 */
export function getDueMove(state) {
  return isPracticeClaimDue(state) ? "claim" : getLegalMoves(state).at(0)?.move;
}

/**
 * Returns whether it is the player's turn to play and `card` would pass 31.
 * @param {GameState} state
 * @param {string} card
 */
export function isCardDisabled(state, card) {
  return getDueMove(state) === "play" && !getLegalMoves(state).some(({ cards }) => cards?.includes(card));
}

/**
 * Returns the selected cards. A forced card is always selected.
 * @param {GameState} state
 */
export function getSelectedCards(state) {
  const legalMoves = getLegalMoves(state);
  if (getDueMove(state) === "play" && legalMoves.length === 1) return legalMoves[0].cards ?? [];
  const { hand, starter } = getTable(state);
  return state.selection.cards
    .filter((card) => hand.includes(card) && !isCardDisabled(state, card))
    .slice(starter ? -1 : -state.view.options.laid_away);
}

/** @param {GameState} state */
export function getCutIndex({ selection, view }) {
  return Math.round(selection.cutDepth * ((view.pack ?? 1) - 1));
}

/**
 * Returns the move that the selection specifies, or undefined while it is incomplete.
 * @param {GameState} state
 * @returns {Move | undefined}
 */
export function getSelectedMove(state) {
  const [legalMoves, dueMove] = [getLegalMoves(state), getDueMove(state)];
  if (dueMove === "cut") return { ...legalMoves[0], at: getCutIndex(state) };
  if (dueMove === "claim")
    return legalMoves.find(({ points }) => `${points}` === state.selection.claimDigits);
  const selectedCards = getSelectedCards(state);
  return legalMoves.find(({ cards }) => cards?.every((card) => selectedCards.includes(card)));
}

/**
 * Returns which parts of the table are displayed.
 * @param {GameState} state
 */
export function getScene(state) {
  const table = getTable(state);
  if (table.result) return "result";
  if (table.currentShow) return "show";
  if (table.starter) return "play";
  if (!table.hand.length) return "opening";
  return getDueMove(state) === "cut" ? "cut" : "deal";
}

/**
 * Returns the seats whose turn it is, at the point that playback has reached.
 * @param {GameState} state
 */
export function getActiveSeats(state) {
  const { playback, view } = state;
  const { result, currentShow } = getTable(state);
  if (result) return [];
  if (!isBehind(playback))
    return view.waiting.filter((seat) => seat !== view.seat || getLegalMoves(state).length);
  if (currentShow) return [currentShow.seat];
  const nextEvent = getNextEvent(playback);
  return nextEvent?.type === "play" ? [nextEvent.seat] : [];
}

/**
 * Returns whether the crib belongs to the player's side.
 * @param {GameState} state
 */
export function isOwnCrib({ view, playback }) {
  return view.seats[playback.table.dealer ?? view.seat].side === view.side;
}

/**
 * Returns the hint that was requested for the current turn, if any.
 * @param {GameState} state
 */
export function getCurrentHint(state) {
  return state.hint?.turn === getTurn(state) ? state.hint : null;
}

/** @param {View} view */
export function isCoachAvailable(view) {
  return view.options.hints && !hasOtherHumans(view);
}

/**
 * Returns whether resigning hands the seat to the computer instead of ending the game.
 * @param {View} view
 */
export function isTakeoverOnResign(view) {
  return view.seats.length > 2 && hasOtherHumans(view);
}
