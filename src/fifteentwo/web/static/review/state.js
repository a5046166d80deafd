/** The review page's state and reducer. The server supplies the table at each step, so no events are reduced here. */

/** @import { Review } from "./types.js" */

/** @typedef {Review & {viewerSeat?: number}} PersonalReview `viewerSeat` is absent on a shared link */

/**
 * @typedef {object} ReviewState
 * @property {PersonalReview} review
 * @property {number} seat the one whose side the game is displayed from
 * @property {number} stepIndex
 * @property {boolean} isAnimated whether `stepIndex` has just advanced by one
 * @property {"chance" | "points"} unit of the attribution
 */

/**
 * @typedef {{type: "setSeat", seat: number}
 *   | {type: "setUnit", unit: ReviewState["unit"]}
 *   | {type: "setStep", stepIndex: number}} ReviewAction
 */

/**
 * @param {PersonalReview} review
 * @returns {ReviewState}
 */
export function createReviewState(review) {
  const unit = review.accounts.chance ? "chance" : "points";
  return { review, seat: review.viewerSeat ?? 0, stepIndex: 0, isAnimated: false, unit };
}

/**
 * @param {ReviewState} state
 * @param {ReviewAction} action
 * @returns {ReviewState}
 */
export function reduceReview(state, action) {
  switch (action.type) {
    case "setSeat":
      return { ...state, seat: action.seat };
    case "setUnit":
      return { ...state, unit: action.unit };
    case "setStep": {
      const stepIndex = Math.min(Math.max(action.stepIndex, 0), state.review.steps.length - 1);
      return { ...state, stepIndex, isAnimated: stepIndex === state.stepIndex + 1 };
    }
  }
}

/**
 * Returns the step that `key` navigates to, before clamping, or undefined if it is not a navigation key.
 * @param {ReviewState} state
 * @param {string} key
 */
export function getKeyTarget({ review, stepIndex }, key) {
  const dealIndexes = review.steps.flatMap(({ type }, index) => (type === "deal" ? [index] : []));
  return {
    ArrowLeft: stepIndex - 1,
    ArrowRight: stepIndex + 1,
    ArrowDown: stepIndex - 1,
    ArrowUp: stepIndex + 1,
    PageUp: dealIndexes.filter((index) => index < stepIndex).at(-1) ?? 0,
    PageDown: dealIndexes.find((index) => index > stepIndex) ?? Infinity,
    Home: 0,
    End: Infinity,
  }[key];
}
