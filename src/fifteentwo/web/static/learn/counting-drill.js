/** The counting drill. The server validates each combination; this module contains no scoring rules. */

import { CardPicker } from "../lib/card-picker.js";
import { createCardElement, insertCardChips } from "../lib/cards.js";
import { CountPanel } from "../lib/count-panel.js";
import { createElement, getById } from "../lib/dom.js";
import { localStore } from "../lib/storage.js";
import { onPress, onSubmit } from "../site/forms.js";
import { Drill } from "./drill.js";
import "./components.js";

/** @import { Count, Line } from "../lib/types.js" */
/** @typedef {Count & {number: number}} Hand */

const INPUT_MODE_KEY = "counting-way";

const totalInput = /** @type {HTMLInputElement} */ (getById("total"));
const [foundPanel, gradedPanel] = [new CountPanel(getById("found")), new CountPanel(getById("graded-view"))];
/** @type {Hand} */
let hand;
/** @type {CardPicker} */
let picker;
/** @type {number[]} the indexes, in the full count, of the combinations found so far */
let foundIndexes = [];
/**
 * @type {Promise<unknown>} serializes requests, since each sends the `foundIndexes` that the previous one
 * returned
 */
let requestQueue = Promise.resolve();

const isTapMode = () => localStore.getText(INPUT_MODE_KEY) !== "total";
const drill = new Drill(renderPosition, () => (isTapMode() ? getById("hand-title") : totalInput));

/** @param {Hand} position */
function renderPosition(position) {
  hand = { ...position, title: position.crib ? "Your crib" : "Your hand" };
  getById("hand-title").textContent = hand.title ?? "";
  [foundIndexes, totalInput.value] = [[], ""];
  renderFoundLines([]);
  renderQuestion();
}

function renderQuestion() {
  const codes = [...hand.cards, hand.starter];
  const buttons = codes.map((code) => createCardElement(code, "button"));
  const cards = isTapMode() ? buttons : codes.map((code) => createCardElement(code));
  const starter = cards[cards.length - 1];
  starter.setAttribute("aria-label", `${starter.getAttribute("aria-label")}, the starter`);
  const label = createElement("span", { "aria-hidden": "true" }, "Starter");
  getById("cards").replaceChildren(
    ...cards.slice(0, -1),
    createElement("div", { class: "count-starter" }, starter, label),
  );
  picker = new CardPicker(buttons, codes.length);
  getById("question-view").hidden = false;
  getById("graded-view").hidden = true;
  getById("combination-entry").hidden = !isTapMode();
  getById("total-form").hidden = isTapMode();
  showPrompt(
    isTapMode()
      ? "Tap cards that score together, then press what they make."
      : "What do these five cards count?",
  );
}

/**
 * @param {string} text
 * @param {"" | "correct" | "incorrect"} [grade]
 */
function showPrompt(text, grade = "") {
  getById("prompt").className = `prompt ${grade}`;
  getById("prompt").replaceChildren(createElement("span", null, insertCardChips(text)));
}

/** @param {Line[]} lines */
function renderFoundLines(lines) {
  foundPanel.render({ ...hand, title: "", lines }, lines.length, false);
  getById("found").hidden = !lines.length;
  getById("done").classList.toggle("primary", lines.length > 0);
  getById("done").textContent = lines.length
    ? `That’s all: ${lines[lines.length - 1].total}`
    : "I can find nothing";
}

/**
 * @template T
 * @param {() => Promise<T>} action
 */
function enqueueRequest(action) {
  const result = requestQueue.then(action);
  requestQueue = result.catch(() => {});
  return result;
}

/** @param {{found: number[]} | {total: number}} answer */
async function gradeAnswer(answer) {
  const count = await drill.submitAnswer(answer);
  getById("question-view").hidden = true;
  getById("graded-view").hidden = false;
  gradedPanel.render({ ...count, title: hand.title });
  for (const lineIndex of count.missed) {
    const line = getById("graded-view").querySelectorAll(".count-call")[lineIndex];
    line.append(" ", createElement("span", { class: "missed" }, "missed"));
  }
  drill.showFeedback(count.right ? "correct" : "incorrect", count.right ? "Right!" : "Not quite.", count.why);
}

onPress("call", async (button) => {
  const [kind, cards] = [button.getAttribute("value"), picker.selectedCodes];
  if (!cards.length)
    return showPrompt(`First tap the cards that make ${kind === "nobs" ? "his" : "the"} ${kind}.`);
  picker.setSelection([]);
  await enqueueRequest(async () => {
    const response = await drill.submitAnswer({ kind, cards, found: foundIndexes }, "/calls");
    foundIndexes = response.found;
    renderFoundLines(response.lines);
    showPrompt(response.why, response.right ? "correct" : "incorrect");
  });
});

onPress("done", () => {
  // Selected cards are probably an unsubmitted combination, which would be graded as missed.
  if (!picker.selectedCodes.length) return enqueueRequest(() => gradeAnswer({ found: foundIndexes }));
  return showPrompt("Press what the lifted cards make, or tap them to put them down.");
});

onSubmit(getById("total-form"), async (fields) => {
  const totalText = fields.total
    .normalize("NFKC")
    .trim()
    .replace(/^nineteen$/i, "0");
  if (/^\d+$/.test(totalText) && Number(totalText) <= 29) return gradeAnswer({ total: Number(totalText) });
  showPrompt("Give a number from 0 to 29.", "incorrect");
  totalInput.select();
});

for (const radio of getById("input-mode").querySelectorAll("input")) {
  radio.checked = (radio.value === "tap") === isTapMode();
  radio.addEventListener("change", () => {
    localStore.setText(INPUT_MODE_KEY, radio.value);
    if (getById("graded-view").hidden) renderQuestion();
  });
}
