/** Prefetches the game page's assets into the HTTP cache after `load`. Safari ignores `rel=prefetch`. */

import { getById } from "../lib/dom.js";

/** Browsers open six connections per host, and user actions must not wait for one. */
const MAX_CONCURRENT_FETCHES = 4;

const urlIterator = (getById("prefetch-urls").getAttribute("content") ?? "").split(" ").values();

async function fetchRemainingUrls() {
  for (const url of urlIterator) await (await fetch(url)).arrayBuffer();
}

// Failures are ignored: the game page fetches any asset that is not cached.
addEventListener("load", () =>
  Promise.allSettled(Array.from({ length: MAX_CONCURRENT_FETCHES }, fetchRemainingUrls)),
);
