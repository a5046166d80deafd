/** Card selection outside the game page: in drills, and when retrying a decision in a review. */

/**
 * @param {string[]} codes
 * @param {string[]} otherCodes
 */
export function hasSameCards(codes, otherCodes) {
  return codes.length === otherCodes.length && codes.every((card) => otherCodes.includes(card));
}

/** Toggles a card's selection on click. */
export class CardPicker {
  /** @type {string[]} */
  selectedCodes = [];
  #cards;
  #onChange;

  /**
   * @param {HTMLButtonElement[]} cards
   * @param {number} maxCount selecting beyond this deselects the earliest selection
   * @param {() => void} [onChange]
   */
  constructor(cards, maxCount, onChange = () => {}) {
    this.#cards = cards;
    this.#onChange = onChange;
    for (const card of cards) {
      const code = card.dataset.card ?? "";
      card.setAttribute("aria-pressed", "false");
      card.addEventListener("click", () => {
        if (card.getAttribute("aria-disabled") === "true") return;
        const otherCodes = this.selectedCodes.filter((otherCode) => otherCode !== code);
        this.setSelection(
          otherCodes.length < this.selectedCodes.length ? otherCodes : [...otherCodes, code].slice(-maxCount),
        );
      });
    }
  }

  /** @param {string[]} codes */
  setSelection(codes) {
    this.selectedCodes = codes;
    for (const card of this.#cards) {
      const isSelected = codes.includes(card.dataset.card ?? "");
      card.classList.toggle("selected", isSelected);
      card.setAttribute("aria-pressed", `${isSelected}`);
    }
    this.#onChange();
  }
}
