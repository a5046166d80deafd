/** The panels for a player's averages compared with Hard's, and their error rate over time. */

import { createBarChart, createLineChart, getTickStep } from "../lib/chart.js";
import { createElement } from "../lib/dom.js";
import { createTable, formatCount, formatDate } from "./components.js";

/** @import { ErrorPeriod, Statistics } from "./types.js" */

/** @type {Record<string, string>} */
const AVERAGE_LABELS = {
  hand: "Hand",
  crib: "Your crib",
  their_crib: "Their crib (lower is better)",
  pegging: "Pegging",
};

/** @param {Statistics} statistics */
export function renderAverages({ averages }) {
  const maxValue = Math.max(1, ...Object.values(averages).flatMap(({ you, hard }) => [you, hard]));
  const createBarRow = (
    /** @type {string} */ name,
    /** @type {number} */ to,
    /** @type {string} */ className,
  ) =>
    createElement(
      "p",
      { class: "bar-row" },
      createElement("span", null, name),
      createBarChart([0, maxValue], { from: 0, to, className }),
      createElement("b", null, to.toFixed(1)),
    );
  const metrics = Object.entries(averages).map(([name, { you, hard }]) =>
    createElement(
      "div",
      null,
      createElement("h3", null, AVERAGE_LABELS[name]),
      createBarRow("You", you, "own-series"),
      createBarRow("Hard", hard, "neutral"),
    ),
  );
  return metrics.length
    ? metrics
    : [createElement("p", { class: "empty" }, "No hand has been played out yet.")];
}

/** @param {Statistics} statistics */
export function renderErrorRate({ errors }) {
  if (!errors.length)
    return [createElement("p", { class: "empty" }, "You have had no decision to make yet.")];
  const values = errors.map((period) => period.error_rate);
  const summarizePeriods = (/** @type {ErrorPeriod[]} */ periods) => {
    const sumBy = (/** @type {(period: ErrorPeriod) => number} */ getValue) =>
      periods.reduce((total, period) => total + getValue(period), 0);
    const errorRate =
      sumBy((period) => period.error_rate * period.decision_count) / sumBy((period) => period.decision_count);
    return [
      errorRate.toFixed(1),
      formatCount(
        sumBy((period) => period.game_count),
        "game",
      ),
    ];
  };
  if (errors.length === 1) {
    return [
      createElement(
        "p",
        { class: "centred" },
        createElement("b", { class: "headline-value" }, `${values[0].toFixed(1)} points`),
        `per 100 decisions, from ${formatCount(errors[0].decision_count, "decision")} in one game.`,
      ),
      createElement("p", { class: "empty" }, "Play another, and a line will show which way you are heading."),
    ];
  }
  const midpoint = Math.floor(errors.length / 2);
  const [[earlyRate, earlyGamesText], [lateRate, lateGamesText]] = [
    summarizePeriods(errors.slice(0, midpoint)),
    summarizePeriods(errors.slice(midpoint)),
  ];
  const tickStep = Math.max(getTickStep(Math.max(...values), 4), 100 * Math.floor(Math.max(...values) / 400));
  const tickValues = Array.from(
    { length: Math.ceil(Math.max(1, ...values) / tickStep) + 1 },
    (_, tickIndex) => tickIndex * tickStep,
  );
  const labelInterval = Math.ceil(errors.length / 5);
  const formatGameRange = (/** @type {Statistics["errors"][0]} */ { first, last }) =>
    first < last ? `${first}–${last}` : `${last}`;
  return [
    createLineChart({
      lines: [{ values, className: "loss", fill: ["loss", "loss"] }],
      range: [0, tickValues[tickValues.length - 1]],
      base: 0,
      yTicks: tickValues.map((position) => ({ position, label: `${position}` })),
      xTicks: errors.flatMap(({ first }, position) =>
        position % labelInterval || position > (errors.length - 1) * 0.86
          ? []
          : [{ position, label: position ? `${first}` : `Game ${first}` }],
      ),
      markers:
        errors.length > 20 ? [] : values.map((value, position) => ({ position, value, className: "loss" })),
    }),
    createElement(
      "p",
      null,
      `${earlyRate} points per 100 decisions in your first ${earlyGamesText}, and `,
      createElement("b", null, lateRate),
      ` in your latest ${lateGamesText}.`,
    ),
    createElement(
      "details",
      null,
      createElement("summary", null, "The figures"),
      createTable(
        ["Games", "Up to", "Error rate"],
        errors.map((period) => [
          formatGameRange(period),
          formatDate(period.finished),
          period.error_rate.toFixed(1),
        ]),
        2,
      ),
    ),
  ];
}
