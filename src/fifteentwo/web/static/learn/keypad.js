/** The calculator's keypad. A card is entered as a rank and then a suit. */

import { createSuitIcon, getSuitName } from "../lib/cards.js";
import { createElement, getById } from "../lib/dom.js";

export class Keypad {
  /** The code of the selected rank while it has no suit, or "". */
  pendingRank = "";
  /** @type {{cards: string[], isFull: boolean, needsSuit: boolean}} */
  #state = { cards: [], isFull: false, needsSuit: true };
  #rankKeys = [...getById("ranks").querySelectorAll(".key")];
  #suitKeys;

  /**
   * @param {(code: string) => void} onCard receives only a rank if `needsSuit` is false
   * @param {() => void} onRank
   */
  constructor(onCard, onRank) {
    const bindKey = (/** @type {Element} */ key, /** @type {() => void} */ action) =>
      key.addEventListener("click", () => key.getAttribute("aria-disabled") === "true" || action());
    for (const key of this.#rankKeys) {
      bindKey(key, () => {
        if (!this.#state.needsSuit) return onCard(getKeyRank(key));
        this.pendingRank = this.pendingRank === getKeyRank(key) ? "" : getKeyRank(key);
        onRank();
      });
    }
    this.#suitKeys = [..."CDHS"].map((suit) => {
      const key = createElement(
        "button",
        { class: `key suit-${suit}`, type: "button", value: suit, "aria-label": getSuitName(suit) },
        createSuitIcon(suit),
      );
      bindKey(key, () => {
        const code = this.pendingRank + suit;
        this.pendingRank = "";
        onCard(code);
      });
      return key;
    });
    getById("suits").append(...this.#suitKeys);
  }

  /** @param {{cards: string[], isFull: boolean, needsSuit: boolean}} state */
  render(state) {
    this.#state = state;
    const { cards, isFull, needsSuit } = state;
    if (isFull || !needsSuit) this.pendingRank = "";
    for (const key of this.#rankKeys) {
      const isExhausted =
        cards.filter((card) => card[0] === getKeyRank(key)).length === this.#suitKeys.length;
      key.setAttribute("aria-disabled", `${isFull || isExhausted}`);
      if (needsSuit) key.setAttribute("aria-pressed", `${getKeyRank(key) === this.pendingRank}`);
      else key.removeAttribute("aria-pressed");
    }
    for (const key of this.#suitKeys) {
      key.setAttribute(
        "aria-disabled",
        `${!this.pendingRank || cards.includes(this.pendingRank + key.value)}`,
      );
    }
    getById("keys").classList.toggle("full", isFull);
  }
}

/** @param {Element} key */
function getKeyRank(key) {
  return (key.getAttribute("value") ?? "").replace("10", "T");
}
