/** Formatters and components shared by the statistics panels. */

import { createCardElement } from "../lib/cards.js";
import { createElement } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {number} epochSeconds a Unix timestamp */
export function formatDate(epochSeconds) {
  return new Date(epochSeconds * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/**
 * @param {number} count
 * @param {string} noun singular
 */
export function formatCount(count, noun) {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Record<string, string>} labels keyed by the CSS class that sets each colour */
export function createLegend(labels) {
  const items = Object.entries(labels).map(([className, label]) =>
    createElement("span", { class: `legend-item ${className}` }, label),
  );
  return createElement("p", { class: "legend small", "aria-hidden": "true" }, items);
}

/**
 * Creates a table in which each row's first cell is its header. Columns from `firstNumericColumn` on are
 * right-aligned.
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function createTable(headings, rows, firstNumericColumn = 1) {
  const getColumnClass = (/** @type {number} */ columnIndex) => columnIndex >= firstNumericColumn && "number";
  const createRow = (/** @type {Child[]} */ [header, ...cells]) =>
    createElement(
      "tr",
      null,
      createElement("th", { scope: "row" }, header),
      cells.map((cell, index) => createElement("td", { class: getColumnClass(index + 1) }, cell)),
    );
  return createElement(
    "table",
    { class: "data" },
    createElement(
      "thead",
      null,
      createElement(
        "tr",
        null,
        headings.map((label, index) =>
          createElement("th", { scope: "col", class: getColumnClass(index) }, label),
        ),
      ),
    ),
    createElement("tbody", null, rows.map(createRow)),
  );
}

/**
 * @param {string[]} cards
 * @param {string} starter
 */
export function createHandWithStarter(cards, starter) {
  const starterSlot = createElement(
    "div",
    { class: "hand-display-starter" },
    createCardElement(starter),
    "Starter",
  );
  return [...cards.map((card) => createCardElement(card)), starterSlot];
}
