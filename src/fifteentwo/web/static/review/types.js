/** Aliases of the generated types of a review. */

/** @import * as api from "../lib/schemas.js" */

/** @typedef {api.ReviewStep} Step */
/** @typedef {api.ReviewDecision} Decision */
/** @typedef {api.ResultAttribution} Account */
/** @typedef {api.Review & {you?: number}} Review `you` is the reader's seat, added by the page */
/** @typedef {api.Verdict} Verdict */

export {};
