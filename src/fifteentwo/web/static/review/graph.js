/** Renders the graph of the win probability or, with three or four players, of the lead in points. */

import { renderChildren } from "../game/views/components.js";
import {
  createLineChart,
  formatPercent,
  formatSigned,
  getTickStep,
  setPositionProperties,
} from "../lib/chart.js";
import { createElement, getById, setText } from "../lib/dom.js";
import { createMarkedText } from "../lib/name-marks.js";
import { formatPossessive, formatSideName } from "./formatting.js";

/** @import { PersonalReview, ReviewState } from "./state.js" */
/** @import { Step } from "./types.js" */

/** With more hands, only every other one is labelled. */
const MAX_HAND_LABELS = 12;

/** @param {ReviewState} state */
export function renderGraph({ review, seat, stepIndex }) {
  const [graph, step] = [getById("graph"), review.steps[stepIndex]];
  const [title, value] = formatReading(review, step, review.sides[seat]);
  renderChildren(graph, seat, () => [createGraph(review, seat)]);
  setPositionProperties(getById("graph-cursor"), { x: stepIndex / (review.steps.length - 1 || 1) });
  renderChildren(getById("graph-title"), title, () => [createMarkedText(title)]);
  setText(getById("graph-value"), value);
  graph.setAttribute("aria-valuemax", `${review.steps.length}`);
  graph.setAttribute("aria-valuenow", `${stepIndex + 1}`);
  graph.setAttribute("aria-valuetext", `${value}, hand ${step.hand + 1}, step ${stepIndex + 1}`);
}

/**
 * Returns the index of the step that is plotted at `clientX`, before clamping.
 * @param {PersonalReview} review
 * @param {number} clientX
 */
export function getStepIndexAt({ steps }, clientX) {
  const { left, width } = /** @type {Element} */ (
    getById("graph-cursor").parentElement
  ).getBoundingClientRect();
  return Math.round(((clientX - left) / width) * (steps.length - 1));
}

/**
 * @param {Step} step
 * @param {number} side
 */
function getPlottedValue({ chance, scores }, side) {
  return chance?.[side] ?? scores[side] - Math.max(...scores.filter((_, other) => other !== side));
}

/**
 * Returns the graph's title, and its value at `step`.
 * @param {PersonalReview} review
 * @param {Step} step
 * @param {number} side
 */
function formatReading(review, step, side) {
  const value = getPlottedValue(step, side);
  if (!step.chance) return [`Lead in points: ${formatSideName(review, side)}`, formatSigned(value)];
  // 0% and 100% are displayed only once the game is over.
  const isOver = step.type === "over" || step.scores.includes(review.options.target);
  return [
    `${formatPossessive(review, side)} chance of winning`,
    formatPercent(isOver ? value : Math.min(Math.max(value, 0.01), 0.99)),
  ];
}

/**
 * @param {PersonalReview} review
 * @param {number} seat whose side is positive, and whose key decisions are marked
 */
function createGraph({ steps, decisions, mattered, sides, scores }, seat) {
  const side = sides[seat];
  const values = steps.map((step) => getPlottedValue(step, side));
  const maxLead = Math.max(10, ...values.map(Math.abs));
  const tickStep = getTickStep(maxLead, 4);
  const axisLimit = tickStep * Math.ceil(maxLead / tickStep);
  const [min, base, max] = steps[0].chance ? [0, 0.5, 1] : [-axisLimit, 0, axisLimit];
  const deals = steps.flatMap(({ type, hand }, index) => (type === "deal" ? [{ index, hand }] : []));
  const chart = createLineChart({
    lines: [
      { values, className: "", fill: [`side-${side}`, scores.length > 2 ? "trailing" : `side-${1 - side}`] },
    ],
    range: [min, max],
    base,
    yTicks: [min, base, max].map((value) => ({
      position: value,
      label: steps[0].chance ? formatPercent(value) : formatSigned(value),
    })),
    xTicks: deals.map(({ index, hand }) => ({
      position: index,
      label: deals.length > MAX_HAND_LABELS && hand % 2 ? "" : `${hand + 1}`,
    })),
    markers: mattered
      .map((index) => decisions[index])
      .filter((decision) => decision.seat === seat)
      .map(({ step }) => ({ position: step, value: values[step], className: "loss" })),
  });
  chart.firstElementChild?.append(createElement("span", { id: "graph-cursor" }));
  return chart;
}
