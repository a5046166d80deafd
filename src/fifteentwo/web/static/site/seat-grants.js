/** The list of who else can use a player's seats, with the buttons that revoke their access. */

import { sendRequest } from "../lib/api.js";
import { createElement } from "../lib/dom.js";
import { createActionButton } from "./forms.js";

/**
 * @typedef {{id: string, name: string | null, guest: boolean, granted_at: number | null}} Grant
 * @typedef {{link: boolean, grants: Grant[], owner?: boolean, other_game_count?: number}} Access
 */

/** @param {Grant} grant */
function describeGrant({ name, guest, granted_at: grantedAt }) {
  const grantee = guest ? "Another browser" : createElement("bdi", null, name);
  if (grantedAt === null) return [grantee, " that followed your link"];
  const time = new Date(grantedAt * 1000).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return [grantee, `, since ${time}`];
}

/**
 * @param {Access} access
 * @param {string | null} accessPath a DELETE there revokes everything in `access`. With null there are no buttons
 * @param {() => unknown} onRevoked
 */
export function renderGrantList({ link, grants }, accessPath, onRevoked) {
  /**
   * @param {string} label
   * @param {string} subpath
   */
  function createRevokeButton(label, subpath) {
    if (!accessPath) return null;
    return createActionButton(label, async () => {
      await sendRequest("DELETE", accessPath + subpath);
      await onRevoked();
    });
  }

  const items = grants.map((grant) =>
    createElement(
      "li",
      null,
      createElement("span", null, describeGrant(grant)),
      createRevokeButton("Remove", `/${grant.id}`),
    ),
  );
  if (link) {
    const button = createRevokeButton(grants.length ? "Cancel all" : "Cancel it", "");
    items.push(
      createElement("li", null, createElement("span", null, "Anyone who has your private link"), button),
    );
  }
  return createElement(
    "div",
    null,
    createElement("ul", { class: "grants" }, items),
    createElement("p", { class: "error", role: "alert" }),
  );
}
