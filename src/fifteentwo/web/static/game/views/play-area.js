/** Renders the cards: the other seats, the starter and the crib, the pile, the cut and the player's hand. */

import { createCardElement, getCardName } from "../../lib/cards.js";
import { createElement, getById, setText } from "../../lib/dom.js";
import { createMarkedText } from "../../lib/name-marks.js";
import { formatName, getSeatOrder } from "../names.js";
import { isBehind } from "../state/playback.js";
import {
  getActiveSeats,
  getCutIndex,
  getDueMove,
  getSelectedCards,
  getTable,
  isCardDisabled,
  isOwnCrib,
} from "../state/selectors.js";
import {
  createPresenceBadge,
  createSeatMarker,
  createSlot,
  renderChildren,
  renderList,
} from "./components.js";

/** @import { GameState, Table } from "../types.js" */

/** With several other seats, a longer name does not fit in the crib's label. */
const MAX_CRIB_NAME_LENGTH = 6;
const DECK_SIZE = 52;

/** @param {GameState} state */
export function renderPlayArea(state) {
  const table = getTable(state);
  renderSeats(state, table);
  renderStarter(table);
  renderCrib(state, table);
  renderPile(state, table);
  renderPreviousPiles(table);
  renderDealerCut(state, table);
  renderDeck(state);
  renderHand(state, table);
  getById("fingerprint").hidden = table.hand.length > 0 || Boolean(table.starter ?? table.result);
}

/**
 * @param {HTMLElement} container
 * @param {number} cardCount
 * @param {string} origin
 */
function renderFaceDownCards(container, cardCount, origin) {
  const keys = Array.from({ length: cardCount }, (_, index) => `${container.id}-${index}`);
  renderList(container, keys, () => createSlot(null, origin));
}

/**
 * @param {GameState} state
 * @param {Table} table
 */
function renderSeats(state, { handSizes, goSeats }) {
  const { view } = state;
  const otherSeats = getSeatOrder(view).slice(1);
  const elements = renderList(getById("seats"), otherSeats.map(String), (seat) =>
    createElement(
      "div",
      { class: "seat" },
      createElement("div", { id: `hand-${seat}`, class: "hidden-hand card-origin", role: "img" }),
      createElement("p", { class: "label" }),
      createElement("span", { class: "go" }, "Go"),
      otherSeats.length > 1 && createSeatMarker(view, Number(seat)),
    ),
  );
  for (const [index, seat] of otherSeats.entries()) {
    const [hand, label, goBadge] = /** @type {HTMLElement[]} */ ([...elements[index].children]);
    const { name, level, here } = view.seats[seat];
    elements[index].classList.toggle("active", getActiveSeats(state).includes(seat));
    hand.setAttribute("aria-label", `${name} holds ${handSizes[seat]}`);
    renderFaceDownCards(hand, handSizes[seat], "starter");
    renderChildren(label, [name, here, level], () => [
      createElement("bdi", { class: "name" }, createMarkedText(formatName(view, seat))),
      otherSeats.length > 1 && createPresenceBadge(view.seats[seat], true),
    ]);
    goBadge.hidden = !goSeats.includes(seat);
  }
}

/** @param {Table} table */
function renderStarter({ starter, highlightedCards }) {
  const [slot] = renderList(getById("starter"), ["top-card"], () => createSlot(null));
  renderChildren(slot, starter, () => [createCardElement(starter)]);
  slot.children[0].classList.toggle("face-up", starter !== null);
  slot.children[0].classList.toggle("highlighted", highlightedCards.includes(starter ?? ""));
  setText(getById("starter-label"), starter ? "Starter" : "Pack");
}

/**
 * @param {GameState} state
 * @param {Table} table
 */
function renderCrib(state, { dealer, cribSize, lastDiscardSeat }) {
  if (dealer === null) return;
  const { view } = state;
  getById("crib").setAttribute("aria-label", `${cribSize} in the crib`);
  renderFaceDownCards(
    getById("crib"),
    cribSize,
    lastDiscardSeat === null ? "starter" : `hand-${lastDiscardSeat}`,
  );
  const name = formatName(view, dealer);
  const hasMarker = view.seats.length > 2 && name.length > MAX_CRIB_NAME_LENGTH;
  getById("crib-label").classList.toggle("own", isOwnCrib(state));
  renderChildren(getById("crib-label"), [dealer, name], () =>
    dealer === view.seat
      ? ["Your crib"]
      : [
          hasMarker && createSeatMarker(view, dealer),
          createElement("bdi", { class: hasMarker ? "sr-only" : "name" }, createMarkedText(name)),
          "’s crib",
        ],
  );
}

