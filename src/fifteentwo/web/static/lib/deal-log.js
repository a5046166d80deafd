/** Stores the fingerprint, salt and cuts of a game: written by the game page, read by the deal audit. */

import { localStore } from "./storage.js";

/** @import { DealLog } from "../learn/audit.js" */

/**
 * Returns the log of game `gameId`, or null if it is missing or malformed.
 * @param {string} gameId
 * @returns {DealLog | null}
 */
export function loadDealLog(gameId) {
  return localStore.getJson(
    `deals:${gameId}`,
    ({ fingerprint, cutForDeal, salt, cuts, unacknowledged = [] }) =>
      typeof fingerprint === "string" &&
      typeof cutForDeal === "boolean" &&
      (salt === null || typeof salt === "string") &&
      cuts.every(Number.isInteger) &&
      unacknowledged.every(Number.isInteger),
  );
}

/**
 * @param {string} gameId
 * @param {DealLog} log
 */
export function saveDealLog(gameId, log) {
  localStore.setJson(`deals:${gameId}`, log);
}
