/**
 * Claims a seat by invitation or private link. Only submitting the form claims it; loading the page does not.
 */

import "./decorative-cards.js";
import { ApiError, sendRequest } from "../lib/api.js";
import { localStore } from "../lib/storage.js";
import { navigateTo, onPress, onSubmit } from "./forms.js";
import { clearPendingRequest, getPendingRequest, requestIdempotently } from "./idempotency.js";

/**
 * Posts `body` to `path`, and navigates to the game.
 * @param {string} path
 * @param {object} body
 */
async function claimSeat(path, body) {
  const { id } = await requestIdempotently(path, body, body);
  // Suppress the seat recovery prompt: this player already has a private link.
  if (path.startsWith("/api/seats/")) localStore.setText(`comeback:${id}`, "offered");
  await navigateTo(`/games/${id}`);
}

/**
 * Repeats this browser's request to `path` if its response was lost, since it may have taken the seat.
 * @param {string} path
 */
async function resumePendingRequest(path) {
  const body = getPendingRequest(path)?.fields;
  try {
    if (body) await claimSeat(path, body);
  } catch (error) {
    if (!(error instanceof ApiError) || error.isTransient) throw error;
    clearPendingRequest();
  }
}

const form = document.getElementById("join");

onSubmit(form, async (fields) => {
  const path = form?.dataset.path ?? "";
  // With another name this would be a new request, and could take a second seat.
  await resumePendingRequest(path);
  try {
    await claimSeat(path, fields);
  } catch (error) {
    // The link was used or cancelled after the page loaded. Reloading shows the matching error page.
    if (error instanceof ApiError && error.status === 410) location.reload();
    else throw error;
  }
});

onPress("sign-out", async () => {
  await sendRequest("DELETE", "/api/session");
  location.reload();
});

const resumePath = document.querySelector("[data-resume-path]")?.getAttribute("data-resume-path");
// Errors are ignored: the page already shows that the seat is taken, and a reload retries.
if (resumePath) resumePendingRequest(resumePath).catch(() => {});
