/** Aliases of the generated types of a player's statistics. */

/** @import * as api from "../lib/schemas.js" */

/** @typedef {api.ResultCounts} Results */
/** @typedef {api.LuckEstimate} Fortune */
/** @typedef {api.GameStatistics} Finished */
/** @typedef {api.ErrorPeriod} ErrorPeriod */

/**
 * Narrower than the schema, which allows a friend's `name` to be null.
 * @typedef {Omit<api.StatisticsResponse, "friends">
 *   & {friends: (api.FriendResultCounts & {name: string})[]}} Statistics
 */

export {};
