/** Seat order, and the display names of seats and sides. */

import { splitNameMark } from "../lib/name-marks.js";

/** @import { View } from "../lib/types.js" */

/** The name that the server gives to the seat of a deleted player. Nobody can choose it. */
export const DELETED_NAME = "Deleted player";
const LIST_FORMAT = new Intl.ListFormat("en-GB");
const SHORT_NAME_LENGTH = 12;
const MAX_NAME_LENGTH = 16;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

/**
 * Returns "You", or the name of `seat`. A long name is reduced to its first word if that is unique, and is
 * otherwise truncated. Its mark is kept, and `DELETED_NAME` is never shortened.
 * @param {View} view
 * @param {number} seat
 */
export function formatName(view, seat) {
  if (seat === view.seat) return "You";
  const { name } = view.seats[seat];
  if (name === DELETED_NAME) return name;
  const { baseName, mark } = splitNameMark(name);
  const [firstWord] = baseName.split(" ");
  const isUnique =
    firstWord.length > 3 && view.seats.filter((other) => other.name.startsWith(firstWord)).length === 1;
  const letters = [...(baseName.length > SHORT_NAME_LENGTH && isUnique ? firstWord : baseName)];
  const text =
    letters.length > MAX_NAME_LENGTH ? `${letters.slice(0, SHORT_NAME_LENGTH).join("")}…` : letters.join("");
  /* Bidirectional isolation stops an adjacent score or colon from being reordered. */
  return (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text) + mark;
}

/**
 * @param {View} view
 * @param {number[]} seats
 */
export function formatNames(view, seats) {
  return LIST_FORMAT.format(seats.map((seat) => formatName(view, seat)));
}

/**
 * Returns "your", or a possessive such as "Ann’s".
 * @param {View} view
 * @param {number} seat
 */
export function formatPossessive(view, seat) {
  return seat === view.seat ? "your" : `${formatName(view, seat)}’s`;
}

/**
 * Formats `values`, which are indexed by side, as "You 12, Ann 9".
 * @param {View} view
 * @param {number[]} values
 */
export function formatBySide(view, values) {
  return getSideOrder(view)
    .map((side) => `${formatNames(view, getSideSeats(view, side))} ${values[side]}`)
    .join(", ");
}

/** @param {string} text */
export function toSentenceCase(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Returns every seat in turn order, starting with the player's.
 * @param {View} view
 */
export function getSeatOrder({ seat, seats }) {
  return seats.map((_, offset) => (seat + offset) % seats.length);
}

/**
 * Returns every side, starting with the player's.
 * @param {View} view
 */
export function getSideOrder(view) {
  return [...new Set(getSeatOrder(view).map((seat) => view.seats[seat].side))];
}

/**
 * @param {View} view
 * @param {number} side
 */
export function getSideSeats(view, side) {
  return getSeatOrder(view).filter((seat) => view.seats[seat].side === side);
}

/**
 * Returns whether any other seat belongs to a person.
 * @param {View} view
 */
export function hasOtherHumans(view) {
  return view.seats.some(({ level }, seat) => seat !== view.seat && !level);
}

/**
 * Returns whether `occupant` is a deleted player whose seat no computer has taken over.
 * @param {View["seats"][number]} occupant
 */
export function isDeletedPlayer({ name, level }) {
  return name === DELETED_NAME && !level;
}

/**
 * Returns one character that identifies another `seat`: its initial or, if two seats share one, a letter that
 * is not a rank.
 * @param {View} view
 * @param {number} seat
 */
export function getSeatInitial(view, seat) {
  const otherSeats = getSeatOrder(view).slice(1);
  const initials = otherSeats.map((other) => [...view.seats[other].name][0].toUpperCase());
  return (new Set(initials).size === otherSeats.length ? initials : "XYZ")[otherSeats.indexOf(seat)];
}
