/** The attribution of the result to luck and skill, as a waterfall chart whose printed values add up. */

import { createBarChart, formatSigned } from "../lib/chart.js";
import { createElement } from "../lib/dom.js";
import { formatPossessive, formatSideName } from "./formatting.js";

/** @import { Range } from "../lib/chart.js" */
/** @import { PersonalReview, ReviewState } from "./state.js" */
/** @import { Account } from "./types.js" */

const LUCK_SOURCES = /** @type {const} */ ([
  ["deals", "Deals"],
  ["starters", "Starters"],
  ["cribs", "Cribs"],
  ["play", "The play"],
]);
/** The terms are the start, each source of luck, each seat's skill, and the resignation. */
const FIRST_SKILL_INDEX = 1 + LUCK_SOURCES.length;

/** @param {number[]} values */
function sumValues(values) {
  return values.reduce((total, value) => total + value, 0);
}

/**
 * Rounds `values` to integers that add up to their rounded sum, by the largest remainder method.
 * @param {number[]} values
 */
function roundByLargestRemainder(values) {
  const integers = values.map((value) => Math.floor(value + 1e-9));
  const remainders = values.map((value, index) => value - integers[index]);
  const deficit = Math.round(sumValues(values)) - sumValues(integers);
  const indexes = [...values.keys()].sort((left, right) => remainders[right] - remainders[left]);
  for (const index of indexes.slice(0, deficit)) integers[index]++;
  return integers;
}

/**
 * @param {"total" | "subtotal" | "term"} className
 * @param {string} label
 * @param {Node | string} bar
 * @param {string} value
 */
function createRow(className, label, bar, value) {
  return createElement(
    "tr",
    { class: className },
    createElement("th", { scope: "row" }, label),
    createElement("td", null, bar),
    createElement("td", { class: "number" }, value),
  );
}

/**
 * @param {PersonalReview} review
 * @param {number} side
 * @param {ReviewState["unit"]} unit
 */
export function createAttributionTable(review, side, unit) {
  const { start, luck, skill, resignation } = /** @type {Account[]} */ (review.accounts[unit])[side];
  const isProbability = unit === "chance";
  const exactTerms = [start, ...LUCK_SOURCES.map(([key]) => luck[key]), ...skill, resignation];
  // In percentage points, or in tenths of a point.
  const terms = roundByLargestRemainder(exactTerms.map((term) => term * (isProbability ? 100 : 10)));
  const runningTotals = terms.map((_, index) => sumValues(terms.slice(0, index + 1)));
  /** @type {Range} */
  const range = [Math.min(0, ...runningTotals), Math.max(isProbability ? 100 : 1, ...runningTotals)];

  const formatChange = (/** @type {number} */ term) =>
    isProbability ? `${formatSigned(term)}%` : formatSigned(term / 10, 1);
  const createTotalRow = (/** @type {string} */ label, /** @type {number} */ total) => {
    const bar = createBarChart(
      range,
      { from: 0, to: total, className: "neutral" },
      { from: total, className: "end-marker" },
    );
    return createRow("total", label, bar, isProbability ? `${total}%` : formatChange(total));
  };
  const createTermRow = (/** @type {string} */ label, /** @type {number} */ index) => {
    const [from, to] = [runningTotals[index - 1], runningTotals[index]];
    const bar = createBarChart(
      range,
      { from, to, className: to < from ? "loss" : "gain" },
      { from: to, className: "end-marker" },
    );
    return createRow("term", label, bar, formatChange(terms[index]));
  };

  const leadLabel = review.scores.length > 2 ? "Lead over the others’ average" : "Lead in points";
  const caption = isProbability
    ? `${formatPossessive(review, side)} chance of winning`
    : `${leadLabel}: ${formatSideName(review, side)}`;
  return createElement(
    "table",
    { class: "data attribution" },
    createElement("caption", null, caption),
    createElement(
      "tbody",
      null,
      createTotalRow("At the start", terms[0]),
      createRow("subtotal", "Luck", "", formatChange(sumValues(terms.slice(1, FIRST_SKILL_INDEX)))),
      LUCK_SOURCES.map(([, label], index) => createTermRow(label, 1 + index)),
      createRow("subtotal", "Skill", "", formatChange(sumValues(terms.slice(FIRST_SKILL_INDEX, -1)))),
      review.players.map((_, seat) =>
        createTermRow(`${formatPossessive(review, seat)} slips`, FIRST_SKILL_INDEX + seat),
      ),
      resignation !== 0 && createTermRow("Resignation", terms.length - 1),
      createTotalRow("At the end", sumValues(terms)),
    ),
  );
}
