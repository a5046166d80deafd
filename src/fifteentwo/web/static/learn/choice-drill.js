/**
 * The discard and pegging drills: the player selects cards, and the server grades them against Hard's choice.
 */

import { CardPicker, hasSameCards } from "../lib/card-picker.js";
import { createCardElement, createChipList } from "../lib/cards.js";
import { createElement, getById } from "../lib/dom.js";
import { renderRankingTable } from "../lib/ranking.js";
import { onPress } from "../site/forms.js";
import { createCardSlots, createPile, createScoreLabels } from "./components.js";
import { Drill } from "./drill.js";

/**
 * @typedef {object} Position
 * @property {number} number
 * @property {number[]} scores
 * @property {boolean} dealer
 * @property {string[]} hand
 * @property {number} choose
 * @property {string[]} legal
 * @property {string[]} laid_away
 * @property {string | null} starter
 * @property {{seat: number, card: string}[]} plays
 * @property {number} spent
 * @property {number} count
 */

/** @type {Record<string, "correct" | "close" | "incorrect">} */
const GRADE_CLASSES = { best: "correct", fair: "close", costly: "incorrect" };

/** @type {Position} */
let position;
/** @type {CardPicker} */
let picker;

const drill = new Drill(renderPosition, () => getById("position"));

/** @param {Position} newPosition */
function renderPosition(newPosition) {
  position = newPosition;
  const { scores, dealer, hand, legal, starter, plays, spent, laid_away: discards } = position;
  const cribTag = createElement(
    "b",
    { class: dealer ? "tag gold" : "tag" },
    dealer ? "Your crib" : "Their crib",
  );
  getById("position-info").replaceChildren(...createScoreLabels(scores), cribTag);
  getById("played").hidden = !starter;
  if (starter) {
    const knownCards = [
      createElement("span", null, "Starter ", createChipList([starter])),
      createElement("span", null, "You laid away ", createChipList(discards)),
    ];
    getById("played").replaceChildren(
      createElement("p", { class: "info-row muted" }, knownCards),
      plays.length ? createPile(position) : "",
    );
  }
  const promptText = !starter
    ? `Choose two cards for ${dealer ? "your" : "their"} crib.`
    : `Choose a card to ${plays.length > spent ? "play" : "lead"}.`;
  getById("instruction").textContent =
    promptText + (legal.length < hand.length ? " A dimmed card would pass 31." : "");
  const cards = hand.map((code) => {
    const card = createCardElement(code, "button");
    card.classList.toggle("dimmed", !legal.includes(code));
    card.setAttribute("aria-disabled", `${!legal.includes(code)}`);
    return card;
  });
  getById("hand").replaceChildren(...createCardSlots(cards));
  picker = new CardPicker(cards, position.choose, renderSelection);
  renderSelection();
}

/** Updates the check button and hides any feedback, since a changed selection is a new attempt. */
function renderSelection() {
  const missingCount = position.choose - picker.selectedCodes.length;
  const checkButton = getById("check");
  const incompleteLabel = position.starter
    ? "Tap a card"
    : missingCount === 1
      ? "Tap one more card"
      : "Tap two cards";
  checkButton.textContent = missingCount
    ? incompleteLabel
    : position.starter
      ? "Play this card"
      : "Lay these away";
  checkButton.setAttribute("aria-disabled", `${missingCount > 0}`);
  checkButton.hidden = false;
  getById("graded-view").hidden = true;
  for (const badge of getById("hand").querySelectorAll(".best-badge")) badge.remove();
}

onPress("check", async () => {
  const cards = picker.selectedCodes;
  if (cards.length < position.choose) return;
  const { grade, heading, why: explanation, best, options } = await drill.submitAnswer({ cards });
  if (!hasSameCards(cards, picker.selectedCodes)) return;
  getById("check").hidden = true;
  getById("graded-view").hidden = false;
  getById("ranking").replaceChildren(...renderRankingTable(options, cards));
  for (const code of best) {
    const badge = createElement("span", { class: "best-badge", "aria-hidden": "true" }, "Best");
    getById("hand").querySelector(`[data-card="${code}"]`)?.after(badge);
  }
  drill.showFeedback(GRADE_CLASSES[grade], heading, explanation);
});

onPress("retry", () => {
  picker.setSelection([]);
  getById("position").focus();
});
