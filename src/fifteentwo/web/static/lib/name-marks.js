/**
 * The marks that the server appends to a name that could pass for another: " (guest)" for a guest with a
 * member's name, and " (player)" for a reserved name. Truncation must never remove one.
 */

import { createElement } from "./dom.js";

const MARK_PATTERN = /( \((?:guest|player)\))/;

/**
 * Splits `name` into the part that its player chose and its mark, which is "" if it has none.
 * @param {string} name
 */
export function splitNameMark(name) {
  const parts = name.split(MARK_PATTERN);
  const mark = parts.at(-1) === "" ? (parts.at(-2) ?? "") : "";
  return { baseName: name.slice(0, name.length - mark.length), mark };
}

/**
 * Returns `text` as the content of a single-line element, such that overflow truncates the names in it and
 * not their marks.
 * @param {string} text
 */
export function createMarkedText(text) {
  const parts = text.split(MARK_PATTERN);
  if (parts.length === 1) return text;
  const spans = parts.map((part, index) => {
    const isPossessive = index > 0 && /^['’]s /.test(part);
    const className = index % 2 ? "name-mark" : !isPossessive && "truncatable";
    return part !== "" && createElement("span", { class: className }, part);
  });
  return createElement("span", { class: "marked-text" }, spans);
}