/**
 * @param {GameState} state
 * @param {Table} table
 */
function renderPile({ view }, { pile, count, highlightedCards, starter }) {
  const cards = pile.map(({ card }) => card);
  const slots = renderList(getById("pile"), cards, (card, index) => {
    const { seat } = pile[index];
    const slot = createSlot(card, `hand-${seat}`);
    slot.classList.toggle("own", seat === view.seat);
    slot.children[0].setAttribute("aria-label", `${formatName(view, seat)}: ${getCardName(card)}`);
    slot.append(createSeatMarker(view, seat));
    return slot;
  });
  for (const [index, card] of cards.entries()) {
    slots[index].children[0].classList.toggle("highlighted", highlightedCards.includes(card));
  }
  getById("play").hidden = !starter;
  getById("play").style.setProperty("--pile-size", `${pile.length}`);
  setText(getById("count"), `${count}`);
}

/** @param {Table} table */
function renderPreviousPiles({ previousPiles }) {
  const cards = previousPiles.flat().map(({ card }) => card);
  const pileIndexes = previousPiles.flatMap((pile, pileIndex) => pile.map(() => pileIndex));
  getById("previous-piles").hidden = !cards.length;
  getById("play").style.setProperty("--previous-size", `${cards.length}`);
  renderList(getById("previous-cards"), cards, (card, index) => {
    const slot = createSlot(card);
    slot.classList.toggle("offset", pileIndexes[index] % 2 === 1);
    return slot;
  });
}

/**
 * @param {GameState} state
 * @param {Table} table
 */
function renderDealerCut({ view }, { dealerCut, dealer }) {
  const cards = dealerCut?.cards ?? [];
  const seats = getSeatOrder(view).filter((seat) => cards[seat]);
  const keys = seats.map((seat) => `${dealerCut?.n}-${cards[seat]}`);
  getById("dealer-cut").hidden = !seats.length;
  renderList(getById("dealer-cut"), keys, (_, index) => {
    const seat = seats[index];
    const slot = createSlot(cards[seat], "deck");
    slot.children[0].classList.toggle("highlighted", seat === dealer);
    slot.append(createElement("bdi", { class: "label name" }, formatName(view, seat)));
    return slot;
  });
}

/**
 * Renders the deck that is spread for a cut. To keyboards and screen readers it is a slider.
 * @param {GameState} state
 */
function renderDeck(state) {
  const { view, playback } = state;
  const [deck, isCutDue, cutIndex] = [getById("deck"), getDueMove(state) === "cut", getCutIndex(state)];
  deck.hidden = !isCutDue && (view.phase !== "opening" || isBehind(playback));
  deck.setAttribute("aria-disabled", `${!isCutDue}`);
  if (deck.hidden) return;
  const size = view.pack ?? DECK_SIZE;
  const keys = Array.from({ length: size }, (_, index) => `${index} of ${size}`);
  const cards = renderList(deck, keys, (_, index) => {
    const card = createCardElement(null);
    card.style.setProperty("--arc-position", ((2 * index) / (size - 1) - 1).toFixed(3));
    return card;
  });
  for (const [index, card] of cards.entries())
    card.classList.toggle("cut-point", isCutDue && index === cutIndex);
  deck.setAttribute("aria-valuemax", `${size}`);
  deck.setAttribute("aria-valuenow", `${cutIndex + 1}`);
}

/**
 * @param {GameState} state
 * @param {Table} table
 */
function renderHand(state, { hand }) {
  const { seat, makes } = state.view;
  const selectedCards = getSelectedCards(state);
  getById("hand").dataset.key = `hand-${seat}`;
  const slots = renderList(getById("hand"), hand, (card) => {
    const slot = createSlot(createCardElement(card, "button"), "starter");
    slot.append(createElement("span", { class: "over-limit", "aria-hidden": "true" }));
    return slot;
  });
  for (const [index, card] of hand.entries()) {
    const [button, overLimitLabel] = slots[index].children;
    const isDisabled = isCardDisabled(state, card);
    button.classList.toggle("selected", selectedCards.includes(card));
    button.classList.toggle("dimmed", isDisabled);
    button.setAttribute("aria-pressed", `${selectedCards.includes(card)}`);
    const reason = isDisabled ? `, cannot be played: it would make ${makes[card]}` : "";
    button.setAttribute("aria-label", getCardName(card) + reason);
    setText(overLimitLabel, isDisabled ? `makes ${makes[card]}` : "");
  }
}
