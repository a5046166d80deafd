/** Renders what is displayed over or outside the table: dialogs, the note, the toast, the notice and the tab. */

import { createCardChip, insertCardChips } from "../../lib/cards.js";
import { createElement, getById, setText } from "../../lib/dom.js";
import { formatNames, getSeatOrder } from "../names.js";
import { getNote } from "../state/action-bar.js";
import { isBehind } from "../state/playback.js";
import {
  getDueMove,
  getScene,
  getTable,
  isCoachAvailable,
  isOwnCrib,
  isTakeoverOnResign,
} from "../state/selectors.js";
import { hasChanged, renderChildren } from "./components.js";

/** @import { HintOption } from "../../lib/types.js" */
/** @import { GameState } from "../types.js" */

const HINT_COLUMNS = /** @type {const} */ ([
  ["hand", "Hand"],
  ["crib", "Crib"],
  ["play", "Play"],
  ["win", "Win"],
]);
const iconLink = getById("icon");
const ICON_URLS = [iconLink.getAttribute("href") ?? "", iconLink.dataset.turnIcon ?? ""];

/** @param {GameState} state */
export function renderOverlays(state) {
  renderMenu(state);
  renderHintTable(state);
  renderDialogs(state);
  renderNote(state);
  renderToast(state);
  setText(getById("notice"), getNotice(state));
  renderTab(state);
}

/** @param {GameState} state */
function renderDialogs(state) {
  const openId = `${state.dialog}-dialog`;
  const changed = [...document.querySelectorAll("dialog")].filter((element) =>
    hasChanged(element, element.id === openId),
  );
  /* Closing restores the focus, so it must precede opening. */
  for (const element of changed) element.close();
  changed.find(({ id }) => id === openId)?.showModal();
}

/** @param {GameState} state */
function renderMenu({ view, playback, preferences }) {
  const isOver = playback.table.result !== null;
  getById("resign").hidden = getById("archive-button").hidden = isOver;
  getById("record").hidden = !isOver;
  getById("coach").hidden = !isCoachAvailable(view);
  setText(
    getById("resign-outcome"),
    isTakeoverOnResign(view)
      ? "The computer will take your seat, so that the others can finish."
      : "You will lose this game, though never by a skunk.",
  );
  const form = /** @type {HTMLFormElement} */ (getById("preferences"));
  if (!hasChanged(form, preferences)) return;
  for (const [name, value] of Object.entries(preferences)) {
    form[name][typeof value === "boolean" ? "checked" : "value"] = value;
  }
}

/** @param {GameState} state */
function renderHintTable(state) {
  const options = state.hint?.response?.options;
  if (!options || state.dialog !== "hint") return;
  const isDiscard = getDueMove(state) === "discard";
  const columns = HINT_COLUMNS.filter(([key]) => typeof options[0][key] === "number");
  const cribLegend = isDiscard ? `The crib counts ${isOwnCrib(state) ? "for" : "against"} you.` : "";
  setText(
    getById("hint-legend"),
    `Best first, in average points. Play is your pegging less theirs. ${cribLegend} Tap a row to choose it.`,
  );
  const headings = [isDiscard ? "Lay away" : "Card", ...columns.map(([, heading]) => heading)];
  const createRow = (/** @type {HintOption} */ option) =>
    createElement(
      "tr",
      { "data-cards": option.cards.join(" ") },
      createElement(
        "th",
        { scope: "row" },
        createElement("button", { type: "button" }, option.cards.map(createCardChip)),
      ),
      columns.map(([key]) => createElement("td", {}, formatHintValue(option[key] ?? 0, key === "win"))),
    );
  renderChildren(getById("hint-table"), options, () => [
    createElement(
      "thead",
      {},
      createElement(
        "tr",
        {},
        headings.map((heading) => createElement("th", { scope: "col" }, heading)),
      ),
    ),
    createElement("tbody", {}, options.map(createRow)),
  ]);
}

/**
 * @param {number} value
 * @param {boolean} isProbability
 */
function formatHintValue(value, isProbability) {
  return isProbability
    ? `${(value * 100).toFixed(1)}%`
    : (Math.round(value * 10) / 10).toFixed(1).replace("-", "−");
}

/** @param {GameState} state */
function renderNote(state) {
  const [element, note] = [getById("note"), getNote(state)];
  /* After the discard, only the sidebar has space that the board and the cards do not need. */
  const isInSidebar = state.hasSidebar && !["opening", "deal"].includes(getScene(state));
  if (isInSidebar !== getById("sidebar").contains(element)) {
    if (isInSidebar) getById("sidebar").prepend(element);
    else getById("board").after(element);
  }
  element.hidden = !note || note.text === state.dismissedNote;
  renderChildren(getById("note-text"), note, () =>
    note ? [createElement("b", {}, note.title), " ", ...insertCardChips(note.text)] : [],
  );
}

/** @param {GameState} state */
function renderToast({ toast }) {
  const element = getById("toast");
  const container = getById(toast?.dialog ? `${toast.dialog}-dialog` : "alerts");
  if (element.parentElement !== container) container.append(element);
  renderChildren(element, toast, () => [
    toast &&
      createElement(
        "p",
        {},
        toast.sender ? [`${toast.sender}: `, createElement("bdi", {}, toast.text)] : toast.text,
      ),
  ]);
}

/** @param {GameState} state */
function getNotice({ view, isConnected, isRetryingMove }) {
  if (!isConnected)
    return `Connection lost: trying again. ${isRetryingMove ? "Your move will be sent." : "Your game is safe."}`;
  if (isRetryingMove) return "Your move has not gone through yet: trying again.";
  const isComputerDue = view.waiting.some((seat) => view.seats[seat].level);
  return view.warming && isComputerDue ? "The computer is getting ready." : "";
}

/**
 * Renders the tab's title and icon.
 * @param {GameState} state
 */
function renderTab(state) {
  const { view, playback } = state;
  const { result, currentShow } = getTable(state);
  const { offered } = view.rematch;
  /* An unseen show or ending counts as the player's turn, so that the title is the same whoever has won. */
  const hasUnseenScore = !result && (view.phase === "over" || (currentShow !== null && isBehind(playback)));
  const isOwnTurn =
    view.legal.length > 0 || hasUnseenScore || (offered.length > 0 && !offered.includes(view.seat));
  const title = `${isOwnTurn ? "Your turn · " : ""}Cribbage with ${formatNames(view, getSeatOrder(view).slice(1))}`;
  const iconUrl = ICON_URLS[Number(isOwnTurn)];
  if (document.title !== title) document.title = title;
  if (iconLink.getAttribute("href") !== iconUrl) iconLink.setAttribute("href", iconUrl);
}
