/** Renders the calculator's cards and results. The code of a suitless card is only its rank. */

import { createCardChip, createCardElement, getCardName, insertCardChips } from "../lib/cards.js";
import { CountPanel } from "../lib/count-panel.js";
import { createElement } from "../lib/dom.js";
import { renderRankingTable } from "../lib/ranking.js";
import { createCardSlots } from "./components.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Count } from "../lib/types.js" */
/** @import { Option } from "../lib/ranking.js" */
/** @typedef {{cardsElement?: Node, summary: Child[], details?: Node[]}} CalculatorResult */

/**
 * Formats `code` for display and for the input field: "TH" becomes "10♥".
 * @param {string} code
 */
export function formatCard([rank, suit]) {
  return rank.replace("T", "10") + (suit ? "♣♦♥♠"["CDHS".indexOf(suit)] : "");
}

/**
 * Returns a chip for `code`, or plain text if it has no suit.
 * @param {string} code
 */
function createCardLabel(code) {
  return code.length > 1 ? createCardChip(code) : formatCard(code);
}

/** @param {string} code */
function createInputCard(code) {
  const element = createCardElement(code.padEnd(2, "S"));
  if (code.length === 1) {
    element.classList.add("unsuited");
    element.setAttribute("aria-label", getCardName(code));
  }
  return element;
}

/**
 * Creates a row of `cards`, padded with placeholders to `slotCount`.
 * @param {string[]} cards
 * @param {number} slotCount
 * @param {{hasStarter?: boolean, selected?: string[]}} [options] `hasStarter` labels the last slot
 */
export function createCardRow(cards, slotCount, { hasStarter = false, selected = [] } = {}) {
  const elements = cards.map(createInputCard);
  for (const [index, code] of cards.entries())
    elements[index].classList.toggle("selected", selected.includes(code));
  while (elements.length < slotCount) elements.push(createElement("div", { class: "card placeholder" }));
  const slotElements = createCardSlots(elements);
  if (hasStarter) slotElements[slotCount - 1].append(createElement("small", null, "Starter"));
  return createElement("div", { class: "card-row" }, slotElements);
}

/**
 * @param {Count & {call: string}} count
 * @returns {CalculatorResult}
 */
export function renderCountResult(count) {
  const cardsElement = createElement("div");
  new CountPanel(cardsElement).render(count);
  // The breakdown goes below the form, since a long one would push the form out of a phone's viewport.
  const details = [...cardsElement.querySelectorAll(".count-breakdown")];
  return {
    cardsElement,
    details,
    summary: [`This ${count.crib ? "crib" : "hand"} counts ${count.total || "nothing"}.`],
  };
}

/**
 * @param {{plays: {card: string, makes: number, points: number, call: string}[], go: number}[]} counts
 * @param {string[]} notes
 * @returns {CalculatorResult}
 */
export function renderPeggingResult(counts, notes) {
  const numberCellAttributes = { class: "number" };
  const createRow = (/** @type {string} */ card, /** @type {string} */ call, /** @type {number} */ points) =>
    createElement(
      "tr",
      { class: points > 0 && "scoring-play" },
      createElement("th", { scope: "row" }, createCardLabel(card)),
      createElement("td", { class: "call" }, call),
      createElement("td", numberCellAttributes, points || ""),
    );
  const bodies = counts.map(({ plays, go }, index) =>
    createElement(
      "tbody",
      null,
      index > 0 &&
        createElement(
          "tr",
          null,
          createElement("td", { colspan: 3, class: "restart" }, "The count starts again"),
        ),
      plays.map(({ card, call, points }) => createRow(card, call, points)),
      go > 0 && createRow(plays[plays.length - 1].card, "and one for the go, or last card", go),
    ),
  );
  const headerRow = createElement(
    "tr",
    null,
    ["Card", "Call"].map((name) => createElement("th", { scope: "col" }, name)),
    createElement("th", { scope: "col", ...numberCellAttributes }, "Pegs"),
  );
  const { plays, go } = counts[counts.length - 1];
  const { card, makes: runningCount, points } = plays[plays.length - 1];
  const table = createElement(
    "table",
    { class: "data pegging-results" },
    createElement("thead", null, headerRow),
    bodies,
  );
  const notices = [...new Set(notes)].map((note) =>
    createElement("p", { class: "notice" }, insertCardChips(note)),
  );
  return {
    summary: [
      createCardLabel(card),
      ` makes ${runningCount}: ${points + go ? `peg ${points + go}` : "no score"}.`,
    ],
    details: [createElement("div", { class: "panel" }, table, notices)],
  };
}

/**
 * @param {string[]} hand
 * @param {{cards: string[], why: string, options: Option[]}} hint
 * @returns {CalculatorResult}
 */
export function renderDiscardResult(hand, { cards, why: explanation, options }) {
  return {
    cardsElement: createCardRow(hand, hand.length, { selected: cards }),
    summary: ["Lay away", ...cards.flatMap((code) => [" ", createCardLabel(code)]), "."],
    details: [
      createElement(
        "div",
        { class: "panel" },
        createElement("p", null, insertCardChips(explanation)),
        renderRankingTable(options, cards),
      ),
    ],
  };
}
