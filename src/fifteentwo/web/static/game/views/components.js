/** Rendering helpers and small components, shared by the game page and the review page. */

import { Board, createPegIcon } from "../../lib/board.js";
import { createCardChip, createCardElement } from "../../lib/cards.js";
import { createElement } from "../../lib/dom.js";
import { getSeatInitial, isDeletedPlayer } from "../names.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { GameEvent, Options, View } from "../../lib/types.js" */

/** @type {WeakMap<Element, string>} the inputs of each element's last render, as JSON */
const renderedInputs = new WeakMap();
/** @type {WeakMap<Element, Board>} by container */
const boards = new WeakMap();

/**
 * Returns whether `inputs` differ from those of the last call for `element`.
 * @param {Element} element
 * @param {unknown} inputs
 */
export function hasChanged(element, inputs) {
  const json = JSON.stringify(inputs ?? null);
  const isChanged = renderedInputs.get(element) !== json;
  renderedInputs.set(element, json);
  return isChanged;
}

/**
 * Replaces the children of `element` if `inputs` have changed, so that animations and focus are not reset.
 * @param {Element} element
 * @param {unknown} inputs
 * @param {() => Child[]} createChildren
 */
export function renderChildren(element, inputs, createChildren) {
  if (!hasChanged(element, inputs)) return;
  element.replaceChildren(.../** @type {(Node | string)[]} */ (createChildren().filter(Boolean)));
}

/**
 * Gives `container` one child for each of `keys`, reusing existing children, and returns them.
 * @param {HTMLElement} container
 * @param {string[]} keys whose relative order never changes
 * @param {(key: string, index: number) => HTMLElement} createChild
 */
export function renderList(container, keys, createChild) {
  const keySet = new Set(keys);
  for (const child of [...container.children]) {
    if (!keySet.has(child.getAttribute("data-key") ?? "")) child.remove();
  }
  container.style.setProperty("--item-count", `${keys.length}`);
  return keys.map((key, index) => {
    const existing = /** @type {HTMLElement | undefined} */ (container.children[index]);
    if (existing?.dataset.key === key) return existing;
    const child = createChild(key, index);
    child.dataset.key = key;
    return container.insertBefore(child, existing ?? null);
  });
}

/**
 * Renders a board in `container`. Its first render is never animated.
 * @param {Element} container
 * @param {Pick<Options, "target" | "skunk_lines">} options
 * @param {{scores: number[], backPegs: number[], isAnimated: boolean}} pegs
 */
export function renderBoard(
  container,
  { target, skunk_lines: skunkLines },
  { scores, backPegs, isAnimated },
) {
  const animate = isAnimated && boards.has(container);
  const board = boards.get(container) ?? new Board(container, { target, sides: scores.length, skunkLines });
  boards.set(container, board);
  if (hasChanged(container, [scores, backPegs])) board.setScores(scores, backPegs, { animate });
}

/**
 * Creates the positioned wrapper of one card.
 * @param {HTMLElement | string | null} card an element, a card's code, or null for a face-down card
 * @param {string} [origin] the id or key of the element that it is animated from
 */
export function createSlot(card, origin) {
  return createElement(
    "div",
    { class: "slot", "data-origin": origin },
    card instanceof Element ? card : createCardElement(card),
  );
}

/**
 * Creates the marker of `seat`: its peg or, among several other seats, its initial in its side's colour.
 * @param {View} view
 * @param {number} seat
 */
export function createSeatMarker(view, seat) {
  const { side } = view.seats[seat];
  const hasInitial = view.seats.length > 2 && seat !== view.seat;
  const attributes = {
    class: `seat-marker side-${side}${hasInitial ? " with-initial" : ""}`,
    "aria-hidden": "true",
  };
  return createElement("span", attributes, hasInitial ? getSeatInitial(view, seat) : createPegIcon(side));
}

/**
 * Creates a badge for the points that `event` pegs, if any.
 * @param {View} view
 * @param {GameEvent} event
 */
export function createPointsBadge(view, { seat, points }) {
  return points > 0 && createElement("b", { class: `points side-${view.seats[seat].side}` }, `+${points}`);
}

/**
 * Creates a badge for whether `occupant` has the game open. A computer or a deleted player has none.
 * @param {View["seats"][number]} occupant
 * @param {boolean} isCompact displays only the dot, and leaves the word to screen readers
 */
export function createPresenceBadge(occupant, isCompact) {
  if (occupant.level || isDeletedPlayer(occupant)) return null;
  const isOnline = occupant.here;
  const title = isOnline ? "here" : "away";
  const label = createElement("span", { class: isCompact && "sr-only" }, title);
  return createElement("span", { class: isOnline ? "presence online" : "presence", title }, label);
}

/**
 * Returns the `text` of `event` as parts, with each card that the event lists replaced by `formatCard(card)`.
 * @template Part
 * @param {{text: string, cards: (string | null)[], starter?: string | null}} event
 * @param {(card: string) => Part} formatCard
 */
export function substituteCards({ text, cards, starter }, formatCard) {
  /** @type {(string | Part)[]} */
  let parts = [text];
  for (const card of [...cards, starter]) {
    if (!card) continue;
    const label = card[0].replace("T", "10") + "♣♦♥♠"["CDHS".indexOf(card[1])];
    parts = parts.flatMap((part) =>
      typeof part === "string"
        ? part.split(label).flatMap((piece, index) => (index ? [formatCard(card), piece] : piece))
        : part,
    );
  }
  return parts;
}

/**
 * Creates the nodes of the `text` of `event`, with its cards as chips.
 * @param {Parameters<typeof substituteCards>[0]} event
 */
export function createEventText(event) {
  return substituteCards(event, createCardChip);
}
