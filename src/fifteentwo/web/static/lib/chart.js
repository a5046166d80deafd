/**
 * Fluid-width charts, styled by chart.css. They are `aria-hidden`, so a page must give the same data as text.
 */

import { createElement, createSvgElement } from "./dom.js";

/** @typedef {[low: number, high: number]} Range */
/** @typedef {{position: number, label: string}} Tick */

/**
 * @param {number} value
 * @param {Range} range
 */
function normalizeValue(value, [low, high]) {
  return (value - low) / (high - low || 1);
}

/**
 * Sets a CSS custom property on `element` for each of `fractions` (0 to 1 of the chart's size).
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Record<string, number>} fractions
 */
export function setPositionProperties(element, fractions) {
  for (const [name, value] of Object.entries(fractions)) element.style.setProperty(`--${name}`, `${value}`);
  return element;
}

/**
 * Creates a line chart of evenly spaced values. A line with `fill` has its area to `base` filled, with one
 * class above `base` and one below.
 * @param {object} chart
 * @param {{values: number[], className: string, fill?: [above: string, below: string]}[]} chart.lines
 * @param {Range} chart.range
 * @param {number} chart.base
 * @param {Tick[]} chart.yTicks horizontal gridlines, positioned by value
 * @param {Tick[]} chart.xTicks vertical gridlines, positioned by index in `values`
 * @param {{position: number, value: number, className: string}[]} [chart.markers]
 */
export function createLineChart({ lines, range, base, yTicks, xTicks, markers = [] }) {
  /** @type {Range} */
  const xRange = [0, lines[0].values.length - 1];
  const toY = (/** @type {number} */ value) => (100 - 100 * normalizeValue(value, range)).toFixed(2);
  const shapes = lines.flatMap(({ values, className, fill }) => {
    const points = values
      .map((value, index) => `${(100 * normalizeValue(index, xRange)).toFixed(2)},${toY(value)}`)
      .join(" ");
    const baselineY = Number(toY(base));
    // A nested <svg> clips its children, which splits the polygon at `baselineY`.
    const clippedAreas = (fill ?? []).map((fillClass, isBelow) => {
      const [y, clipHeight] = isBelow ? [baselineY, 100 - baselineY] : [0, baselineY];
      const area = createSvgElement("polygon", {
        class: `plot-area ${fillClass}`,
        points: `0,${baselineY} ${points} 100,${baselineY}`,
      });
      const viewport = {
        y,
        width: 100,
        height: clipHeight,
        viewBox: `0 ${y} 100 ${clipHeight}`,
        preserveAspectRatio: "none",
      };
      return createSvgElement("svg", viewport, area);
    });
    return [...clippedAreas, createSvgElement("polyline", { class: `plot-line ${className}`, points })];
  });
  const canvas = createElement(
    "div",
    { class: "plot-canvas" },
    yTicks.map(({ position, label }) =>
      setPositionProperties(
        createElement(
          "span",
          { class: `plot-y-tick${position === base ? " baseline" : ""}` },
          createElement("span", null, label),
        ),
        {
          y: normalizeValue(position, range),
        },
      ),
    ),
    xTicks.map(({ position, label }) =>
      setPositionProperties(
        createElement("span", { class: "plot-x-tick" }, createElement("span", null, label)),
        {
          x: normalizeValue(position, xRange),
        },
      ),
    ),
    createSvgElement("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, shapes),
    markers.map(({ position, value, className }) =>
      setPositionProperties(createElement("span", { class: `plot-marker ${className}` }), {
        x: normalizeValue(position, xRange),
        y: normalizeValue(value, range),
      }),
    ),
  );
  return createElement("div", { class: "plot", "aria-hidden": "true" }, canvas);
}

/**
 * Creates a single-row bar chart. A span without `to` is rendered as a tick mark.
 * @param {Range} range
 * @param {...{from: number, to?: number, className: string}} spans
 */
export function createBarChart(range, ...spans) {
  const toClampedFraction = (/** @type {number} */ value) =>
    Math.min(Math.max(normalizeValue(value, range), 0), 1);
  return createElement(
    "span",
    { class: "track", "aria-hidden": "true" },
    spans.map(({ from, to, className }) => {
      const [x, end] = [toClampedFraction(from), toClampedFraction(to ?? from)].sort((a, b) => a - b);
      return setPositionProperties(
        createElement("span", { class: `${to === undefined ? "mark" : "bar"} ${className}` }),
        { x, end },
      );
    }),
  );
}

/**
 * Returns the smallest round step, up to 100, that divides `interval` into at most `maxTickCount` parts.
 * @param {number} interval
 * @param {number} maxTickCount
 */
export function getTickStep(interval, maxTickCount) {
  return [1, 2, 5, 10, 20, 50].find((step) => interval / step <= maxTickCount) ?? 100;
}

/**
 * @param {number} probability from 0 to 1
 * @param {number} [fractionDigits]
 */
export function formatPercent(probability, fractionDigits = 0) {
  return `${(probability * 100).toFixed(fractionDigits)}%`;
}

/**
 * @param {number} value
 * @param {number} [fractionDigits]
 */
export function formatSigned(value, fractionDigits = 0) {
  const magnitude = Math.abs(value).toFixed(fractionDigits);
  return Number(magnitude) ? `${value < 0 ? "−" : "+"}${magnitude}` : magnitude;
}
