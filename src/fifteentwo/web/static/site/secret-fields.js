/** The options under a PIN or password field: reveal the text, and use a numeric keypad (persisted). */

import { localStore } from "../lib/storage.js";

for (const field of document.querySelectorAll(".secret")) {
  const [secretInput, revealCheckbox, keypadCheckbox] = field.querySelectorAll("input");
  const updateInput = () => {
    secretInput.type = revealCheckbox.checked ? "text" : "password";
    secretInput.inputMode = keypadCheckbox.checked ? "numeric" : "text";
  };
  keypadCheckbox.checked = localStore.getText("keypad") === "true";
  revealCheckbox.addEventListener("change", updateInput);
  keypadCheckbox.addEventListener("change", () => {
    localStore.setText("keypad", `${keypadCheckbox.checked}`);
    updateInput();
    secretInput.focus();
  });
  // A password manager offers to save only an input of type "password".
  secretInput.form?.addEventListener("submit", () => {
    revealCheckbox.checked = false;
    updateInput();
  });
  updateInput();
}
