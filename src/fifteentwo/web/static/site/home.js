/** The home page: starts a game against the computer, and refreshes the game list periodically. */

import "./decorative-cards.js";
import { sendRequest } from "../lib/api.js";
import { createElement, getById } from "../lib/dom.js";
import { localStore, sessionStore } from "../lib/storage.js";
import { navigateTo, onPress, onSubmit } from "./forms.js";
import { refreshLiveElements } from "./refresh.js";

const REFRESH_INTERVAL_MS = 30000;

const iconLink = getById("icon");
const defaultTab = { title: document.title, iconUrl: iconLink.getAttribute("href") ?? "" };
const mugginsSwitch = /** @type {HTMLInputElement} */ (document.querySelector("[name=muggins]"));

mugginsSwitch.checked = localStore.getText("muggins") === "true";
mugginsSwitch.addEventListener("change", () => localStore.setText("muggins", `${mugginsSwitch.checked}`));

onSubmit(getById("quick-start"), async (_, { dataset: { level } }) => {
  const { id } = await sendRequest("POST", "/api/games", {
    opponents: [level],
    muggins: mugginsSwitch.checked,
  });
  await navigateTo(`/games/${id}`);
});

onPress("archive", async ({ dataset: { game: gameId } }) => {
  await sendRequest("POST", `/api/games/${gameId}/put-away`);
  await refreshPage();
  showArchiveNotice(gameId);
});

/** @param {string | undefined} gameId */
function showArchiveNotice(gameId) {
  const statusElement = getById("archive-status");
  statusElement.replaceChildren(
    "Put away, with no result. It comes back if anyone moves in it. ",
    createElement("a", { href: `/games/${gameId}` }, "Open it again"),
  );
  statusElement.focus();
}

/**
 * Sets the title and favicon. Only games with friends count, since against the computer it is always the
 * player's turn.
 */
function updateTabIndicator() {
  const hasFriendTurn = getById("games").dataset.friendTurnCount !== "0";
  document.title = hasFriendTurn ? `Your turn · ${defaultTab.title}` : defaultTab.title;
  iconLink.setAttribute("href", hasFriendTurn ? (iconLink.dataset.turnIcon ?? "") : defaultTab.iconUrl);
}

async function refreshPage() {
  await refreshLiveElements();
  updateTabIndicator();
}

const archivedGameId = sessionStore.getText("put-away");
sessionStore.removeKey("put-away");
if (archivedGameId) showArchiveNotice(archivedGameId);

updateTabIndicator();
setInterval(() => getById("games").childElementCount && refreshPage(), REFRESH_INTERVAL_MS);
document.addEventListener("visibilitychange", () => document.hidden || refreshPage());
