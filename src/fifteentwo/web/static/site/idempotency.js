/**
 * Requests that issue a session or a recovery code. Each carries an Idempotency-Key that is stored
 * until a response arrives, so that the request can be repeated, even after a reload.
 */

import { ApiError, sendRequest } from "../lib/api.js";
import { localStore } from "../lib/storage.js";

const STORAGE_KEY = "pending-request";
const KEY_LIFETIME_MS = 600_000;
const RETRY_DELAYS_MS = [400, 1500];

/** @typedef {{path: string, key: string, sentAt: number, fields?: Record<string, unknown>}} PendingRequest */

/**
 * Returns the request to `path` whose response never arrived, or null.
 * @param {string} path
 * @returns {PendingRequest | null}
 */
export function getPendingRequest(path) {
  return localStore.getJson(
    STORAGE_KEY,
    (pending) =>
      pending.path === path &&
      /^[0-9a-f]{32}$/.test(pending.key) &&
      Date.now() - pending.sentAt < KEY_LIFETIME_MS,
  );
}

export function clearPendingRequest() {
  localStore.removeKey(STORAGE_KEY);
}

/** Returns 128 random bits in hex. `crypto.randomUUID` is undefined on plain HTTP. */
function generateKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/**
 * Posts `body` to `path`, retrying if the response may have been lost. Throws only `ApiError`.
 * @param {string} path
 * @param {object} body
 * @param {object} [fields] the part of `body` to store with the key. It must hold no secret
 */
export async function requestIdempotently(path, body, fields) {
  const key = getPendingRequest(path)?.key ?? generateKey();
  localStore.setJson(STORAGE_KEY, { path, key, sentAt: Date.now(), fields });
  for (let attemptIndex = 0; ; attemptIndex++) {
    try {
      const response = await sendRequest("POST", path, body, { "Idempotency-Key": key });
      clearPendingRequest();
      return response;
    } catch (error) {
      // The key is kept after an error too, so that a retry with mistyped input does not discard it.
      const isRetryable = error instanceof ApiError && error.isTransient && error.status !== 429;
      if (!isRetryable || attemptIndex >= RETRY_DELAYS_MS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[attemptIndex]));
    }
  }
}

/**
 * Posts `credentials` to `path`, which signs up or recovers an account.
 * @param {string} path
 * @param {Record<string, string>} credentials
 * @param {boolean} [adoptGuestGames] undefined if the page did not ask. After a lost response it no longer
 *   does, as the guest is gone, so the stored answer is repeated
 */
export function requestAccount(path, credentials, adoptGuestGames) {
  const fields = {
    adopt_guest_games: adoptGuestGames ?? getPendingRequest(path)?.fields?.adopt_guest_games === true,
  };
  return requestIdempotently(path, { ...credentials, ...fields }, fields);
}
