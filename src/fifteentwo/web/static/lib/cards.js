/** Card rendering. Cards are SVG in a 100×140 viewBox, with ranks as paths so that no font is needed. */

import { createElement, createSvgElement } from "./dom.js";
import { createFaceCardArt } from "./face-card-art.js";

/**
 * By rank, its name and its SVG path data in a 22×32 box.
 * @type {Record<string, [string, string]>}
 */
const RANKS = {
  A: ["ace", "M0 32 11 0h1l11 32M4 23h15"],
  2: ["two", "M1 8C2-3 21-3 21 9c0 8-13 14-20 23h21"],
  3: ["three", "M2 0h18L10 13c16-1 15 19 1 19-5 0-8-2-10-5"],
  4: ["four", "M17 32V0h-1L0 23h24"],
  5: ["five", "M20 0H4L2 15c8-6 20-2 20 7 0 11-15 13-21 6"],
  6: ["six", "M18 1C7-3 0 6 0 20c0 17 22 15 22 2C22 10 3 9 0 21"],
  7: ["seven", "M0 0h22C14 10 9 20 8 32"],
  8: ["eight", "M11 15C-1 14-1 0 11 0s12 14 0 15C-4 16-3 32 11 32s15-16 0-17"],
  9: ["nine", "M4 31c11 4 18-5 18-19C22-5 0-3 0 10c0 12 19 13 22 1"],
  T: ["ten", "M-2 3l3-3v32M11 10c0-13 16-13 16 0v12c0 13-16 13-16 0z"],
  J: ["jack", "M10 0h9v22C19 35 2 35 1 24"],
  Q: ["queen", "M0 13C0-4 23-4 23 13v6C23 36 0 36 0 19zM14 23l11 11"],
  K: ["king", "M1 0v32M21 0 2 20m8-7 12 19"],
  X: ["ten-card", "M1 0l20 32M21 0 1 32"],
};

/**
 * By suit, its name and its SVG path data in a 20×20 box.
 * @type {Record<string, [string, string]>}
 */
const SUITS = {
  C: [
    "clubs",
    "M10 0a4.6 4.6 0 0 1 3.7 7.4 4.7 4.7 0 1 1-2.8 6.4c.1 3 1 4.8 2.8 6.2H6.3c1.8-1.4 2.7-3.2 2.8-6.2a4.7 4.7 0 1 1-2.8-6.4A4.6 4.6 0 0 1 10 0",
  ],
  D: ["diamonds", "M10-.5Q13.5 5.5 18.5 10 13.5 14.5 10 20.5 6.5 14.5 1.5 10 6.5 5.5 10-.5"],
  H: ["hearts", "M10 20C7 15 .3 11.5.3 6 .3-.3 8.2-1 10 4.8 11.8-1 19.7-.3 19.7 6c0 5.5-6.7 9-9.7 14"],
  S: [
    "spades",
    "M10-.3c3 4.6 9.3 7.5 9.3 12.2 0 4.7-6.2 5.7-8.5 2 .2 3 1.1 4.7 2.9 6.1H6.3c1.8-1.4 2.7-3.1 2.9-6.1C6.9 17.6.7 16.6.7 11.9.7 7.2 7 4.3 10-.3",
  ],
};

/** @param {string} code such as "5H", or "5" for a card typed without a suit */
export function getCardName([rank, suit]) {
  return suit ? `${RANKS[rank][0]} of ${getSuitName(suit)}` : RANKS[rank][0];
}

/** @param {string} suit C, D, H or S */
export function getSuitName(suit) {
  return SUITS[suit][0];
}

/** @param {string} code */
function getSuitClass([, suit]) {
  return suit ? `suit-${suit}` : "unsuited";
}

/**
 * @param {string} suit
 * @param {number} x of the centre
 * @param {number} y
 * @param {number} size
 */
function createPip(suit, x, y, size, className = "pip") {
  const transform = `translate(${x - size / 2} ${y - size / 2})scale(${size / 20})`;
  return createSvgElement("path", { class: className, d: SUITS[suit][1], transform });
}

/** @param {string} code */
function createCardArt([rank, suit]) {
  if (!suit) return "JQK".includes(rank) ? createFaceCardArt(rank) : [];
  if ("JQK".includes(rank))
    return [...createFaceCardArt(rank), createPip(suit, 65, 124, 15, "face-card-pip")];
  if (rank !== "A") return [createPip(suit, 63, 102, 54)];
  return [
    createSvgElement("circle", { class: "ace-ring", cx: 62, cy: 102, r: 30 }),
    createSvgElement("circle", { class: "ace-ring dotted", cx: 62, cy: 102, r: 26.5, pathLength: 36 }),
    createPip(suit, 62, suit === "H" ? 104 : 101, 36),
  ];
}

/**
 * Creates a card element, face down if `code` is null. CSS sizes it by `--card-width`.
 * @template {keyof HTMLElementTagNameMap} [K="div"]
 * @param {string | null} code
 * @param {K} [tag]
 * @returns {HTMLElementTagNameMap[K]}
 */
export function createCardElement(code, tag = /** @type {K} */ ("div")) {
  return createElement(
    tag,
    {
      class: code ? `card ${getSuitClass(code)}` : "card back",
      "data-card": code,
      "aria-label": code ? getCardName(code) : "face-down card",
      ...(tag === "button" ? { type: "button" } : { role: "img" }),
    },
    code &&
      createSvgElement(
        "svg",
        { viewBox: "0 0 100 140", "aria-hidden": "true" },
        createCardArt(code),
        createSvgElement("path", { class: "rank", d: RANKS[code[0]][1], transform: "translate(11 11)" }),
        code.length > 1 && createPip(code[1], 22, 66, 28),
      ),
  );
}

/** @param {string} suit C, D, H or S */
export function createSuitIcon(suit) {
  return createSvgElement(
    "svg",
    { viewBox: "0 0 20 20", "aria-hidden": "true" },
    createPip(suit, 10, 10, 19),
  );
}

/**
 * Creates an inline card label, such as 5♥.
 * @param {string} code
 */
export function createCardChip(code) {
  return createElement(
    "span",
    { class: `chip ${getSuitClass(code)}`, role: "img", "aria-label": getCardName(code) },
    code[0] === "T" ? "10" : code[0],
    code.length > 1 && createSuitIcon(code[1]),
  );
}

/** @param {string[]} cards */
export function createChipList(cards) {
  return createElement("span", { class: "chips" }, cards.map(createCardChip));
}

/**
 * Splits `text` at card symbols such as "10♥", and replaces each with `transform` of its code.
 * @template T
 * @param {string} text
 * @param {(card: string) => T} transform
 */
function mapCardSymbols(text, transform) {
  return text.split(/((?:10|[2-9AJQK])[♣♦♥♠])/).map((segment, index) => {
    if (index % 2 === 0) return segment;
    return transform(segment.slice(0, -1).replace("10", "T") + "CDHS"["♣♦♥♠".indexOf(segment.slice(-1))]);
  });
}

/**
 * Returns `text` as a list of children, with a chip for each card symbol.
 * @param {string} text
 */
export function insertCardChips(text) {
  return mapCardSymbols(text, createCardChip);
}

/**
 * Returns `text` with each card symbol replaced by the card's name, such as "five of hearts".
 * @param {string} text
 */
export function expandCardSymbols(text) {
  return mapCardSymbols(text.replace(/([♣♦♥♠]) (?=(?:10|[2-9AJQK])[♣♦♥♠])/g, "$1, "), getCardName).join("");
}
