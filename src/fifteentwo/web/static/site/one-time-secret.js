/** Panels with text for the player to copy: a one-time recovery code, or a link. */

import { createElement } from "../lib/dom.js";
import { copyElementText } from "./clipboard.js";

/**
 * @param {string} text
 * @param {string} helpText explains what `text` is for
 * @param {...Node} actions controls to show after the Copy button
 */
export function createCopyPanel(text, helpText, ...actions) {
  const textElement = createElement("p", { class: "copy-panel-text", translate: "no" }, text);
  const copyButton = createElement(
    "button",
    { class: "button", type: "button", onclick: () => copyElementText(textElement) },
    "Copy",
  );
  return createElement(
    "div",
    { class: "copy-panel", tabindex: -1 },
    createElement("p", null, helpText),
    textElement,
    createElement("div", { class: "copy-panel-actions" }, copyButton, actions),
    createElement("p", { role: "status" }),
  );
}

/** @param {{username: string, recovery_code: string}} player the API response */
export function createRecoveryCodePanel({ username, recovery_code: code }) {
  const fileText = `Fifteen Two\nUsername: ${username}\nRecovery code: ${code}\nUse it at ${location.origin}/recover\n`;
  const href = URL.createObjectURL(new Blob([fileText], { type: "text/plain" }));
  const panel = createCopyPanel(
    code,
    "This is your recovery code. Write it down: it lets you in if you forget your PIN or password, " +
      "and it is shown only this once.",
    createElement(
      "a",
      { class: "button", href, download: "fifteen-two-recovery-code.txt" },
      "Save as a file",
    ),
  );
  panel.classList.add("recovery-code");
  return panel;
}
