/** Components shared by the guide, the drills and the calculator. */

import { createPegIcon } from "../lib/board.js";
import { createCardElement, getCardName } from "../lib/cards.js";
import { createElement } from "../lib/dom.js";
import { localStore } from "../lib/storage.js";

/** @import { Child } from "../lib/dom.js" */

// Apply the game page's four-colour preference.
const preferences = localStore.getJson("preferences", ({ fourColour }) => typeof fourColour === "boolean");
document.documentElement.classList.toggle("four-colour", preferences?.fourColour ?? false);

/**
 * Wraps each of `cards` in a slot. Slots shrink, so the cards overlap when the row is too narrow.
 * @param {HTMLElement[]} cards
 */
export function createCardSlots(cards) {
  return cards.map((card) => createElement("div", { class: "card-slot" }, card));
}

/**
 * Creates a row of `cards` preceded by `label`.
 * @param {Child[]} label
 * @param {HTMLElement[]} cards
 */
export function createLabelledRow(label, cards) {
  const row = createElement("div", { class: "card-row" }, createCardSlots(cards));
  return createElement("div", { class: "labelled-row" }, createElement("p", null, label), row);
}

/**
 * Creates a two-player pegging pile, with each card marked by its player. The first `spent` cards belong to
 * earlier counts and are dimmed.
 * @param {{plays: {seat: number, card: string}[], spent: number, count: number}} play
 */
export function createPile({ plays, spent, count }) {
  const cards = plays.map(({ seat, card }, index) => {
    const element = createCardElement(card);
    const ownerLabel = seat ? "your opponent’s" : "yours";
    element.classList.toggle("dimmed", index < spent);
    element.setAttribute(
      "aria-label",
      `${getCardName(card)}, ${ownerLabel}${index < spent ? ", set aside" : ""}`,
    );
    element.append(createElement("span", { class: "owner-marker" }, createPegIcon(seat)));
    return element;
  });
  return createLabelledRow(["Count ", createElement("b", null, count)], cards);
}

/** @param {number[]} scores the player's, then the opponent's */
export function createScoreLabels(scores) {
  return ["You", "Opponent"].map((name, side) =>
    createElement(
      "span",
      null,
      createPegIcon(side),
      ` ${name} `,
      createElement("b", null, scores[side]),
      " ",
    ),
  );
}
