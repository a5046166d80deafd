/** Reducers and selectors for the chat: messages and notes from this game and the one that it is a rematch of. */

import { formatName, hasOtherHumans } from "../names.js";
import { addEffect, showToast } from "./selectors.js";

/** @import { Remark, View } from "../../lib/types.js" */
/** @import { ChatEntry, ChatLog, ChatPageRequest, GameState, RequestError } from "../types.js" */

/**
 * A log, partitioned for display.
 * @typedef {object} ChatSection
 * @property {ChatLog} log
 * @property {ChatEntry[]} visible
 * @property {ChatEntry[]} withheld those that may reveal a score that the player has not seen
 * @property {ChatEntry[]} takeovers the notes that the computer has replaced a person
 * @property {ChatEntry[]} unread
 */

/**
 * @param {View} view
 * @param {(gameId: string) => number} getReadNumber
 * @returns {ChatLog[]}
 */
export function createChatLogs(view, getReadNumber) {
  /* With more than two seats, a computer's seat may have been a person's in the previous game. */
  const mayHaveChat = hasOtherHumans(view) || view.seats.length > 2;
  return (view.previous_game && mayHaveChat ? [view.previous_game, view.id] : [view.id]).map((gameId) => {
    const readNumber = getReadNumber(gameId);
    return { gameId, entries: [], readNumber, initialReadNumber: readNumber, isLoading: false };
  });
}

/**
 * Returns the number of the latest entry of `log` that is not loaded, or 0 if all are.
 * @param {ChatLog} log
 */
export function getMissingNumber({ entries }) {
  let number = entries.at(-1)?.n ?? 0;
  for (let index = entries.length - 1; entries[index]?.n === number; index--) number--;
  return number;
}

/**
 * @param {GameState} state
 * @returns {ChatSection[]}
 */
export function getChatSections({ chatLogs, view, playback }) {
  return chatLogs.map((log) => {
    const { entries } = log;
    /* The computer writes nothing, so the last entry of a computer's seat is the note that its person left. */
    const takeovers = view.seats.flatMap(({ level }, seat) =>
      level ? entries.filter((entry) => entry.seat === seat).slice(-1) : [],
    );
    const isWithheld = (/** @type {ChatEntry} */ entry) =>
      entry.afterEvent > playback.shownCount &&
      entry.n > log.initialReadNumber &&
      entry.seat !== view.seat &&
      !takeovers.includes(entry);
    const visible = entries.filter((entry) => !isWithheld(entry));
    const unread = visible.filter(
      (entry) =>
        entry.n > log.readNumber &&
        entry.seat !== view.seat &&
        (entry.kind === "said" || takeovers.includes(entry)),
    );
    return { log, visible, withheld: entries.filter(isWithheld), takeovers, unread };
  });
}

/**
 * Replaces the log of `gameId` with the properties that `getChanges` returns.
 * @param {GameState} state
 * @param {string} gameId
 * @param {(log: ChatLog) => Partial<ChatLog>} getChanges
 * @returns {GameState}
 */
function updateLog(state, gameId, getChanges) {
  const chatLogs = state.chatLogs.map((log) =>
    log.gameId === gameId ? { ...log, ...getChanges(log) } : log,
  );
  return { ...state, chatLogs };
}

/**
 * Merges `received` into the entries of `log`. A loaded entry keeps its state and takes the new text, as after
 * a deletion.
 * @param {ChatLog} log
 * @param {Remark[]} received
 * @param {{afterEvent: number, isNew: boolean}} entryState for entries that are not yet loaded
 */
function mergeEntries(log, received, entryState) {
  const entries = new Map(log.entries.map((entry) => [entry.n, entry]));
  for (const entry of received) {
    entries.set(entry.n, { ...entryState, isAnnounced: false, ...entries.get(entry.n), ...entry });
  }
  return [...entries.values()].sort((left, right) => left.n - right.n);
}

/**
 * Adds the entries of `state.view`, and requests any others that are needed.
 * @param {GameState} state
 * @param {boolean} isNew false for the view that came with the page
 * @returns {GameState}
 */
