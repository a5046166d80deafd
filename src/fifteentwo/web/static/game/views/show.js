/** Renders the show, with its keypad, its summary and the recount dialog, and the result that follows the last one. */

import { createPegIcon } from "../../lib/board.js";
import { createCardChip } from "../../lib/cards.js";
import { CountPanel } from "../../lib/count-panel.js";
import { createElement, getById, setText } from "../../lib/dom.js";
import { createMarkedText } from "../../lib/name-marks.js";
import { formatBySide, formatNames, getSideOrder, getSideSeats, toSentenceCase } from "../names.js";
import { isSummarized } from "../state/playback.js";
import { getDueMove, getTable, isPracticeClaimDue } from "../state/selectors.js";
import { createEventText, renderChildren, renderList } from "./components.js";

/** @import { GameEvent, View } from "../../lib/types.js" */
/** @import { GameState } from "../types.js" */

const SHORT_TITLE_LENGTH = 12;
/** A small phone fits only as many uncounted hands as two players can leave. */
const MAX_UNCOUNTED_ROWS = 3;
const SKUNK_LABELS = ["", "skunked", "double skunked"];

export const countPanels = {
  show: new CountPanel(getById("show-count")),
  recount: new CountPanel(getById("recount")),
};

/** @param {GameState} state */
export function renderShow(state) {
  const { currentShow, completedShows, calledLineCount, isCountComplete } = getTable(state);
  getById("keypad").hidden = getDueMove(state) !== "claim";
  setText(getById("claim"), state.selection.claimDigits);
  if (currentShow) {
    const count = isPracticeClaimDue(state) ? { ...currentShow, lines: undefined } : currentShow;
    countPanels.show.render(count, calledLineCount, isCountComplete);
  }
  if (state.recountedShow) countPanels.recount.render(state.recountedShow);

  const hasSummary = isSummarized(state.preferences, currentShow);
  getById("show-count").hidden = hasSummary;
  getById("show-summary").hidden = !hasSummary;
  const keys = hasSummary ? completedShows.map(({ n }) => `show-${n}`) : [];
  renderList(getById("show-summary"), keys, (_, index) =>
    createSummaryRow(state.view, completedShows[index]),
  );
}

/**
 * @param {View} view
 * @param {GameEvent} show
 */
function createSummaryRow(view, { n, title, cards, starter, call, total, seat }) {
  return createElement(
    "button",
    { type: "button", "data-recount": n },
    createElement("b", { class: "name" }, createMarkedText(title)),
    createElement(
      "span",
      { class: "summary-cards" },
      cards.map(createCardChip),
      createElement("small", {}, "starter"),
      createCardChip(starter),
    ),
    createElement("span", { class: "summary-call" }, toSentenceCase(call)),
    createElement("b", { class: `points side-${view.seats[seat].side}` }, total),
    createElement("span", { class: "sr-only" }, "See it counted"),
  );
}

/** @param {GameState} state */
export function renderResult({ view, playback }) {
  const { result } = playback.table;
  if (!result) return;
  getById("result").classList.toggle("won", result.winner === view.side);
  renderChildren(getById("result-summary"), [view.match, view.tally], () => [
    createElement("h2", { class: result.title.length <= SHORT_TITLE_LENGTH && "short" }, result.title),
    createElement(
      "ul",
      { class: "final-scores" },
      getSideOrder(view).map((side) => createFinalScore(view, result, side)),
    ),
    createElement("p", { class: "series-score" }, formatSeriesScore(view, result.winner)),
    ...createEnding(playback.events.slice(0, result.n - 1)),
  ]);
}

/**
 * @param {View} view
 * @param {GameEvent} result
 * @param {number} side
 */
function createFinalScore(view, { winner, scores, skunks }, side) {
  const names = createElement(
    "bdi",
    { class: "name" },
    createMarkedText(formatNames(view, getSideSeats(view, side))),
  );
  return createElement(
    "li",
    { class: side === winner && "winner" },
    createElement("span", { class: "label" }, createPegIcon(side), names),
    createElement("b", { class: "final-score" }, scores[side]),
    createElement("div", {}, createElement("span", { class: "skunk" }, SKUNK_LABELS[skunks[side]])),
  );
}

/**
 * Describes the event that ended the game, and the hands that it left uncounted.
 * @param {GameEvent[]} events those before the result
 */
function createEnding(events) {
  const uncounted = events.filter(({ type }) => type === "uncounted");
  const last = events.at(-1 - uncounted.length);
  const cause =
    last &&
    createElement(
      "p",
      {},
      last.type === "show" ? `${last.title} counted ${last.total}.` : createEventText(last),
    );
  if (!uncounted.length) return [cause];
  if (uncounted.length > MAX_UNCOUNTED_ROWS) {
    const summary = `The win left ${uncounted.length - 1} hands and the crib uncounted.`;
    return [cause, createElement("p", {}, `${summary} Their cards are in “The game so far”.`)];
  }
  const rows = uncounted.flatMap(({ title, cards }) => [
    createElement("dt", {}, title),
    createElement("dd", {}, cards.map(createCardChip)),
  ]);
  return [
    cause,
    createElement("p", {}, "Left uncounted by the win (starter ", createCardChip(uncounted[0].starter), "):"),
    createElement("dl", { class: "uncounted" }, rows),
  ];
}

/**
 * Formats the match score, or else the tally, including this game.
 * @param {View} view
 * @param {number} winner
 */
function formatSeriesScore(view, winner) {
  const { match, tally } = view;
  const score = formatBySide(
    view,
    match?.score ?? tally.map((winCount, side) => winCount + Number(side === winner)),
  );
  if (!match) return tally.some(Boolean) ? `Games won: ${score}` : "";
  if (match.winner === null) return `First to ${match.games} games: ${score}`;
  return `${match.winner === view.side ? "The match is yours" : "The match is over"}: ${score}`;
}
