/** The review page: fetches the review, dispatches input to its store and renders its state. */

import { createStore } from "../game/store.js";
import { renderChildren } from "../game/views/components.js";
import { sendRequest } from "../lib/api.js";
import { createElement, getById, setText } from "../lib/dom.js";
import { showLoadError } from "../site/forms.js";
import { createAttributionTable } from "./attribution.js";
import { createPlayerLabel, toPersonalReview } from "./formatting.js";
import { getStepIndexAt } from "./graph.js";
import { renderKeyDecisions } from "./key-decisions.js";
import { renderReplay } from "./replay.js";
import { openRetryDialog } from "./retry.js";
import { enableSharing } from "./share.js";
import { createReviewState, getKeyTarget, reduceReview } from "./state.js";

/** @import { ReviewAction, ReviewState } from "./state.js" */
/** @import { Review } from "./types.js" */
/** @typedef {{getState: () => ReviewState, dispatch: (action: ReviewAction) => void}} ReviewStore */

const { api: apiPath = "", seat: viewerSeat, shared: shareUrl } = getById("review").dataset;

try {
  startReview(await sendRequest("GET", `${apiPath}/review`));
} catch (error) {
  setText(getById("result"), "The review did not arrive");
  showLoadError(error);
}

/** @param {Review} response */
function startReview(response) {
  const review = viewerSeat ? toPersonalReview(response, Number(viewerSeat)) : response;
  const store = createStore(reduceReview, createReviewState(review), renderReview);
  renderReview(store.getState());
  listenForOptions(store);
  listenForNavigation(store);
  getById("review").addEventListener("click", ({ target }) => {
    const index = /** @type {Element} */ (target).closest("[data-retry]")?.getAttribute("data-retry");
    if (!index) return;
    const isOwnDecision = `${response.decisions[Number(index)].seat}` === viewerSeat;
    openRetryDialog(response, Number(index), apiPath, isOwnDecision);
  });
  if (viewerSeat) enableSharing(apiPath, shareUrl);
}

/** @param {ReviewState} state */
function renderReview(state) {
  const { review, seat, unit } = state;
  setText(getById("result"), review.steps[review.steps.length - 1].text);
  getById("review").hidden = false;
  getById("units").hidden = !review.accounts.chance;
  renderChildren(getById("seats"), review.players, () => [
    getById("seats").firstElementChild,
    ...review.players.map((_, index) => {
      const radio = createElement("input", {
        type: "radio",
        name: "seat",
        value: index,
        checked: index === seat,
      });
      return createElement("label", null, radio, createPlayerLabel(review, index));
    }),
  ]);
  renderReplay(state);
  renderKeyDecisions(state);
  renderChildren(getById("attribution"), [seat, unit], () => [
    createAttributionTable(review, review.sides[seat], unit),
  ]);
}

/** @param {ReviewStore} store */
function listenForOptions({ dispatch }) {
  addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === "seat") dispatch({ type: "setSeat", seat: Number(value) });
    if (name === "unit") dispatch({ type: "setUnit", unit: /** @type {ReviewState["unit"]} */ (value) });
  });
}

/** @param {ReviewStore} store */
function listenForNavigation({ dispatch, getState }) {
  const [replay, graph, controls] = [getById("replay"), getById("graph"), getById("replay-controls")];
  const setStep = (stepIndex = 0) => dispatch({ type: "setStep", stepIndex });

  for (const button of controls.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      setStep(getKeyTarget(getState(), button.value));
      // On a phone, the caption would otherwise be below the viewport.
      const isAtBottom = controls.getBoundingClientRect().bottom > innerHeight - 1;
      if (isAtBottom && replay.getBoundingClientRect().top > 0) replay.scrollIntoView();
    });
  }
  addEventListener("keydown", (event) => {
    const { key, target, altKey, metaKey } = event;
    const stepIndex = getKeyTarget(getState(), key);
    // Outside the graph, only the keys that neither scroll the page nor operate another control.
    const isUnclaimed = /Left|Right/.test(key) && !(/** @type {Element} */ (target).closest("input, dialog"));
    if (altKey || metaKey || stepIndex === undefined || !(isUnclaimed || target === graph)) return;
    event.preventDefault();
    setStep(stepIndex);
  });
  const seekToPointer = (/** @type {MouseEvent} */ { clientX }) =>
    setStep(getStepIndexAt(getState().review, clientX));
  graph.addEventListener("click", seekToPointer);
  graph.addEventListener("pointermove", (event) => event.buttons && seekToPointer(event));
  getById("key-decisions").addEventListener("click", ({ target }) => {
    const stepIndex = /** @type {Element} */ (target).closest("[data-step]")?.getAttribute("data-step");
    if (!stepIndex) return;
    setStep(Number(stepIndex));
    graph.focus({ preventScroll: true });
    replay.scrollIntoView();
  });
}
