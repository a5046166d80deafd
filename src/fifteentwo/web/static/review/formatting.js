/** Formats the review's players, moves and losses. */

import { createPegIcon } from "../lib/board.js";
import { formatPercent } from "../lib/chart.js";
import { createElement } from "../lib/dom.js";
import { createMarkedText } from "../lib/name-marks.js";

/** @import { Decision } from "./types.js" */
/** @import { PersonalReview } from "./state.js" */

/**
 * @param {PersonalReview} review
 * @param {number} side
 */
export function formatSideName({ players, sides, viewerSeat }, side) {
  const seats = [...players.keys()].filter((seat) => sides[seat] === side);
  return (seats[1] === viewerSeat ? seats.reverse() : seats).map((seat) => players[seat]).join(" and ");
}

/**
 * Returns "Your", or a possessive such as "Ann’s".
 * @param {PersonalReview} review
 * @param {number} seat
 */
export function formatPossessive({ players, viewerSeat }, seat) {
  return seat === viewerSeat ? "Your" : `${players[seat]}’s`;
}

/**
 * Returns `review` with `viewerSeat` addressed as "you".
 * @param {PersonalReview} review
 * @param {number} viewerSeat
 * @returns {PersonalReview}
 */
export function toPersonalReview(review, viewerSeat) {
  const players = review.players.map((name, seat) => (seat === viewerSeat ? "You" : name));
  const personal = { ...review, viewerSeat, players };
  const steps = review.steps.map(({ show, ...step }) => ({
    ...step,
    text: step.to_seat[viewerSeat] ?? step.text,
    show: show && {
      ...show,
      title: `${formatPossessive(personal, step.seat ?? 0)} ${show.crib ? "crib" : "hand"}`,
    },
  }));
  return { ...personal, steps };
}

/**
 * Creates the name of `seat` beside its peg.
 * @param {PersonalReview} review
 * @param {number} seat
 */
export function createPlayerLabel({ players, sides }, seat) {
  return createElement(
    "span",
    { class: "player-label" },
    createPegIcon(sides[seat]),
    createElement("bdi", null, createMarkedText(players[seat])),
  );
}

/**
 * Creates the button that opens the decision at `index` in the retry dialog. A claim has none.
 * @param {PersonalReview} review
 * @param {number} index
 */
export function createRetryButton({ decisions }, index) {
  const attributes = { class: "button primary", type: "button", "data-retry": index };
  return decisions[index].kind !== "claim" && createElement("button", attributes, "Try it again");
}

/** @param {Pick<Decision, "kind" | "cost" | "points">} decision */
export function formatLoss({ kind, cost, points }) {
  const probabilityLoss = cost !== null && cost >= 0.0005 && `${formatPercent(cost, 1)} in chance of winning`;
  // A short claim changes the lead by more than the points missed, because an opponent pegs them.
  const pointLoss = kind === "claim" ? `${points} points of lead` : `${points.toFixed(1)} points`;
  const losses = [probabilityLoss, points >= 0.05 && pointLoss].filter(Boolean);
  return losses.length ? `It cost ${losses.join(", and ")}.` : "";
}
