/** The game page's root reducer. It is pure: time and randomness are arguments, and effects are data. */

import { getNote } from "./action-bar.js";
import { acknowledgeChat, markRead, receiveChat, receiveChatPage, requestEarlierPage } from "./chat.js";
import { explainEvent, isGuideBlockingCount, updateGuide } from "./guide.js";
import {
  applyAutomaticMove,
  createSelection,
  receiveVerdict,
  rejectMove,
  submitSelection,
  tapCard,
  typeClaimKey,
  typeRank,
  updateSelection,
} from "./moves.js";
import { appendEvents, beginCount, createPlayback, getNextStep, isBehind, skipDelay } from "./playback.js";
import {
  addEffect,
  getLegalMoves,
  getSelectedCards,
  getTurn,
  isPracticeClaimDue,
  isTakeoverOnResign,
  showToast,
} from "./selectors.js";

/** @import { GameEvent, View } from "../../lib/types.js" */
/** @import { Action, Effect, Environment, GameState } from "../types.js" */
/** @import { PlaybackStep } from "./playback.js" */

/** Stops a player who is tapping through the show from tapping past the result. */
const REMATCH_DELAY_MS = 700;

/**
 * Returns the state before the `start` action.
 * @param {Pick<GameState, "view" | "preferences" | "guide" | "chatLogs" | "loadedReleases"> & Environment} inputs
 *   `view` has every event
 * @returns {GameState}
 */
export function createInitialState(inputs) {
  return {
    now: 0,
    random: 0,
    effects: [],
    playback: createPlayback(inputs.view),
    selection: createSelection(0),
    typedRank: { rank: "", repeatCount: 0 },
    submittedTurn: -1,
    optimisticMove: null,
    automaticMove: { turn: -1, dueAt: Infinity },
    hint: null,
    coachWarning: null,
    dismissedNote: "",
    chatSeats: "",
    toast: null,
    dialog: null,
    recountedShow: null,
    rematchEnabledAt: 0,
    isAwaitingRematch: false,
    isLoaded: false,
    isConnected: true,
    isRetryingMove: false,
    isHidden: false,
    hasSidebar: false,
    isChatFocused: false,
    ...inputs,
  };
}

/**
 * Returns the state after `action` and everything that follows from it by `now`.
 * @param {GameState} previous
 * @param {Action} action
 * @param {{now: number, random: number}} inputs
 */
export function reduceGame(previous, action, inputs) {
  let state = applyAction({ ...previous, ...inputs, effects: [] }, action);
  state = advancePlayback(state);
  state = applyAutomaticMove(state);
  state = updateGuide(state);
  state = clearExpiredText(state);
  state = acknowledgeChat(state);
  state = navigateToRematch(state);
  return reloadIfUpgraded(state);
}

/**
 * Returns the time at which `state` needs a `tick` action, or Infinity.
 * @param {GameState} state
 */
export function getNextDeadline({ now, playback, automaticMove, coachWarning, toast, rematchEnabledAt }) {
  const deadlines = [
    playback.resumeAt,
    automaticMove.dueAt,
    coachWarning?.overridableAt,
    toast?.expiresAt,
    rematchEnabledAt,
  ];
  return Math.min(...deadlines.map((deadline = 0) => (deadline > now ? deadline : Infinity)));
}

/**
 * @param {GameState} state
 * @param {Action} action
 * @returns {GameState}
 */
