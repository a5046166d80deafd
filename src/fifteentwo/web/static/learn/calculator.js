/** The calculator page. The form holds the whole request, and the URL's query string mirrors it. */

import { ApiError, sendRequest } from "../lib/api.js";
import { insertCardChips } from "../lib/cards.js";
import { createElement, getById } from "../lib/dom.js";
import { createCopyPanel } from "../site/one-time-secret.js";
import {
  createCardRow,
  formatCard,
  renderCountResult,
  renderDiscardResult,
  renderPeggingResult,
} from "./calculator-results.js";
import { Keypad } from "./keypad.js";

/** @import { CalculatorResult } from "./calculator-results.js" */

/** @type {Record<string, {fields: string[], example: string}>} */
const MODES = {
  count: { fields: ["crib"], example: "7-8-8-9 cut K, or 5H 5S JD 4C 10C" },
  peg: { fields: ["ended"], example: "4 6 5 7 K" },
  throw: { fields: ["dealer", "you", "opponent", "target", "players"], example: "5H 5S JD 4C 2D 9C" },
};
const MAX_PLAYED_CARDS = 16;
const INPUT_DEBOUNCE_MS = 250;
/** The delay before showing an error for typed input, which may end in an incomplete card. */
const ERROR_DELAY_MS = 900;

const form = /** @type {HTMLFormElement} */ (getById("calculator"));
const cardsInput = /** @type {HTMLInputElement} */ (getById("cards"));
const keypad = new Keypad(addCard, () => renderCards());

let mode = "count";
/** @type {Record<string, string>} the saved input text of each inactive mode */
const inputByMode = {};
/** @type {string[]} the card codes that the server last parsed, plus any added by keypad since */
let cards = [];
/** Whether `cards` matches the text in `cardsInput`. */
let isInputParsed = true;
let latestRequestId = 0;
let timerId = 0;

const getMaxCardCount = () => ({ count: 5, peg: MAX_PLAYED_CARDS })[mode] ?? (form.players.value ? 5 : 6);

/** @param {string} code */
function addCard(code) {
  cardsInput.value = `${cardsInput.value.trim()} ${formatCard(code)}`.trim();
  cards = [...cards, code];
  renderCards();
  scheduleRequest();
}

/** @param {string[]} codes */
function setCards(codes) {
  [cards, isInputParsed, keypad.pendingRank] = [codes, true, ""];
  cardsInput.value = codes.map(formatCard).join(" ");
  renderCards();
  scheduleRequest();
}

function removeLastInput() {
  if (keypad.pendingRank || isInputParsed) return setCards(keypad.pendingRank ? cards : cards.slice(0, -1));
  cardsInput.value = cardsInput.value.replace(/\S*\s*$/, "").trim();
  scheduleRequest();
}

/** @param {number} [delayMs] */
function scheduleRequest(delayMs = 0) {
  const requestId = ++latestRequestId;
  clearTimeout(timerId);
  getById("failure").textContent = "";
  timerId = setTimeout(() => requestResult(requestId, delayMs && ERROR_DELAY_MS), delayMs);
}

/**
 * @param {number} requestId
 * @param {number} errorDelayMs the delay before an API error is shown
 */
async function requestResult(requestId, errorDelayMs) {
  const query = new URLSearchParams({ cards: cardsInput.value });
  for (const name of MODES[mode].fields) {
    const { type, checked, value } = form[name];
    const queryValue = type === "checkbox" ? checked && "true" : value.normalize("NFKC").trim();
    if (queryValue) query.set(name, queryValue);
  }
  if (["you", "opponent"].some((name) => /\D/.test(query.get(name) ?? ""))) {
    renderResult(null);
    return showError("A score is a whole number, such as 98.");
  }
  try {
    const response = await sendRequest("GET", `/api/calculator/${mode}?${query}`);
    if (requestId !== latestRequestId) return;
    cards = response.cards;
    isInputParsed = true;
    query.set("cards", cards.join(" "));
    if (response.ended) query.set("ended", "true");
    renderResult(buildResult(response));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (requestId !== latestRequestId) return;
    renderResult(null);
    timerId = setTimeout(() => showError(error.detail), errorDelayMs);
  }
  history.replaceState(null, "", `?ask=${mode}&${query}`);
}

/** @param {string} message */
function showError(message) {
  if (!isInputParsed) cards = [];
  renderCards();
  getById("failure").replaceChildren(...insertCardChips(message));
  getById("failure").scrollIntoView({ block: "nearest" });
}

/** @param {any} response */
function buildResult({ count, counts, notes, hint }) {
  if (count) return renderCountResult(count);
  if (hint) return renderHint(hint);
  return counts?.length ? renderPeggingResult(counts, notes) : null;
}

