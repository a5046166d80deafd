/** The page of archived ("put away") games. */

import { sendRequest } from "../lib/api.js";
import { getById } from "../lib/dom.js";
import { onPress } from "./forms.js";
import { refreshLiveElements } from "./refresh.js";

onPress("unarchive", async ({ dataset: { game: gameId } }) => {
  await sendRequest("DELETE", `/api/games/${gameId}/put-away`);
  await refreshLiveElements();
  getById("status").textContent = "That game is back on your home page.";
  getById("status").focus({ preventScroll: true });
});
