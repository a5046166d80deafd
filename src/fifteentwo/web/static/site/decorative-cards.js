/** Renders the cards listed in each `data-cards="5H JS --"` attribute, where "--" is a face-down card. */

import { createCardElement } from "../lib/cards.js";

for (const container of document.querySelectorAll("[data-cards]")) {
  const codes = (container.getAttribute("data-cards") ?? "").split(" ");
  container.append(
    ...codes.map((code, index) => {
      const card = createCardElement(code === "--" ? null : code, "span");
      card.style.setProperty("--offset-from-centre", `${index - (codes.length - 1) / 2}`);
      return card;
    }),
  );
}
