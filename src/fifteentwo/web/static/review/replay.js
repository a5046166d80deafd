/** Renders one step of the game: the graph, the board, the cards and the commentary. */

import { createEventText, renderBoard, renderChildren } from "../game/views/components.js";
import { insertCardChips } from "../lib/cards.js";
import { CountPanel } from "../lib/count-panel.js";
import { createElement, getById } from "../lib/dom.js";
import { createTableRows } from "./card-rows.js";
import { createRetryButton, formatLoss } from "./formatting.js";
import { renderGraph } from "./graph.js";

/** @import { PersonalReview, ReviewState } from "./state.js" */

const countPanel = new CountPanel(getById("count"));

/** @param {ReviewState} state */
export function renderReplay(state) {
  const { review, seat, stepIndex, isAnimated } = state;
  const step = review.steps[stepIndex];
  renderGraph(state);
  renderBoard(getById("board"), review.options, { scores: step.scores, backPegs: step.back, isAnimated });
  renderChildren(getById("card-rows"), [stepIndex, seat], () => createTableRows(review, step, seat));
  getById("card-rows").classList.toggle("covered", step.show !== null);
  getById("count").hidden = !step.show;
  if (step.show) countPanel.render(step.show);
  renderChildren(getById("caption"), stepIndex, () => [
    createElement("b", null, `Hand ${step.hand + 1}. `),
    ...(step.show ? [`${step.show.title} counts ${step.show.total}.`] : createEventText(step)),
  ]);

  const decisionIndex = review.decisions.findIndex((decision) => decision.step === stepIndex);
  getById("comment").classList.toggle("costly", review.decisions[decisionIndex]?.costly === true);
  renderChildren(getById("comment"), decisionIndex, () =>
    decisionIndex < 0 ? [] : createComment(review, decisionIndex),
  );
  for (const button of getById("replay-controls").querySelectorAll("button")) {
    const limitIndex = /Left|Up/.test(button.value) ? 0 : review.steps.length - 1;
    button.setAttribute("aria-disabled", `${stepIndex === limitIndex}`);
  }
}

/**
 * @param {PersonalReview} review
 * @param {number} decisionIndex
 */
function createComment(review, decisionIndex) {
  const decision = review.decisions[decisionIndex];
  const { why, kind, seat } = decision;
  if (!why)
    return [createElement("p", null, kind === "claim" ? "✓ Counted right." : "✓ As good as Hard’s choice.")];
  const addressee =
    seat !== review.viewerSeat &&
    createElement("b", null, "To ", createElement("bdi", null, review.players[seat]), ": ");
  return [
    createElement("p", null, addressee, insertCardChips(why)),
    createElement(
      "div",
      { class: "comment-footer" },
      createElement("b", null, formatLoss(decision)),
      createRetryButton(review, decisionIndex),
    ),
  ];
}
