/** Clipboard copy for insecure contexts (plain HTTP), where `navigator.clipboard` is undefined. */

import { findNearest } from "./forms.js";

/**
 * Copies the text of `source`, and reports the result in the nearest `role=status` element.
 * @param {Element} source
 */
export function copyElementText(source) {
  getSelection()?.selectAllChildren(source);
  findNearest(source, "[role=status]").textContent = document.execCommand("copy")
    ? "Copied."
    : "It is selected, ready for you to copy.";
}
