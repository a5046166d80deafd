/** Forms for sign-up, sign-in, sign-out, recovery and the account page. Each page has only some of them. */

import "./secret-fields.js";
import { sendRequest } from "../lib/api.js";
import { getById, getDialog } from "../lib/dom.js";
import { findNearest, navigateTo, onPress, onSubmit } from "./forms.js";
import { requestAccount, requestIdempotently } from "./idempotency.js";
import { createRecoveryCodePanel } from "./one-time-secret.js";
import { renderGrantList } from "./seat-grants.js";

/** @param {{username: string, recovery_code: string}} player */
function showRecoveryCode(player) {
  getById("form-step").remove();
  // The header's account link is stale: it reads "Sign in".
  document.querySelector(".account-link")?.remove();
  getById("recovery-code").append(createRecoveryCodePanel(player));
  getById("recovery-code-step").hidden = false;
  getById("recovery-code-step").querySelector("h1")?.focus();
}

/**
 * Submits the sign-up or recovery form's `fields` to `path`.
 * @param {string} path
 * @param {Record<string, string>} fields
 */
async function submitAccountForm(path, { adopt_guest_games: answer, ...credentials }) {
  showRecoveryCode(await requestAccount(path, credentials, answer ? answer === "true" : undefined));
}

onSubmit(getById("sign-up"), (fields) => submitAccountForm("/api/players", fields));
onSubmit(getById("recover"), (fields) => submitAccountForm("/api/recovery", fields));

/** Shows who else can use this player's seats, on a page whose form would revoke their access. */
async function refreshGrants() {
  const section = document.getElementById("access");
  if (!section) return;
  // The form stays usable without the list.
  const access = await sendRequest("GET", "/api/me/access").catch(() => null);
  if (!access) return;
  section.hidden = !access.link && !access.grants.length;
  // Within a sign-in form the seats are the guest's, who may be someone else.
  const accessPath = section.closest("form") ? null : "/api/me/access";
  getById("grant-list").replaceChildren(renderGrantList(access, accessPath, refreshGrants));
  document.getElementById("granted-seats")?.toggleAttribute("hidden", !access.granted_game_count);
}

refreshGrants();

onSubmit(getById("sign-in"), async (fields) => {
  await sendRequest("POST", "/api/session", {
    ...fields,
    adopt_guest_games: fields.adopt_guest_games === "true",
  });
  await navigateTo(getById("sign-in").dataset.nextPath ?? "/");
});

onSubmit(getById("change-secret"), async (fields) => {
  const form = /** @type {HTMLFormElement} */ (getById("change-secret"));
  const statusElement = findNearest(form, "[role=status]");
  statusElement.textContent = "";
  await requestIdempotently("/api/me/secret", fields);
  for (const name in fields) form[name].value = "";
  statusElement.textContent = "Changed. Your other devices are signed out.";
  await refreshGrants();
});

onSubmit(getById("replace-code"), async (fields) => {
  const form = /** @type {HTMLFormElement} */ (getById("replace-code"));
  const codePanel = createRecoveryCodePanel(await sendRequest("POST", "/api/me/recovery-code", fields));
  form.reset();
  getById("new-code").replaceChildren(codePanel);
  codePanel.focus();
});

onSubmit(getById("delete"), async (fields) => {
  await sendRequest("DELETE", "/api/me", fields);
  await navigateTo("/goodbye");
});

onPress("sign-out", async () => {
  await sendRequest("DELETE", "/api/session");
  await navigateTo("/");
});

onPress("open-delete-dialog", () => getDialog("delete-dialog").showModal());
onPress("close-delete-dialog", () => getDialog("delete-dialog").close());
