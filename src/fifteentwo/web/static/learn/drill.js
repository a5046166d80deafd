/** Logic shared by the drills: loads positions, submits answers and counts the correct ones. */

import { ApiError, sendRequest } from "../lib/api.js";
import { insertCardChips } from "../lib/cards.js";
import { createElement, getById } from "../lib/dom.js";
import { onPress } from "../site/forms.js";

/** @template {{number: number}} Position */
export class Drill {
  #apiPath = `/api/practice/${getById("drill").dataset.drill}`;
  #positionNumber = -1;
  /** @type {Map<number, boolean>} by position number, whether the first attempt was correct */
  #firstAttemptResults = new Map();
  #renderPosition;

  /**
   * @param {(position: Position) => void} renderPosition
   * @param {() => HTMLElement} getFocusTarget returns the element to focus for a new position
   */
  constructor(renderPosition, getFocusTarget) {
    this.#renderPosition = renderPosition;
    onPress("next", async () => {
      await this.#loadPosition("");
      getFocusTarget().focus({ preventScroll: true });
      getById("drill").scrollIntoView({ block: "nearest" });
    });
    const positionNumber = new URLSearchParams(location.search).get("number");
    const initialLoad = this.#loadPosition(
      positionNumber ? `?number=${encodeURIComponent(positionNumber)}` : "",
    );
    initialLoad
      .finally(() => getById("loading").remove())
      .catch((error) => {
        if (!(error instanceof ApiError)) throw error;
        const message = error.status === 422 ? "No hand has the number in this address." : error.detail;
        getById("failure").replaceChildren(
          `${message} `,
          createElement("a", { href: location.pathname }, "Deal another"),
        );
      });
  }

  /** @param {string} query */
  async #loadPosition(query) {
    const position = await sendRequest("GET", this.#apiPath + query);
    this.#positionNumber = position.number;
    // The number is in the URL so that the position survives a reload and can be shared.
    history.replaceState(null, "", `?number=${position.number}`);
    getById("drill").hidden = false;
    this.#renderPosition(position);
  }

  /**
   * Posts `body` to the current position's endpoint, with `path` appended.
   * @param {unknown} body
   */
  submitAnswer(body, path = "") {
    return sendRequest("POST", `${this.#apiPath}/${this.#positionNumber}${path}`, body);
  }

  /**
   * @param {"correct" | "close" | "incorrect"} grade
   * @param {string} heading
   * @param {string} explanation
   */
  showFeedback(grade, heading, explanation) {
    if (!this.#firstAttemptResults.has(this.#positionNumber))
      this.#firstAttemptResults.set(this.#positionNumber, grade === "correct");
    const correctCount = [...this.#firstAttemptResults.values()].filter(Boolean).length;
    getById("correct-count").textContent = `${correctCount} right of ${this.#firstAttemptResults.size}`;
    const feedback = getById("feedback");
    feedback.className = `feedback ${grade}`;
    feedback.replaceChildren(createElement("b", null, heading), " ", ...insertCardChips(explanation));
    feedback.focus({ preventScroll: true });
    getById("graded-view").scrollIntoView({ block: "nearest" });
  }
}
