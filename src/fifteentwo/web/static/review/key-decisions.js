/** Renders the decisions that cost the selected player most. */

import { renderChildren } from "../game/views/components.js";
import { createCardChip, insertCardChips } from "../lib/cards.js";
import { createElement, getById } from "../lib/dom.js";
import { createRetryButton, formatLoss } from "./formatting.js";

/** @import { PersonalReview, ReviewState } from "./state.js" */

const VERBS_BY_KIND = { discard: "Laid away", play: "Played", claim: "Claimed" };

/** @param {ReviewState} state */
export function renderKeyDecisions({ review, seat }) {
  const indexes = review.mattered.filter((index) => review.decisions[index].seat === seat);
  renderChildren(getById("key-decisions-link"), seat, () => [createSectionLink(indexes.length)]);
  renderChildren(getById("key-decisions"), seat, () => [
    createSummary(review, seat, indexes.length),
    indexes.length > 0 &&
      createElement(
        "ol",
        { class: "grid" },
        indexes.map((index) => createDecisionPanel(review, index)),
      ),
  ]);
}

/**
 * Creates a link to the section, since the replay fills the first screen.
 * @param {number} keyDecisionCount
 */
function createSectionLink(keyDecisionCount) {
  if (!keyDecisionCount) return createElement("span", { class: "muted" }, "No costly decisions.");
  const label = `See the ${keyDecisionCount > 1 ? `${keyDecisionCount} decisions` : "decision"} that mattered`;
  return createElement("a", { href: "#key-decisions-title" }, label);
}

/**
 * @param {PersonalReview} review
 * @param {number} seat
 * @param {number} keyDecisionCount
 */
function createSummary({ decisions, players, viewerSeat }, seat, keyDecisionCount) {
  const seatDecisions = decisions.filter((decision) => decision.seat === seat);
  const [totalCount, bestCount] = [seatDecisions.length, seatDecisions.filter(({ why }) => !why).length];
  return createElement(
    "p",
    { class: "muted" },
    createElement("bdi", null, players[seat]),
    totalCount ? ` matched Hard ${bestCount} of ${totalCount} times.` : " had nothing to decide.",
    totalCount > 0 && !keyDecisionCount && " Nothing cost enough to mention: well played.",
    keyDecisionCount > 0 && seat !== viewerSeat && " The advice speaks to that player.",
  );
}

/**
 * @param {PersonalReview} review
 * @param {number} index in `review.decisions`
 */
function createDecisionPanel(review, index) {
  const decision = review.decisions[index];
  return createElement(
    "li",
    { class: "panel key-decision" },
    createElement(
      "div",
      null,
      createElement("h3", null, `Hand ${decision.hand + 1}`),
      createElement("p", { class: "key-decision-loss" }, formatLoss(decision)),
    ),
    createElement(
      "p",
      { class: "key-decision-moves" },
      createElement("span", null, `${VERBS_BY_KIND[decision.kind]} `, createMoveChips(decision.chosen)),
      createElement("span", null, "Better ", createMoveChips(decision.best)),
    ),
    createElement("p", null, insertCardChips(decision.why ?? "")),
    createElement(
      "div",
      { class: "row fill" },
      createRetryButton(review, index),
      createElement("button", { class: "button", type: "button", "data-step": decision.step }, "Show me"),
    ),
  );
}

/** @param {(string | number)[]} move cards, or a claim's total */
function createMoveChips(move) {
  return createElement(
    "span",
    { class: "chips" },
    move.map((item) => (typeof item === "number" ? createElement("b", null, item) : createCardChip(item))),
  );
}
