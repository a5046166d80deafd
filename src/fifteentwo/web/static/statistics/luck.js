/** The luck panel: a player's and their opponents' cards, compared with the expected values. */

import { createBarChart } from "../lib/chart.js";
import { createElement } from "../lib/dom.js";

/** @import { Fortune, Statistics } from "./types.js" */

/** @type {Record<string, [title: string, unit: string, scale: number, fractionDigits: number]>} */
const METRICS = {
  dealt: ["Points dealt", "In the best four cards, before the starter", 1, 2],
  fives: ["Fives dealt", "In every 100 hands", 100, 0],
  starters: ["Starters", "Points in the hand kept, with the starter that came", 1, 2],
  heels: ["His heels", "Jacks cut in every 100 deals", 100, 1],
};

/** Below this, the normal approximation behind `margin` reports too many outliers. */
const MIN_TRIAL_COUNT = 20;

/**
 * @param {string} label
 * @param {string} className
 * @param {Fortune} sample
 * @param {(value: number) => string} formatValue
 */
function createGauge(label, className, { count, got: actual, expected, margin }, formatValue) {
  const normalizedDeviation = margin ? (actual - expected) / margin : 0;
  const outlierText =
    count < MIN_TRIAL_COUNT ? "too few to tell" : normalizedDeviation > 0 ? "lucky" : "unlucky";
  const assessment = Math.abs(normalizedDeviation) <= 1 ? "within chance" : outlierText;
  return createElement(
    "div",
    { class: "metric gauge" },
    createElement(
      "p",
      null,
      createElement(
        "span",
        null,
        `${label} `,
        createElement("b", null, formatValue(actual)),
        `, expected ${formatValue(expected)}`,
      ),
      createElement("span", { class: "muted" }, assessment),
    ),
    createBarChart(
      [-2, 2],
      { from: -2, to: 2, className: "axis" },
      { from: -1, to: 1, className: "band" },
      { from: 0, className: "neutral" },
      { from: normalizedDeviation, className: `point ${className}` },
    ),
  );
}

/** @param {Statistics} statistics */
export function renderLuck({ cards }) {
  const metrics = Object.entries(cards).map(([name, { you, opponents }]) => {
    const [title, unit, scale, fractionDigits] = METRICS[name];
    const formatValue = (/** @type {number} */ value) => (value * scale).toFixed(fractionDigits);
    return createElement(
      "div",
      { class: "stack tight" },
      createElement(
        "div",
        null,
        createElement("h3", null, title),
        createElement("p", { class: "muted small" }, unit),
      ),
      createGauge("You", "own-series", you, formatValue),
      opponents && createGauge("Opponents", "neutral", opponents, formatValue),
    );
  });
  return [
    metrics.length
      ? createElement("div", { class: "two-columns" }, metrics)
      : createElement("p", { class: "empty" }, "No cards dealt yet."),
    createElement(
      "p",
      { class: "small" },
      createElement("a", { href: "/fair-deals" }, "How to check that a game’s deals were fair"),
    ),
  ];
}