/**
 * Builds the discard ranking, preceded by `hint.notes`.
 * @param {Parameters<typeof renderDiscardResult>[1] & {notes?: string[]}} hint
 * @returns {CalculatorResult}
 */
function renderHint(hint) {
  const result = renderDiscardResult(cards, hint);
  // Cards without suits can share a code, so each discard selects only one card.
  const unmatched = [...hint.cards];
  const elements = /** @type {Element} */ (result.cardsElement).querySelectorAll(".card");
  for (const [index, code] of cards.entries()) {
    const isDiscard = unmatched.includes(code);
    if (isDiscard) unmatched.splice(unmatched.indexOf(code), 1);
    elements[index].classList.toggle("selected", isDiscard);
  }
  const notes = (hint.notes ?? []).map((note) =>
    createElement("p", { class: "notice" }, insertCardChips(note)),
  );
  return { ...result, details: [...notes, ...(result.details ?? [])] };
}

function getPrompt() {
  if (keypad.pendingRank) return "Now tap its suit.";
  if (mode === "peg") return cards.length ? "" : "Tap the cards in the order that they were played.";
  const missingCount = getMaxCardCount() - cards.length;
  if (missingCount <= 0) return "";
  if (mode === "count" && missingCount === 1) return "Now the starter.";
  const initialCardsText = mode === "count" ? "your four cards" : `your ${getMaxCardCount()} cards`;
  return cards.length ? `${missingCount} more to go.` : `Tap ${initialCardsText}: rank, then suit.`;
}

/**
 * Renders the keypad, cards and summary. Keypad input calls this without waiting for the server.
 * @param {CalculatorResult | null} [result]
 */
function renderCards(result = null) {
  keypad.render({ cards, isFull: cards.length >= getMaxCardCount(), needsSuit: mode !== "peg" });
  const visibleCards = keypad.pendingRank ? [...cards, keypad.pendingRank] : cards;
  const slotCount = mode === "peg" ? 1 : getMaxCardCount();
  getById("input-cards").replaceChildren(
    result?.cardsElement ?? createCardRow(visibleCards, slotCount, { hasStarter: mode === "count" }),
  );
  getById("summary").classList.toggle("has-result", result !== null);
  getById("summary").replaceChildren(createElement("span", null, result?.summary ?? getPrompt()));
}

/** @param {CalculatorResult | null} result */
function renderResult(result) {
  renderCards(result);
  getById("result-details").replaceChildren(...(result?.details ?? []));
  getById("sharing").hidden = !result;
  getById("share").hidden = false;
  getById("link").replaceChildren();
}

function applySelectedMode() {
  inputByMode[mode] = cardsInput.value;
  mode = form.ask.value;
  cardsInput.value = inputByMode[mode] ?? "";
  cardsInput.placeholder = `Like ${MODES[mode].example}`;
  [cards, isInputParsed, keypad.pendingRank] = [[], !cardsInput.value, ""];
  for (const element of form.querySelectorAll("[data-for]")) {
    element.toggleAttribute("hidden", !element.getAttribute("data-for")?.includes(mode));
  }
  renderResult(null);
  scheduleRequest();
}

form.addEventListener("input", ({ target }) => {
  const { name, type } = /** @type {HTMLInputElement} */ (target);
  if (name === "ask") return applySelectedMode();
  if (target === cardsInput) [isInputParsed, keypad.pendingRank] = [false, ""];
  scheduleRequest(type === "text" ? INPUT_DEBOUNCE_MS : 0);
});
// On touch devices Enter dismisses the on-screen keyboard, so that the result is visible.
cardsInput.addEventListener("keydown", ({ key }) => {
  if (key !== "Enter") return;
  scheduleRequest();
  if (matchMedia("(pointer: coarse)").matches) cardsInput.blur();
});
getById("undo").addEventListener("click", removeLastInput);
getById("clear").addEventListener("click", () => setCards([]));
getById("share").addEventListener("click", () => {
  const linkPanel = createCopyPanel(location.href, "This address opens the same cards and the same answer.");
  getById("link").replaceChildren(linkPanel);
  getById("share").hidden = true;
  linkPanel.focus();
});

const urlParams = new URLSearchParams(location.search);
form.ask.value = urlParams.get("ask") ?? "";
mode = form.ask.value;
cardsInput.value = urlParams.get("cards") ?? "";
for (const name of MODES[mode].fields.filter((name) => urlParams.has(name))) {
  if (form[name].type === "checkbox")
    form[name].checked = /^(true|1|on|yes)$/i.test(urlParams.get(name) ?? "");
  else form[name].value = urlParams.get(name);
}
for (const select of form.querySelectorAll("select"))
  select.selectedIndex = Math.max(select.selectedIndex, 0);
applySelectedMode();
