/** Renders the count of a hand or crib line by line, highlighting each combination's cards. */

import { createCardChip, createCardElement } from "./cards.js";
import { createElement, scrollToEnd, scrollToEndOnResize } from "./dom.js";
import { createMarkedText } from "./name-marks.js";

/** @import { Count } from "./types.js" */

export class CountPanel {
  #title = createElement("h2", { class: "count-title" });
  #cards = createElement("div", { class: "count-cards" });
  #lines = createElement("ol", { class: "count-lines" });
  #notes = createElement("div", { class: "count-notes" });
  #scrollContainer = createElement("div", {
    class: "count-scroll scroll-shadows",
    tabindex: "0",
    role: "group",
    "aria-label": "The count",
  });
  #total = createElement("p", { class: "count-total" });
  #breakdown = createElement("div", { class: "count-breakdown panel" }, this.#scrollContainer, this.#total);
  /** @type {Count | null} */
  #count = null;
  #progressKey = "";
  #timerId = 0;

  /** @param {HTMLElement} container if it has a fixed height, the panel fills it and the lines scroll */
  constructor(container) {
    container.classList.add("count-panel");
    this.#scrollContainer.append(this.#lines, this.#notes);
    scrollToEndOnResize(this.#scrollContainer);
    container.prepend(
      this.#title,
      createElement("div", { class: "count-cards-container" }, this.#cards),
      this.#breakdown,
    );
  }

  /**
   * Renders the cards and the first `visibleLineCount` lines, highlighting the last. If `count` has no
   * `lines`, renders only the cards.
   * @param {Count} count
   * @param {number} [visibleLineCount] defaults to all lines
   * @param {boolean} [isFinished] whether to show the total and notes; defaults to true if `visibleLineCount`
   *   is omitted
   */
  render(count, visibleLineCount = undefined, isFinished = visibleLineCount === undefined) {
    const progressKey = `${visibleLineCount} ${isFinished}`;
    if (count === this.#count && progressKey === this.#progressKey) return;
    const getCardsKey = (/** @type {Count | null} */ candidate) =>
      String([candidate?.cards, candidate?.starter, candidate?.title]);
    if (getCardsKey(count) !== getCardsKey(this.#count)) this.#renderCards(count);
    if (count !== this.#count) this.#lines.replaceChildren();
    [this.#count, this.#progressKey] = [count, progressKey];
    clearTimeout(this.#timerId);
    this.#renderLines(count, visibleLineCount ?? count.lines?.length ?? 0, isFinished);
  }

  /**
   * Replays the current count from its first line.
   * @param {number} lineDelayMs the delay between lines
   */
  replay(lineDelayMs) {
    const count = this.#count;
    if (!count?.lines) return;
    const { length } = count.lines;
    const showLines = (/** @type {number} */ visibleLineCount) => {
      this.#renderLines(count, Math.min(visibleLineCount, length), visibleLineCount > length);
      if (visibleLineCount <= length)
        this.#timerId = setTimeout(showLines, lineDelayMs, visibleLineCount + 1);
    };
    clearTimeout(this.#timerId);
    showLines(1);
  }

  /** @param {Count} count */
  #renderCards({ title = "", cards, starter }) {
    this.#title.replaceChildren(createMarkedText(title));
    this.#title.hidden = !title;
    const starterSlot = createElement(
      "div",
      { class: "count-starter" },
      createCardElement(starter),
      createElement("span", {}, "Starter"),
    );
    this.#cards.replaceChildren(...cards.map((card) => createCardElement(card)), starterSlot);
  }

  /**
   * @param {Count} count
   * @param {number} visibleLineCount
   * @param {boolean} isFinished
   */
  #renderLines({ lines, notes = [], total, claim = null }, visibleLineCount, isFinished) {
    this.#breakdown.hidden = !lines;
    const rows = this.#lines.children;
    while (rows.length > visibleLineCount) rows[visibleLineCount].remove();
    for (const { call, cards, total } of (lines ?? []).slice(rows.length, visibleLineCount)) {
      const index = rows.length;
      const row = createElement(
        "li",
        {},
        createElement("span", { class: "count-call" }, call),
        createElement("span", { class: "count-chips" }, ...cards.map((card) => createCardChip(card))),
        createElement("b", {}, String(total)),
      );
      row.addEventListener("click", () =>
        this.#highlightLine(row.classList.contains("current") ? -1 : index),
      );
      this.#lines.append(row);
    }
    const noteElements = (isFinished ? notes : []).map((note) => createElement("p", {}, note));
    this.#notes.replaceChildren(...noteElements);
    // With a `claim`, the first note is its result. It goes last, next to the total, so that it stays in
    // view.
    if (claim !== null && noteElements.length)
      this.#notes.appendChild(noteElements[0]).className = "count-claim-result";
    this.#total.replaceChildren(...(isFinished ? ["Total ", createElement("b", {}, String(total))] : []));
    this.#highlightLine(isFinished ? -1 : visibleLineCount - 1);
    scrollToEnd(this.#scrollContainer);
  }

  /** @param {number} index the line whose cards to highlight, or -1 for none */
  #highlightLine(index) {
    /**
     * @type {{cards: string[], indexes?: number[]} | undefined} `indexes` distinguishes equal suitless cards
     */
    const line = this.#count?.lines?.[index];
    for (const [rowIndex, row] of [...this.#lines.children].entries())
      row.classList.toggle("current", rowIndex === index);
    for (const [cardIndex, card] of [...this.#cards.querySelectorAll(".card")].entries()) {
      const isInCombination =
        line?.indexes?.includes(cardIndex) ?? line?.cards.includes(card.getAttribute("data-card") ?? "");
      card.classList.toggle("highlighted", isInCombination === true);
      card.classList.toggle("dimmed", isInCombination === false);
    }
  }
}
