/** Renders the history and the chat: in the sidebar where it fits, and otherwise in their dialogs. */

import { createElement, getById, scrollToEnd, setText } from "../../lib/dom.js";
import { formatBySide, formatName, hasOtherHumans } from "../names.js";
import { getChatSections, getMissingNumber } from "../state/chat.js";
import { createEventText, createPointsBadge, hasChanged, renderList } from "./components.js";

/** @import { GameEvent, View } from "../../lib/types.js" */
/** @import { ChatSection } from "../state/chat.js" */
/** @import { ChatEntry, GameState } from "../types.js" */
/** @typedef {[key: string, createElement: () => HTMLElement]} Row */

const MAX_UNREAD_COUNT = 99;

/** @param {GameState} state */
export function renderSidebar(state) {
  for (const id of ["history", "chat"]) {
    const container = getById(state.hasSidebar ? "sidebar" : `${id}-dialog`);
    if (getById(id).parentElement !== container) container.append(getById(id));
  }
  renderHistory(state);
  renderChat(state);
}

/**
 * Renders `rows` in `list`. It scrolls to the end if `newestKey` has changed, and otherwise keeps its distance
 * from the end, so that inserting earlier rows does not move what is being read.
 * @param {HTMLElement} list
 * @param {Row[]} rows
 * @param {string} newestKey
 */
function renderLog(list, rows, newestKey) {
  const keys = rows.map(([key]) => key);
  if (!hasChanged(list, keys)) return;
  const hasNewRow = list.dataset.newest !== newestKey;
  const distanceFromEnd = hasNewRow ? 0 : list.scrollHeight - list.scrollTop;
  renderList(list, keys, (_, index) => rows[index][1]());
  list.dataset.newest = newestKey;
  if (hasNewRow) scrollToEnd(list);
  else list.scrollTop = list.scrollHeight - distanceFromEnd;
}

/** @param {GameState} state */
function renderHistory({ view, playback: { events, shownCount } }) {
  /** @type {Row[]} */
  const rows = [["settings", () => createElement("p", { class: "game-settings" }, formatGameSettings(view))]];
  for (const event of events.slice(0, shownCount)) {
    const { n, type, hand } = event;
    if (type === "deal") rows.push([`deal-${n}`, () => createElement("h3", {}, `Hand ${hand + 1}`)]);
    if (type !== "restart" && type !== "reveal") rows.push([`${n}`, () => createHistoryRow(view, event)]);
  }
  getById("history").hidden = false;
  renderLog(getById("history-list"), rows, `${shownCount}`);
}

/**
 * @param {View} view
 * @param {GameEvent} event
 */
function createHistoryRow(view, event) {
  const points = createPointsBadge(view, event);
  if (event.type !== "show")
    return createElement("p", {}, createElement("span", {}, createEventText(event)), points);
  const label = createElement(
    "span",
    {},
    `${event.title}: ${event.total} `,
    createElement("small", {}, "See it counted"),
  );
  return createElement("button", { type: "button", "data-recount": event.n }, label, points);
}

/** @param {View} view */
function formatGameSettings(view) {
  const { options, match, tally } = view;
  const winCounts = match?.before ?? tally;
  return [
    `To ${options.target}${options.muggins ? ", with muggins" : ""}.`,
    options.start.some(Boolean) && `Starting from: ${formatBySide(view, options.start)}.`,
    match && `First to ${match.games} games${match.skunks ? ", skunks counting extra" : ""}.`,
    winCounts.some(Boolean) && `Games so far: ${formatBySide(view, winCounts)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {GameState} state */
function renderChat(state) {
  const { view } = state;
  const sections = getChatSections(state);
  const isAvailable = hasOtherHumans(view) || sections.some(({ visible }) => visible.length);
  getById("chat").hidden = getById("chat-button").hidden = !isAvailable;
  const rows = sections.flatMap((section) => getChatRows(view, section));
  renderLog(getById("chat-list"), rows, `${sections.map(({ visible }) => visible.at(-1)?.n)}`);
  const unreadCount = sections.flatMap(({ unread }) => unread).length;
  setText(
    getById("unread-count"),
    unreadCount > MAX_UNREAD_COUNT ? `${MAX_UNREAD_COUNT}+` : `${unreadCount || ""}`,
  );
}

/**
 * @param {View} view
 * @param {ChatSection} section
 */
function getChatRows(view, { log, visible, withheld }) {
  const { gameId } = log;
  /** @type {Row[]} */
  const rows = visible.map((entry) => [
    JSON.stringify([gameId, entry.n, formatName(view, entry.seat), entry.text]),
    () => createChatRow(view, entry),
  ]);
  const addNote = (/** @type {string} */ text) =>
    rows.push([text, () => createElement("p", { class: "note" }, text)]);
  if (getMissingNumber(log)) {
    const attributes = { type: "button", class: "button", "data-earlier-chat": gameId };
    rows.unshift([gameId, () => createElement("button", attributes, "Earlier messages")]);
  }
  if (gameId !== view.id && visible.length) addNote("This game began.");
  if (withheld.length) addNote("There is more to read once you have caught up with the game.");
  return rows;
}

/**
 * @param {View} view
 * @param {ChatEntry} entry
 */
function createChatRow(view, { seat, kind, text }) {
  if (kind === "note") return createElement("p", { class: "note" }, text);
  const sender = createElement("bdi", { class: "sender" }, formatName(view, seat));
  return createElement(
    "p",
    { class: seat === view.seat && "own" },
    sender,
    " ",
    createElement("bdi", {}, text),
  );
}
