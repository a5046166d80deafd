/** The statistics page. */

import { sendRequest } from "../lib/api.js";
import { getById } from "../lib/dom.js";
import { showLoadError } from "../site/forms.js";
import { createHandWithStarter, formatCount } from "./components.js";
import { renderLuck } from "./luck.js";
import { renderBestHand, renderRecentGames, renderResults, renderTotals } from "./results.js";
import { renderAverages, renderErrorRate } from "./skill.js";

/** @import { Statistics } from "./types.js" */

/** Keyed by the id of the element that each fills. */
const PANEL_RENDERERS = {
  totals: renderTotals,
  results: renderResults,
  best: renderBestHand,
  averages: renderAverages,
  errors: renderErrorRate,
  cards: renderLuck,
  recent: renderRecentGames,
};

const POLL_INTERVAL_MS = 3000;

/** @param {Statistics} statistics */
function renderStatistics(statistics) {
  const { results, pending, damaged, unwatched } = statistics;
  getById("pending").textContent = pending ? `Still going over ${formatCount(pending, "game")}…` : "";
  getById("unwatched").hidden = !unwatched;
  getById("unwatched-count").textContent =
    `Not yet counted: ${formatCount(unwatched, "game")} whose end you have not seen.`;
  getById("damaged").hidden = !damaged;
  getById("damaged").textContent = `Left out: ${formatCount(damaged, "game")} that the server cannot read.`;
  getById("empty-state").hidden = results.games + pending + damaged + unwatched > 0;
  getById("statistics").hidden = !results.games;
  for (const [id, renderPanel] of results.games ? Object.entries(PANEL_RENDERERS) : []) {
    getById(id).replaceChildren(...renderPanel(statistics).filter((child) => child !== false));
  }
}

async function loadStatistics() {
  try {
    const statistics = await sendRequest("GET", "/api/me/statistics?skip_unwatched=true");
    renderStatistics(statistics);
    if (statistics.pending) setTimeout(loadStatistics, POLL_INTERVAL_MS);
  } catch (error) {
    getById("pending").textContent = "";
    showLoadError(error);
  }
}

getById("example-hand").append(...createHandWithStarter(["5C", "5D", "5H", "JS"], "5S"));
loadStatistics();
