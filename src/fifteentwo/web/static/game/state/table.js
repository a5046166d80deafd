/** The event reducer: derives the cards and scores on the table from a game's events. */

/** @import { GameEvent, Move, View } from "../../lib/types.js" */
/** @import { Table } from "../types.js" */

const EMPTY_PILE = { pile: [], count: 0, goSeats: [], highlightedCards: [] };

/** The properties that each deal resets. */
const BEFORE_DEAL = {
  ...EMPTY_PILE,
  dealerCut: null,
  hand: [],
  cribSize: 0,
  lastDiscardSeat: null,
  starter: null,
  previousPiles: [],
  lastCall: null,
  currentShow: null,
  completedShows: [],
  calledLineCount: 0,
  isCountComplete: false,
};

/**
 * Returns the table before the first event.
 * @param {View} view with every event
 * @returns {Table}
 */
export function createTable({ options, seats, dealer, events }) {
  return {
    ...BEFORE_DEAL,
    /* Once there are events, `view.dealer` may belong to a hand that has not been shown. */
    dealer: events.length ? null : dealer,
    scores: options.start,
    backPegs: options.start,
    handSizes: seats.map(() => 0),
    result: null,
  };
}

/**
 * Returns `table` after `event`.
 * @param {Table} table
 * @param {GameEvent} event
 * @returns {Table}
 */
export function reduceEvent(table, event) {
  return { ...table, scores: event.scores, backPegs: event.back, ...getEventChanges(table, event) };
}

/**
 * @param {Table} table
 * @param {GameEvent} event
 * @returns {Partial<Table>}
 */
function getEventChanges(table, event) {
  const { seat, cards, lines = [] } = event;
  switch (event.type) {
    case "draw":
      return { dealerCut: event, dealer: seat, lastCall: event };
    case "deal":
      return {
        ...BEFORE_DEAL,
        dealer: seat,
        hand: cards,
        handSizes: table.handSizes.map(() => event.size),
        cribSize: event.to_crib,
      };
    case "discard":
      return discardCards(table, seat, cards, event.size);
    case "starter":
      return { starter: cards[0], lastCall: event };
    case "heels":
      return { lastCall: event, highlightedCards: table.starter ? [table.starter] : [] };
    case "play": {
      const highlightedCards = lines.flatMap((line) => line.cards);
      return { ...playCard(table, seat, cards[0], event.count), lastCall: event, highlightedCards };
    }
    case "go":
      return { lastCall: event, goSeats: [...table.goSeats, seat], highlightedCards: [] };
    case "last":
      return { lastCall: event, highlightedCards: table.pile.slice(-1).map(({ card }) => card) };
    case "restart":
      return { ...EMPTY_PILE, previousPiles: [...table.previousPiles, table.pile] };
    case "reveal":
      return displayShow(event, 0, false);
    case "show":
      return { ...displayShow(event, lines.length, true), completedShows: [...table.completedShows, event] };
    case "uncounted":
      return {};
    case "over":
      return { result: event, lastCall: null };
    default:
      return { lastCall: event };
  }
}

/**
 * Returns `table` after the first `lineCount` lines of `show`.
 * @param {Table} table as it was before `show`
 * @param {GameEvent} show
 * @param {number} lineCount
 * @returns {Table}
 */
export function applyPartialCount(table, show, lineCount) {
  const scores = show.lines?.[lineCount - 1]?.scores ?? table.scores;
  /* The back peg passes the front peg on the first line, and then stays in front. */
  const backPegs = scores.map(
    (score, side) => (score > table.scores[side] ? table.scores : table.backPegs)[side],
  );
  return { ...table, ...displayShow(show, lineCount, false), scores, backPegs };
}

/**
 * Returns `table` as it will be once the server accepts `move`, except for the points, which wait for the event.
 * @param {Table} table
 * @param {number} seat the player's
 * @param {{move: Move, count: number}} optimisticMove `count` is the count after a play
 * @returns {Table}
 */
export function applyOptimisticMove(table, seat, { move: { move, cards = [] }, count }) {
  if (move === "discard") return { ...table, ...discardCards(table, seat, cards, cards.length) };
  if (move !== "play") return table;
  return { ...table, ...playCard(table, seat, cards[0], count), lastCall: null, highlightedCards: [] };
}

/**
 * @param {GameEvent} currentShow
 * @param {number} calledLineCount
 * @param {boolean} isCountComplete
 */
function displayShow(currentShow, calledLineCount, isCountComplete) {
  return { currentShow, calledLineCount, isCountComplete, lastCall: null };
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {string[]} cards empty for another seat
 * @param {number} cardCount
 */
function discardCards(table, seat, cards, cardCount) {
  const cribSize = table.cribSize + cardCount;
  return { ...removeCards(table, seat, cards, cardCount), cribSize, lastDiscardSeat: seat };
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {string} card
 * @param {number} count
 */
function playCard(table, seat, card, count) {
  return { ...removeCards(table, seat, [card], 1), pile: [...table.pile, { card, seat }], count };
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {string[]} cards
 * @param {number} cardCount
 */
function removeCards({ hand, handSizes }, seat, cards, cardCount) {
  return {
    hand: hand.filter((card) => !cards.includes(card)),
    handSizes: handSizes.map((size, index) => (index === seat ? size - cardCount : size)),
  };
}
