/** The new-game form: shows the fields that apply, and creates the game. */

import { sendRequest } from "../lib/api.js";
import { getById } from "../lib/dom.js";
import { sessionStore } from "../lib/storage.js";
import { navigateTo, onSubmit } from "./forms.js";

/** The labels of the other seats, and of the sides. */
const LABELS_BY_PLAYER_COUNT = {
  2: { seats: ["Your opponent"], sides: ["You", "Your opponent"] },
  3: { seats: ["On your left", "On your right"], sides: ["You", "On your left", "On your right"] },
  4: {
    seats: ["Opponent on your left", "Your partner", "Opponent on your right"],
    sides: ["Your side", "Their side"],
  },
};

const form = /** @type {HTMLFormElement} */ (getById("new-game"));

/**
 * Labels the first `labels.length` fields that match `selector`, and hides and disables the rest.
 * @param {string} selector
 * @param {string[]} labels
 */
function showFields(selector, labels) {
  form.querySelectorAll(selector).forEach((field, index) => {
    field.toggleAttribute("hidden", index >= labels.length);
    field.lastElementChild?.toggleAttribute("disabled", index >= labels.length);
    field.firstElementChild?.replaceChildren(labels[index] ?? "");
  });
}

/** Returns the body for `POST /api/games`. */
function buildRequestBody() {
  const fields = new FormData(form);
  const games = Number(fields.get("games"));
  return {
    opponents: fields.getAll("opponent"),
    muggins: fields.has("muggins"),
    hints: fields.has("hints"),
    target: Number(fields.get("target")),
    start: fields.getAll("start").map(Number),
    match: games > 1 ? { games, skunks: fields.has("skunks") } : undefined,
  };
}

const isInvitation = () => buildRequestBody().opponents.includes("friend");
const isSignUpRequired = () => isInvitation() && !("signedIn" in form.dataset);

function renderForm() {
  const { seats: seatLabels, sides: sideLabels } =
    LABELS_BY_PLAYER_COUNT[/** @type {2 | 3 | 4} */ (form.seats.value)];
  showFields("[data-seat]", seatLabels);
  showFields("[data-side]", sideLabels);
  const { target, match } = buildRequestBody();
  for (const input of form.start) input.max = target - 1;
  getById("skunks").hidden = !match;
  getById("sign-up-first").hidden = !isSignUpRequired();
  getById("submit-button").textContent = isSignUpRequired()
    ? "Sign up and invite"
    : isInvitation()
      ? "Make the invitation"
      : `Start the ${match ? "match" : "game"}`;
}

const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select")]);

// Restore the values that were saved before the redirect to sign-up.
/** @type {{value: string, checked: boolean}[] | null} */
const storedValues = sessionStore.getJson(
  "choices",
  (values) => values.length === controls.length && values.every(Boolean),
);
if (location.pathname === "/new") {
  storedValues?.forEach(({ value, checked }, index) => {
    Object.assign(controls[index], { value, checked });
  });
}

onSubmit(form, async () => {
  if (isSignUpRequired()) {
    sessionStore.setJson(
      "choices",
      controls.map(({ value, checked }) => ({ value, checked })),
    );
    await navigateTo("/sign-up?next=/new");
  } else {
    const { id } = await sendRequest("POST", "/api/games", buildRequestBody());
    sessionStore.removeKey("choices");
    await navigateTo(`/games/${id}`);
  }
});

form.addEventListener("change", renderForm);
// After back navigation, browsers restore form values without firing `change`.
addEventListener("pageshow", renderForm);
// The browser cannot focus an invalid field inside a closed <details>.
form.addEventListener("invalid", () => form.querySelector("details")?.setAttribute("open", ""), true);
renderForm();