function applyAction(state, action) {
  const { view, playback, now } = state;
  switch (action.type) {
    case "start":
      return receiveChat(
        { ...state, playback: appendEvents(playback, view), selection: createSelection(state.random) },
        false,
      );
    case "tick":
      return state;
    case "updateEnvironment": {
      /* The sidebar takes the content of these two dialogs. */
      const isEmptied = action.changes.hasSidebar && (state.dialog === "history" || state.dialog === "chat");
      return { ...state, ...action.changes, dialog: isEmptied ? null : state.dialog };
    }
    case "receiveView":
      return receiveView(state, action.view);
    case "skipDelay":
      return { ...state, playback: skipDelay(playback, now) };
    case "beginCount":
      return { ...state, playback: beginCount(playback, state) };

    case "tapCard":
      return tapCard(state, action.card);
    case "typeRank":
      return typeRank(state, action.rank);
    case "typeClaimKey":
      return typeClaimKey(state, action.key);
    case "selectCards":
      return updateSelection(state, { cards: action.cards });
    case "setCutDepth":
      return updateSelection(state, { cutDepth: Math.min(1, Math.max(0, action.depth)) });
    case "submitSelection":
      return submitSelection(state);
    case "rejectMove":
      return rejectMove(state, action.move);
    case "receiveVerdict":
      return receiveVerdict(state, action.move, action.verdict);
    case "skipCoachCheck":
      return submitSelection({
        ...state,
        coachWarning: state.coachWarning && { ...state.coachWarning, overridableAt: now },
      });
    case "requestHint": {
      const turn = getTurn(state) ?? -1;
      return addEffect({ ...state, hint: { turn, response: null } }, { type: "fetchHint", turn });
    }
    case "receiveHint": {
      const { turn, hint } = action;
      if (turn !== state.hint?.turn) return state;
      if (!hint || turn !== getTurn(state)) return { ...state, hint: null };
      return updateSelection({ ...state, hint: { turn, response: hint } }, { cards: hint.cards });
    }

    case "setPreference": {
      const preferences = { ...state.preferences, [action.name]: action.value };
      return addEffect({ ...state, preferences }, { type: "savePreferences", preferences });
    }
    case "setDialog":
      return { ...state, dialog: action.dialog };
    case "openRecount": {
      const recountedShow = playback.events[action.eventNumber - 1];
      return addEffect(
        { ...state, dialog: "recount", recountedShow },
        { type: "replayCount", panel: "recount" },
      );
    }
    case "openSeatRecovery":
      return addEffect({ ...state, dialog: null }, { type: "loadSeatRecovery" });
    case "dismissNote":
      return addEffect(
        { ...state, dismissedNote: getNote(state)?.text ?? "" },
        { type: "focusElement", id: "main-button" },
      );
    case "showToast":
      return showToast(state, action.text);
    case "announceStatus":
    case "replayCount":
    case "sendChatMessage":
    case "navigate":
      return addEffect(state, /** @type {Effect} */ (action));

    case "loadEarlierChat":
      return requestEarlierPage(state, action.gameId, true);
    case "receiveChatPage":
      return receiveChatPage(state, action);
    case "syncReadMarker":
      return markRead(state, action.gameId, action.readNumber);

    case "requestRematch":
      return addEffect({ ...state, rematchEnabledAt: Infinity }, { type: "sendRematch" });
    case "receiveRematch": {
      const enabled = { ...state, rematchEnabledAt: 0 };
      if (!action.view) return enabled;
      return action.view.id === view.id
        ? receiveView(enabled, action.view)
        : openGame(enabled, action.view.id);
    }
    case "resign":
      /* The game has ended in events that the player has not seen, so there is nothing to resign. */
      if (view.phase === "over") return skipAllEvents({ ...state, dialog: null });
      return addEffect(
        { ...state, dialog: null },
        { type: "sendResignation", isLeaving: isTakeoverOnResign(view) },
      );
    case "receiveResignation":
      return action.view ? skipAllEvents(receiveView(state, action.view)) : state;
    case "archiveGame":
      return addEffect({ ...state, dialog: null }, { type: "archiveGame" });
  }
}

/**
 * Adopts `view`, unless it is stale or there is a gap before its events. A response has a gap when another
 * device has advanced this seat by whole hands; the live connection then delivers the missing events.
 * @param {GameState} state
 * @param {View} view
 * @returns {GameState}
 */
function receiveView(state, view) {
  const hasGap = (view.events[0]?.n ?? 1) > state.playback.events.length + 1;
  if (hasGap || view.version < state.view.version) return state;
  return receiveChat({ ...state, view, playback: appendEvents(state.playback, view) }, true);
}