export function receiveChat(state, isNew) {
  const { view, playback, chatLogs } = state;
  const scoringEvents = playback.events.filter(
    ({ type, points }) => points || type === "show" || type === "over",
  );
  const entryState = { afterEvent: scoringEvents.at(-1)?.n ?? 0, isNew };
  const merged = updateLog(state, view.id, (log) => ({ entries: mergeEntries(log, view.talk, entryState) }));
  const loading = requestUnreadPage(merged, view.id);
  /* A player who has just arrived may have left a message in the previous game. */
  const chatSeats = JSON.stringify(view.seats);
  if (chatLogs.length === 1 || chatSeats === state.chatSeats) return loading;
  return addEffect(
    { ...loading, chatSeats },
    { type: "fetchChatPage", request: { gameId: chatLogs[0].gameId } },
  );
}

/**
 * @param {GameState} state
 * @param {string} gameId
 */
function getLog({ chatLogs }, gameId) {
  return /** @type {ChatLog} */ (chatLogs.find((log) => log.gameId === gameId));
}

/**
 * Requests the page before the loaded entries of `gameId`.
 * @param {GameState} state
 * @param {string} gameId
 * @param {boolean} isManual
 */
export function requestEarlierPage(state, gameId, isManual) {
  const request = { gameId, before: getMissingNumber(getLog(state, gameId)) + 1, isManual };
  return addEffect(
    updateLog(state, gameId, () => ({ isLoading: true })),
    { type: "fetchChatPage", request },
  );
}

/**
 * @param {GameState} state
 * @param {string} gameId
 */
function requestUnreadPage(state, gameId) {
  const log = getLog(state, gameId);
  return log.isLoading || getMissingNumber(log) <= log.initialReadNumber
    ? state
    : requestEarlierPage(state, gameId, false);
}

/**
 * @param {GameState} state
 * @param {{request: ChatPageRequest, entries: Remark[], error: RequestError | null}} response
 * @returns {GameState}
 */
export function receiveChatPage(state, { request: { gameId, before, isManual }, entries, error }) {
  const merged = updateLog(state, gameId, (log) => {
    /* An entry cannot reveal more than the one that follows it. */
    const afterEvent = log.entries.find(({ n }) => n === before)?.afterEvent ?? 0;
    return { entries: mergeEntries(log, entries, { afterEvent, isNew: false }), isLoading: false };
  });
  if (error && isManual) return showToast(merged, error.detail);
  /* 404 means that this player had no seat in that game. After any other error, the next view retries. */
  if (error) return error.status === 404 ? merged : { ...merged, chatSeats: "" };
  const missingNumber = getMissingNumber(getLog(merged, gameId));
  /* The button that has the keyboard focus is about to be removed. */
  if (isManual && !missingNumber) return addEffect(merged, { type: "focusElement", id: "chat-list" });
  return missingNumber + 1 === before ? merged : requestUnreadPage(merged, gameId);
}

/**
 * Advances the read marker of `gameId` to `readNumber`.
 * @param {GameState} state
 * @param {string} gameId
 * @param {number} readNumber
 */
export function markRead(state, gameId, readNumber) {
  if (readNumber <= getLog(state, gameId).readNumber) return state;
  return addEffect(
    updateLog(state, gameId, () => ({ readNumber })),
    { type: "saveReadMarker", gameId, readNumber },
  );
}

/**
 * Shows one toast, for an unread takeover of any age or else for the latest new entry, and marks displayed
 * entries as read. In a hidden tab it does neither.
 * @param {GameState} state
 */
export function acknowledgeChat(state) {
  if (state.isHidden || !state.isLoaded) return state;
  const { view } = state;
  const isOpen = state.hasSidebar || state.dialog === "chat";
  const sections = getChatSections(state);
  const pending = sections
    .flatMap(({ visible }) => visible)
    .filter(({ isAnnounced, seat }) => !isAnnounced && seat !== view.seat);
  let next = state;
  for (const { log, visible, withheld } of sections) {
    if (pending.length) {
      const entries = log.entries.map((entry) =>
        pending.includes(entry) ? { ...entry, isAnnounced: true } : entry,
      );
      next = updateLog(next, log.gameId, () => ({ entries }));
    }
    if (isOpen)
      next = markRead(next, log.gameId, withheld.length ? withheld[0].n - 1 : (visible.at(-1)?.n ?? 0));
  }
  const takeovers = sections.flatMap(({ log, takeovers }) =>
    takeovers.filter((entry) => entry.n > log.initialReadNumber && pending.includes(entry)),
  );
  if (takeovers.length) return showToast(next, takeovers.map(({ text }) => text).join(" "));
  const latest = pending.filter(({ isNew }) => isNew).at(-1);
  if (isOpen || !latest) return next;
  return showToast(next, latest.text, latest.kind === "said" ? formatName(view, latest.seat) : undefined);
}
