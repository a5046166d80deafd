/** Creates and revokes the unlisted link to a finished game. */

import { sendRequest } from "../lib/api.js";
import { createElement, getById } from "../lib/dom.js";
import { onPress } from "../site/forms.js";
import { createCopyPanel } from "../site/one-time-secret.js";

const DESCRIPTION =
  "Anyone with this link can see the review and the players’ names, but not the table talk.";

/**
 * @param {string} apiPath the prefix of this game's routes
 * @param {string} [url] the link, if the game is already shared
 */
export function enableSharing(apiPath, url) {
  onPress("share", async () => renderShareLink((await sendRequest("POST", `${apiPath}/share`)).url).focus());
  onPress("stop-sharing", async () => {
    await sendRequest("DELETE", `${apiPath}/share`);
    renderShareLink().focus();
  });
  renderShareLink(url);
}

/**
 * Renders `url`, or else the share button, and returns whichever is displayed.
 * @param {string} [url]
 */
function renderShareLink(url) {
  const stopButton = createElement(
    "button",
    { class: "button", type: "button", "data-action": "stop-sharing" },
    "Stop sharing",
  );
  const panel = url ? createCopyPanel(url, DESCRIPTION, stopButton) : null;
  getById("shared").replaceChildren(panel ?? "");
  getById("share").hidden = panel !== null;
  return panel ?? getById("share");
}
