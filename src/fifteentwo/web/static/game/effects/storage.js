/** Loads and saves what this browser remembers: preferences, lessons, read markers and the deal audit log. */

import { loadDealLog, saveDealLog } from "../../lib/deal-log.js";
import { localStore } from "../../lib/storage.js";

/** @import { Move, View } from "../../lib/types.js" */
/** @import { EffectHandlers, GameStore, Preferences } from "../types.js" */

const PREFERENCES_KEY = "preferences";
const PACES = ["relaxed", "normal", "fast"];
/** @type {Preferences} */
const DEFAULT_PREFERENCES = {
  pace: "normal",
  oneTap: false,
  cutForMe: false,
  playForced: false,
  countFirst: false,
  coach: false,
  fourColour: false,
  sounds: false,
  speech: false,
  shortcuts: true,
};

/**
 * Returns the stored preferences, with the default for any that is missing or invalid.
 * @returns {Preferences}
 */
export function loadPreferences() {
  const stored = localStore.getJson(PREFERENCES_KEY, (value) => typeof value === "object") ?? {};
  const validEntries = Object.keys(DEFAULT_PREFERENCES)
    .map((name) => [name, stored[name]])
    .filter(([name, value]) => (name === "pace" ? PACES.includes(value) : typeof value === "boolean"));
  return { ...DEFAULT_PREFERENCES, ...Object.fromEntries(validEntries) };
}

/**
 * Returns the lessons completed in `gameId`, or null if it is not guided. The `guided` query parameter turns
 * the guide on, and this browser remembers it.
 * @param {string} gameId
 * @returns {string[] | null}
 */
export function loadCompletedLessons(gameId) {
  const key = `guided:${gameId}`;
  if (new URLSearchParams(location.search).has("guided")) {
    /* If the key cannot be persisted, the query parameter stays, so that a reload is still guided. */
    const isPersisted = localStore.setText(key, localStore.getText(key) ?? "[]");
    if (isPersisted) history.replaceState(history.state, "", location.pathname);
  }
  return localStore.getText(key) === null ? null : (localStore.getJson(key, Array.isArray) ?? []);
}

/**
 * Returns the number of the last chat entry of `gameId` that this browser has read.
 * @param {string} gameId
 * @returns {number}
 */
export function loadReadMarker(gameId) {
  return localStore.getJson(`talk:${gameId}`, Number.isInteger) ?? 0;
}

/**
 * Dispatches what other tabs store, and returns the handlers of the effects that write.
 * @param {GameStore} store
 * @returns {EffectHandlers}
 */
export function connectStorage({ dispatch, getState }) {
  addEventListener("storage", ({ key }) => {
    if (key === PREFERENCES_KEY)
      dispatch({ type: "updateEnvironment", changes: { preferences: loadPreferences() } });
    for (const { gameId } of getState().chatLogs) {
      if (key === `talk:${gameId}`)
        dispatch({ type: "syncReadMarker", gameId, readNumber: loadReadMarker(gameId) });
    }
  });
  return {
    savePreferences: ({ preferences }) => localStore.setJson(PREFERENCES_KEY, preferences),
    saveLessons: ({ lessons }) => localStore.setJson(`guided:${getState().view.id}`, lessons),
    saveReadMarker({ gameId, readNumber }) {
      if (readNumber > loadReadMarker(gameId)) localStore.setJson(`talk:${gameId}`, readNumber);
    },
  };
}

/** Records the fingerprint and each cut sent from this browser, for the deal check. */
export class DealAuditLog {
  #gameId;
  /** @type {Map<number, number>} by turn, the index in `cuts` of each cut sent from this page */
  #cutIndexes = new Map();

  /** @param {View} view with every event */
  constructor({ id, deals: { fingerprint, secret }, dealer, events }) {
    this.#gameId = id;
    const cutForDeal = dealer === null || events[0]?.type === "draw";
    /* Once the secret is published, a fingerprint proves nothing. */
    if (!loadDealLog(id) && !secret)
      saveDealLog(id, { fingerprint, cutForDeal, salt: null, cuts: [], unacknowledged: [] });
  }

  /**
   * Returns `move`, with a salt if `isFirstCut`. A cut is logged as unacknowledged before it is sent: its
   * request may be lost, and another device may then make the move.
   * @param {Move} move
   * @param {boolean} isFirstCut
   * @returns {Move}
   */
  recordMove(move, isFirstCut) {
    const log = loadDealLog(this.#gameId);
    if (move.at === undefined || !log) return move;
    const salt = isFirstCut ? (log.salt ?? generateSalt()) : undefined;
    /* A second cut for the same turn replaces the first, unless the server acknowledged the first. */
    const index = log.cuts.length - Number(log.turn === move.turn);
    const isAcknowledged = index < log.cuts.length && log.unacknowledged?.includes(index) === false;
    if (!isAcknowledged && move.turn >= (log.turn ?? 0)) {
      this.#cutIndexes.set(move.turn, index);
      log.cuts[index] = move.at;
      const unacknowledged = [...new Set(log.unacknowledged).add(index)];
      saveDealLog(this.#gameId, { ...log, salt: salt ?? log.salt, turn: move.turn, unacknowledged });
    }
    return { ...move, salt };
  }

  /**
   * Records that the server has made `move`.
   * @param {Move} move
   */
  acknowledgeMove({ at, turn }) {
    const [log, index] = [loadDealLog(this.#gameId), this.#cutIndexes.get(turn)];
    if (at === undefined || index === undefined || !log?.unacknowledged?.includes(index)) return;
    /* Another tab may have logged its own cut for this turn since. */
    log.cuts[index] = at;
    saveDealLog(this.#gameId, {
      ...log,
      unacknowledged: log.unacknowledged.filter((other) => other !== index),
    });
  }
}

function generateSalt() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
