/** The panels for totals, wins and losses, the best hand and recent games. */

import { createBarChart, formatPercent } from "../lib/chart.js";
import { createElement } from "../lib/dom.js";
import { createHandWithStarter, createLegend, createTable, formatCount, formatDate } from "./components.js";

/** @import { Finished, Results, Statistics } from "./types.js" */

/** @param {Statistics} statistics */
export function renderTotals({ results }) {
  const { games, wins, skunks_given: skunksGiven, skunks_taken: skunksTaken } = results;
  // Rounding must not show 0% after a win, or 100% after a loss.
  const winRate = Math.min(Math.max(wins / games, wins ? 0.01 : 0), wins < games ? 0.99 : 1);
  const totals = {
    Played: games,
    Won: formatPercent(winRate),
    "Skunks given": skunksGiven,
    "Skunks taken": skunksTaken,
  };
  return Object.entries(totals).map(([name, value]) =>
    createElement(
      "div",
      { class: "well" },
      createElement("dt", null, name),
      createElement("dd", null, value.toLocaleString()),
    ),
  );
}

/** @param {Results & {name: string}} results */
function createOpponentRow({
  name,
  games,
  wins,
  losses,
  skunks_given: skunksGiven,
  skunks_taken: skunksTaken,
}) {
  const formatSkunks = (/** @type {number} */ count) => (count ? ` (${formatCount(count, "skunk")})` : "");
  const summary = `Won ${wins.toLocaleString()}${formatSkunks(skunksGiven)}, lost ${losses.toLocaleString()}${formatSkunks(skunksTaken)}`;
  return createElement(
    "div",
    { class: "metric" },
    createElement(
      "p",
      null,
      createElement("b", null, createElement("bdi", null, name)),
      createElement("span", null, summary),
    ),
    createBarChart(
      [0, games],
      { from: 0, to: wins, className: "gain" },
      { from: 0, to: skunksGiven, className: "gain skunk" },
      { from: wins, to: games, className: "loss" },
      { from: games - skunksTaken, to: games, className: "loss skunk" },
    ),
  );
}

/** @param {Statistics} statistics */
export function renderResults({ levels, friends }) {
  const computerResults = levels.map((level) => ({
    ...level,
    name: level.name[0].toUpperCase() + level.name.slice(1),
  }));
  const [topFriends, otherFriends] = [friends.slice(0, 5), friends.slice(5)];
  return [
    createLegend({ gain: "Won", loss: "Lost", "neutral skunk": "By a skunk" }),
    ...(computerResults.length
      ? [createElement("h3", null, "Against the computer"), ...computerResults.map(createOpponentRow)]
      : []),
    ...(topFriends.length
      ? [createElement("h3", null, "Against friends"), ...topFriends.map(createOpponentRow)]
      : []),
    otherFriends.length > 0 &&
      createElement(
        "details",
        { class: "stack tight" },
        createElement("summary", null, `${otherFriends.length} more`),
        otherFriends.map(createOpponentRow),
      ),
  ];
}

/** @param {Finished} game */
function createOpponentNames(game) {
  return createElement("bdi", null, game.opponents.join(" and "));
}

/** @param {Statistics} statistics */
export function renderBestHand({ best }) {
  if (!best) return [createElement("p", { class: "empty" }, "None of your hands has been counted yet.")];
  const contextText = `in the ${best.crib ? "crib" : "hand"}, against `;
  return [
    createElement("div", { class: "hand-display" }, createHandWithStarter(best.cards, best.starter)),
    createElement(
      "p",
      { class: "centred" },
      createElement("b", { class: "headline-value" }, formatCount(best.points, "point")),
      contextText,
      createOpponentNames(best),
      `, on ${formatDate(best.finished)}. `,
    ),
    createElement(
      "p",
      { class: "centred" },
      createElement("a", { class: "button", href: `/games/${best.game}/review` }, "Review that game"),
    ),
  ];
}

/** @param {number[]} scores joined by an en dash and U+2060, which prevents a line break */
function formatScores(scores) {
  return scores.join("–\u2060");
}

/** @param {Statistics} statistics */
export function renderRecentGames({ recent }) {
  const rows = recent.map((game) => {
    const skunkSuffix = ["", ", a skunk", ", a double skunk"][game.skunk];
    const result = `${game.won ? "Won" : "Lost"} ${formatScores(game.scores)}${skunkSuffix}`;
    const { resigned, start } = game;
    const notes = [
      resigned && [createElement("bdi", null, resigned.you ? "You" : resigned.name), " resigned"],
      start.some(Boolean) && `Started at ${formatScores(start)}`,
    ];
    return [
      createElement(
        "span",
        null,
        createElement("a", { href: `/games/${game.game}/review` }, result),
        notes.map((note) => note && createElement("small", { class: "muted" }, note)),
      ),
      createElement(
        "span",
        null,
        createOpponentNames(game),
        createElement("small", { class: "muted" }, formatDate(game.finished)),
      ),
      game.error_rate?.toFixed(1) ?? createElement("small", { class: "muted" }, "No moves"),
    ];
  });
  return [createTable(["Review", "Against", "Error rate"], rows, 2)];
}