/**
 * @param {GameState} state
 * @returns {GameState}
 */
function skipAllEvents(state) {
  return { ...state, playback: { ...state.playback, lastSeenEvent: state.playback.events.length } };
}

/**
 * Steps playback until it must wait.
 * @param {GameState} initialState
 */
function advancePlayback(initialState) {
  let state = initialState;
  for (;;) {
    const { now, preferences, isHidden } = state;
    const isCountBlocked = !state.isLoaded || isPracticeClaimDue(state) || isGuideBlockingCount(state);
    const step = getNextStep(state.playback, {
      now,
      seat: state.view.seat,
      preferences,
      isHidden,
      isCountBlocked,
    });
    if (!step) return state;
    state = applyPlaybackStep({ ...state, playback: step.playback }, step);
  }
}

/**
 * @param {GameState} state
 * @param {PlaybackStep} step
 * @returns {GameState}
 */
function applyPlaybackStep(state, { outcome, event, playback }) {
  if (!event) return state;
  if (outcome === "countStarted") return addEffect(updateGuide(state), { type: "announceCount", event });
  const line = outcome === "lineCalled" && event.lines?.[playback.calledLineCount - 1];
  if (line) return addEffect(state, { type: "announceLine", line });

  const isOwnMove = event.seat === state.view.seat && event.type === state.optimisticMove?.move.move;
  const applied = updateSelection(
    isOwnMove ? { ...state, optimisticMove: null } : state,
    event.type === "deal" || event.type === "show" ? createSelection(state.random) : {},
  );
  return outcome === "presented" ? handlePresentedEvent(applied, event) : applied;
}

/**
 * @param {GameState} state
 * @param {GameEvent} event one that this seat has not seen before
 * @returns {GameState}
 */
function handlePresentedEvent(state, event) {
  const announced = addEffect(explainEvent(state, event), { type: "announceEvent", event });
  if (event.type !== "over") return announced;
  const finished = { ...announced, rematchEnabledAt: state.now + REMATCH_DELAY_MS };
  return event.winner === state.view.side ? addEffect(finished, { type: "showConfetti" }) : finished;
}

/**
 * Removes an expired toast, and resets `dismissedNote` once the note has changed.
 * @param {GameState} state
 * @returns {GameState}
 */
function clearExpiredText(state) {
  const { toast, dismissedNote, now } = state;
  return {
    ...state,
    toast: toast && now < toast.expiresAt ? toast : null,
    dismissedNote: dismissedNote && getNote(state)?.text === dismissedNote ? dismissedNote : "",
  };
}

/**
 * Opens the next game once everyone has accepted, but not before the result, which its tally would reveal.
 * @param {GameState} state
 * @returns {GameState}
 */
function navigateToRematch(state) {
  const { rematch, seat } = state.view;
  if (!rematch.game) return { ...state, isAwaitingRematch: rematch.offered.includes(seat) };
  return state.isAwaitingRematch && state.playback.table.result ? openGame(state, rematch.game) : state;
}

/**
 * @param {GameState} state
 * @param {string} gameId
 */
function openGame(state, gameId) {
  return addEffect({ ...state, isAwaitingRematch: false }, { type: "navigate", path: `/games/${gameId}` });
}

/**
 * Reloads the page after a server upgrade, at a moment when the player would lose no input.
 * @param {GameState} state
 */
function reloadIfUpgraded(state) {
  const { view, loadedReleases } = state;
  const { release } = view;
  if (loadedReleases.includes(release) || isBehind(state.playback)) return state;
  const isMoveInFlight = view.legal.length > getLegalMoves(state).length;
  const hasInput =
    getSelectedCards(state).length || state.selection.claimDigits || state.dialog || state.isChatFocused;
  if (isMoveInFlight || hasInput) return state;
  return addEffect(
    { ...state, loadedReleases: [...loadedReleases, release] },
    { type: "reloadPage", release },
  );
}
