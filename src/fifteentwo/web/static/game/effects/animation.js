/** Card animations. Nothing waits for them. */

import { createCardElement } from "../../lib/cards.js";
import { createElement, getById } from "../../lib/dom.js";
import { getDueMove, getTable } from "../state/selectors.js";
import { hasChanged } from "../views/components.js";

/** @import { GameState } from "../types.js" */

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const DURATIONS_MS = { relaxed: 420, normal: 300, fast: 160 };
const STAGGER_MS = 35;
const CONFETTI_MS = 3000;
const CONFETTI_CARD_COUNT = 26;

/**
 * Calls `render`, and animates each slot that it moves from its old position (the FLIP technique). A new slot
 * starts at the element that its `data-origin` names.
 * @param {GameState} state
 * @param {() => void} render
 */
export function animateCards(state, render) {
  const root = getById("table");
  const { hand, handSizes, pile, dealerCut, starter } = getTable(state);
  const hasMoved = hasChanged(root, [
    hand,
    handSizes,
    pile,
    dealerCut?.n,
    starter,
    getDueMove(state) === "cut",
  ]);
  if (!hasMoved || REDUCED_MOTION.matches || !root.dataset.scene) return render();

  const oldRects = measureElements(root);
  render();
  const slots = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".slot")]);
  for (const slot of slots) for (const animation of slot.getAnimations()) animation.cancel();
  const newRects = measureElements(root);
  /** @type {Map<Node | null, number>} by row */
  const addedCounts = new Map();
  for (const slot of slots) {
    const { key = "", origin = "" } = slot.dataset;
    const isAdded = !oldRects.has(key);
    const [from, to] = [oldRects.get(key) ?? newRects.get(origin) ?? oldRects.get(origin), newRects.get(key)];
    if (!from || !to) continue;
    const x = from.x + from.width / 2 - to.x - to.width / 2;
    const y = from.y + from.height / 2 - to.y - to.height / 2;
    if (Math.hypot(x, y) < 1) continue;
    const staggerIndex = isAdded ? (addedCounts.get(slot.parentNode) ?? 0) : 0;
    if (isAdded) addedCounts.set(slot.parentNode, staggerIndex + 1);
    const scale = Math.min(from.height / to.height, 2);
    slot.animate(
      { transform: [`translate(${x}px, ${y}px) scale(${scale})`, "none"], opacity: [isAdded ? 0 : 1, 1, 1] },
      {
        duration: DURATIONS_MS[state.preferences.pace],
        delay: staggerIndex * STAGGER_MS,
        easing: "cubic-bezier(.2, .7, .3, 1)",
        fill: "backwards",
      },
    );
  }
}

/**
 * Returns the bounds of each displayed slot and origin in `root`, by key or id.
 * @param {HTMLElement} root
 */
function measureElements(root) {
  const entries = Array.from(
    root.querySelectorAll(".slot, .card-origin"),
    (element) =>
      /** @type {const} */ ([
        element.getAttribute("data-key") ?? element.id,
        element.getBoundingClientRect(),
      ]),
  );
  return new Map(entries.filter(([, rect]) => rect.height));
}

export function showConfetti() {
  const cards = Array.from({ length: CONFETTI_CARD_COUNT }, (_, index) => {
    const card = createCardElement("AJQK5"[index % 5] + "CDHS"[index % 4]);
    for (const name of ["--x-position", "--rotation", "--delay"])
      card.style.setProperty(name, Math.random().toFixed(2));
    return card;
  });
  const confetti = getById("table").appendChild(
    createElement("div", { class: "confetti", "aria-hidden": "true" }, cards),
  );
  setTimeout(() => confetti.remove(), CONFETTI_MS);
}
