/** The rows of face-up cards in the replay and in the retry dialog. */

import { createSlot } from "../game/views/components.js";
import { createPegIcon } from "../lib/board.js";
import { createCardElement, getCardName } from "../lib/cards.js";
import { createElement } from "../lib/dom.js";
import { createPlayerLabel } from "./formatting.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { PersonalReview } from "./state.js" */
/** @import { Step } from "./types.js" */

/**
 * Creates a labelled row of `cards`, which overlap if they do not fit.
 * @param {Child[]} label
 * @param {HTMLElement[]} cards
 */
export function createCardRow(label, cards) {
  return createElement(
    "div",
    { class: "card-row" },
    createElement("div", { class: "card-row-label" }, label),
    createElement(
      "div",
      { class: "card-row-cards" },
      cards.map((card) => createSlot(card)),
    ),
  );
}

/**
 * Creates the cards of `plays`, each marked with its player.
 * @param {PersonalReview} review
 * @param {Step["plays"]} plays
 * @param {number} previousCount the number of them that belong to earlier counts
 */
export function createPileCards({ players, sides }, plays, previousCount) {
  return plays.map(({ seat, card }, index) => {
    const element = createCardElement(card);
    const isPrevious = index < previousCount;
    element.classList.toggle("dimmed", isPrevious);
    element.setAttribute(
      "aria-label",
      `${getCardName(card)}, by ${players[seat]}${isPrevious ? ", set aside" : ""}`,
    );
    // Partners share a peg, so their initials identify them.
    const marker = players.length === 4 ? [...players[seat]][0] : createPegIcon(sides[seat]);
    element.append(createElement("span", { class: `played-by side-${sides[seat]}` }, marker));
    return element;
  });
}

/**
 * Creates a row for each hand, the crib and the pile at `step`.
 * @param {PersonalReview} review
 * @param {Step} step
 * @param {number} bottomSeat
 */
export function createTableRows(review, step, bottomSeat) {
  const { players, sides } = review;
  const createCard = (/** @type {string} */ code) => {
    const element = createCardElement(code);
    element.classList.toggle("highlighted", step.cards.includes(code));
    return element;
  };
  const handRows = players.map((_, offset) => {
    const seat = (bottomSeat + offset + 1) % players.length;
    const score = createElement(
      "span",
      null,
      createElement("b", null, step.scores[sides[seat]]),
      seat === step.dealer && " · dealer",
    );
    return createCardRow([createPlayerLabel(review, seat), score], step.held[seat].map(createCard));
  });
  const pile = createPileCards(review, step.plays, step.spent);
  pile.at(-1)?.classList.toggle("highlighted", step.cards.includes(step.plays[pile.length - 1].card));
  const count =
    pile.length > 0 && createElement("span", null, "count ", createElement("b", null, step.count));
  const cribRow = createCardRow(["The crib"], step.crib.map(createCard));
  const starter = step.starter ? createCard(step.starter) : createCardElement(null);
  cribRow.append(
    createElement("div", { class: "card-row-starter" }, createElement("span", null, "Starter"), starter),
  );
  return [...handRows.slice(0, -1), cribRow, createCardRow(["The play", count], pile), ...handRows.slice(-1)];
}
