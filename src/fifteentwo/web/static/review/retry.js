/** The dialog for retrying a decision, which displays only what its player could see. */

import { sendRequest } from "../lib/api.js";
import { CardPicker } from "../lib/card-picker.js";
import { createCardElement, insertCardChips } from "../lib/cards.js";
import { createElement, getById, getDialog, setText } from "../lib/dom.js";
import { renderRankingTable } from "../lib/ranking.js";
import { runButtonAction } from "../site/forms.js";
import { createCardRow, createPileCards } from "./card-rows.js";
import { formatSideName, toPersonalReview } from "./formatting.js";

/** @import { Decision, Review, Verdict } from "./types.js" */

/**
 * @param {Review} review as the server sent it, since the dialog addresses the decision's player as "you"
 * @param {number} decisionIndex of a discard or a play
 * @param {string} apiPath the prefix of this game's routes
 * @param {boolean} isOwnDecision
 */
export function openRetryDialog(review, decisionIndex, apiPath, isOwnDecision) {
  const decision = review.decisions[decisionIndex];
  const { kind, seat, step, hand, legal } = decision;
  const cardCount = kind === "discard" ? review.options.laid_away : 1;
  const checkButton = getById("retry-check");
  const cards = review.steps[step - 1].held[seat].map((code) => {
    const card = createCardElement(code, "button");
    card.disabled = !legal.includes(code);
    card.classList.toggle("dimmed", card.disabled);
    return card;
  });
  const picker = new CardPicker(cards, cardCount, () => {
    checkButton.setAttribute("aria-disabled", `${picker.selectedCodes.length < cardCount}`);
    getById("retry-verdict").replaceChildren();
    getById("retry-options").hidden = true;
  });

  async function checkSelection() {
    const selection = picker.selectedCodes;
    const verdict = await sendRequest("POST", `${apiPath}/retry`, {
      decision: decisionIndex,
      cards: selection,
    });
    const isCurrent = selection === picker.selectedCodes && cards[0].isConnected;
    if (isCurrent) renderVerdict(verdict, selection);
  }

  checkButton.onclick = () =>
    picker.selectedCodes.length === cardCount && runButtonAction(checkButton, checkSelection);
  setText(
    getById("retry-title"),
    `Hand ${hand + 1} again${isOwnDecision ? "" : `, as ${review.players[seat]}`}`,
  );
  renderPosition(toPersonalReview(review, seat), decision, cards);
  picker.setSelection([]);
  getDialog("retry").showModal();
}

/**
 * @param {Review} review personalized for the seat of `decision`
 * @param {Decision} decision
 * @param {HTMLElement[]} handCards
 */
function renderPosition(review, { kind, seat, step }, handCards) {
  const { players, sides } = review;
  const [before, after] = review.steps.slice(step - 1, step + 1);
  const dealer = before.dealer ?? 0;
  const scores = before.scores.map((score, side) => `${formatSideName(review, side)} ${score}`);
  const cribOwner =
    dealer === seat ? "your" : sides[dealer] === sides[seat] ? "your partner’s" : `${players[dealer]}’s`;
  const plays = after.plays.slice(0, -1);
  const count = plays.length > after.spent ? before.count : 0;
  const pileLabel = [
    count ? "The play" : "Your lead",
    createElement("span", null, "count ", createElement("b", null, count)),
  ];
  const quantity = review.options.laid_away > 1 ? "two cards" : "a card";
  const prompt = kind === "play" ? "Choose a card to play." : `Choose ${quantity} for ${cribOwner} crib.`;
  setText(
    getById("retry-context"),
    `${scores.join(", ")}. ${kind === "play" ? `It is ${cribOwner} crib.` : ""}`,
  );
  getById("retry-table").replaceChildren(
    before.starter ? createCardRow(["Starter"], [createCardElement(before.starter)]) : "",
    kind === "play" ? createCardRow(pileLabel, createPileCards(review, plays, after.spent)) : "",
    createElement("p", { id: "retry-prompt" }, prompt),
    createElement(
      "div",
      { class: "retry-hand", role: "group", "aria-labelledby": "retry-prompt" },
      handCards,
    ),
  );
}

/**
 * @param {Verdict} verdict
 * @param {string[]} selection
 */
function renderVerdict({ costly, heading, why, options }, selection) {
  getById("retry-verdict").replaceChildren(
    createElement(
      "p",
      { class: `well ${costly ? "loss" : "gain"}` },
      createElement("b", null, heading),
      " ",
      insertCardChips(why),
    ),
  );
  getById("retry-ranking").replaceChildren(...renderRankingTable(options, selection));
  getById("retry-options").hidden = false;
  getById("retry-verdict").scrollIntoView({ block: "nearest" });
}
