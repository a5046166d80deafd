/** The table of a decision's options and their expected values, best first. */

import { createChipList } from "./cards.js";
import { formatPercent, formatSigned } from "./chart.js";
import { createElement } from "./dom.js";

/** @import { HintOption } from "./types.js" */
/** @typedef {HintOption & {points: number}} Option */

/**
 * Returns a key that ignores the order of `cards` but not their repeats, since suitless cards can share a code.
 * @param {string[]} cards
 */
function toKey(cards) {
  return [...cards].sort().join();
}

/**
 * @param {Option[]} options
 * @param {string[]} currentCards the option to mark with `aria-current`
 */
export function renderRankingTable(options, currentCards) {
  const [isDiscard, hasWinProbability] = [options[0].hand !== undefined, options[0].win !== null];
  /** @type {[string, boolean, (option: Option) => string][]} */
  const allColumns = [
    ["Hand", isDiscard, ({ hand = 0 }) => hand.toFixed(1)],
    ["Crib", isDiscard, ({ crib = 0 }) => crib.toFixed(1)],
    ["Net", true, ({ points }) => formatSigned(points, 1)],
    ["Win", hasWinProbability, ({ win }) => formatPercent(win ?? 0, 1)],
  ];
  const columns = allColumns.filter(([, isVisible]) => isVisible);
  const headerRow = createElement(
    "tr",
    null,
    createElement("th", { scope: "col" }, isDiscard ? "Lay away" : "Play"),
    columns.map(([name]) => createElement("th", { scope: "col", class: "number" }, name)),
  );
  const rows = options.map((option) =>
    createElement(
      "tr",
      { "aria-current": toKey(option.cards) === toKey(currentCards) && "true" },
      createElement("th", { scope: "row" }, createChipList(option.cards)),
      columns.map(([, , formatValue]) => createElement("td", { class: "number" }, formatValue(option))),
    ),
  );
  const legend = isDiscard
    ? "Hand and Crib are average points, whoever owns the crib. Net is your points in the whole hand, pegging included, less theirs."
    : "Net is what you peg from here to the end of the play, on average, less what they do.";
  return [
    createElement(
      "table",
      { class: "data ranking" },
      createElement("thead", null, headerRow),
      createElement("tbody", null, rows),
    ),
    createElement(
      "p",
      { class: "muted small ranking-legend" },
      legend,
      hasWinProbability && " Win is your chance of winning the game.",
    ),
  ];
}
