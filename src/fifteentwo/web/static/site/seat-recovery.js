/** Seat recovery options for a guest: a PIN, a private link, or a transfer to another browser. */

import { sendRequest } from "../lib/api.js";
import { createElement } from "../lib/dom.js";
import { createActionButton, navigateTo, onSubmit } from "./forms.js";
import { requestAccount } from "./idempotency.js";
import { createCopyPanel, createRecoveryCodePanel } from "./one-time-secret.js";
import { renderGrantList } from "./seat-grants.js";

/** @import { Access } from "./seat-grants.js" */

const LINK_HELP_TEXT =
  "This link opens your seat in this game, in any browser. " +
  "Keep it in a note or a message to yourself: whoever has it can play as you, until you cancel it here.";
const TRANSFER_HELP_TEXT =
  "Open this link in the browser that you want to play in, within a day. It works once, and makes that " +
  "browser the owner of your seat. This one can still play, until the new owner removes it.";

/**
 * Creates the body of a dialog. The caller supplies the heading and the close button.
 * @param {string} gameId
 * @param {string} [name] the guest's display name, used as the default username
 */
export function createSeatRecoveryPanel(gameId, name = "") {
  const panel = createElement("div", { class: "seat-recovery" });
  const alertElement = createElement("p", { class: "error", role: "alert" });
  const accessPath = `/api/games/${gameId}/access`;
  const accessPanel = createElement("div", { class: "seat-recovery", hidden: true });
  const pinButton = createActionButton("Choose a PIN", showPinForm);
  const linkButtons = [
    createActionButton("Get a private link", () => createLink(false)),
    createActionButton("Move to another browser", () => createLink(true)),
  ];
  /** @type {string[]} */
  let visibleGrantIds = [];

  /** @param {...HTMLElement} children */
  function showContent(...children) {
    alertElement.textContent = "";
    panel.replaceChildren(...children, alertElement);
    /** @type {HTMLElement | null} */ (panel.querySelector("input:invalid, .copy-panel"))?.focus();
  }

  function showOptions() {
    const introduction = "This browser will remember you. To play from another as well, choose one:";
    showContent(createElement("p", null, introduction), pinButton, ...linkButtons, accessPanel);
  }

  /** Fetches and renders the seat's grants. `hasNewGrants` is whether any was not already visible. */
  async function refreshAccess() {
    /** @type {Access} */
    const access = await sendRequest("GET", accessPath);
    const hasNewGrants = access.grants.some(({ id }) => !visibleGrantIds.includes(id));
    visibleGrantIds = access.grants.map(({ id }) => id);
    const isGrantee = access.owner === false;
    for (const button of linkButtons) button.hidden = isGrantee;
    accessPanel.hidden = !isGrantee && !access.link && !access.grants.length;
    accessPanel.replaceChildren(
      ...(isGrantee
        ? [
            createElement(
              "p",
              null,
              "You came by a private link. Even with a PIN here, the browser that made the link owns this seat: it can still play, and can remove you. To own the seat here, choose “Move to another browser” there.",
            ),
          ]
        : [
            createElement("p", null, "These can use your seat now. A PIN or a new link ends their access."),
            renderGrantList(access, accessPath, refreshAccess),
          ]),
    );
    return { access, hasNewGrants };
  }

  /** @param {boolean} transfer */
  async function createLink(transfer) {
    if ((await refreshAccess()).hasNewGrants) {
      alertElement.textContent =
        "Someone has followed your link, and would lose the seat. Press again to go on.";
      return;
    }
    const { url } = await sendRequest("POST", `/api/games/${gameId}/seat-link`, { transfer });
    showContent(
      createCopyPanel(
        url,
        transfer ? TRANSFER_HELP_TEXT : LINK_HELP_TEXT,
        createActionButton("Other choices", showOptions),
      ),
    );
  }

  async function showPinForm() {
    // The guest's other games may be someone else's, and the sign-up page asks before moving them.
    if ((await refreshAccess()).access.other_game_count) await navigateTo(`/sign-up?next=/games/${gameId}`);
    const form = createPinForm(
      name.replace(/ \(guest\)$/, ""),
      createActionButton("Other choices", showOptions),
    );
    onSubmit(form, async (fields) => {
      const player = await requestAccount("/api/players", fields, true);
      showContent(
        createElement("p", null, `Done. Sign in as “${player.username}” on any device.`),
        createRecoveryCodePanel(player),
      );
    });
    const signInLink = createElement("a", { href: `/sign-in?next=/games/${gameId}` }, "Sign in");
    showContent(
      accessPanel,
      form,
      createElement("p", null, "Have a username already? ", signInLink, ", and bring this game with you."),
    );
  }

  // Each time the options come into view. Errors are ignored: each option repeats the request and reports its own.
  new ResizeObserver(([{ contentRect }]) => contentRect.width && refreshAccess().catch(() => {})).observe(
    pinButton,
  );
  showOptions();
  return panel;
}

/**
 * @param {string} name
 * @param {HTMLElement} backButton
 */
function createPinForm(name, backButton) {
  const inputAttributes = { required: true, autocapitalize: "none", spellcheck: "false" };
  const usernameInput = createElement("input", {
    ...inputAttributes,
    name: "username",
    value: name,
    autocomplete: "username",
  });
  const pinInput = createElement("input", {
    ...inputAttributes,
    name: "secret",
    inputmode: "numeric",
    autocomplete: "new-password",
  });
  // Type "text" while editing, so that typos are visible; "password" on submit, so that a password manager
  // saves it.
  pinInput.addEventListener("focus", () => pinInput.setAttribute("type", "text"));
  return createElement(
    "form",
    { onsubmit: () => pinInput.setAttribute("type", "password") },
    createElement("label", { class: "field" }, "Username", usernameInput),
    createElement(
      "label",
      { class: "field" },
      "PIN ",
      createElement("small", null, "Six digits or more."),
      pinInput,
    ),
    createElement("p", { class: "error", role: "alert" }),
    createElement(
      "div",
      { class: "copy-panel-actions" },
      createElement("button", { class: "button primary" }, "Save my PIN"),
      backButton,
    ),
  );
}
