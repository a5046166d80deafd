/** The guide page: renders the examples, which the server has scored, and starts the guided game. */

import { sendRequest } from "../lib/api.js";
import { Board } from "../lib/board.js";
import { createCardChip, createCardElement, insertCardChips } from "../lib/cards.js";
import { CountPanel } from "../lib/count-panel.js";
import { createElement, getById } from "../lib/dom.js";
import { navigateTo, onPress } from "../site/forms.js";
import { createCardSlots, createLabelledRow, createPile, createScoreLabels } from "./components.js";

const { target = "", skunkLines = "" } = getById("board-demo").dataset;
const boardOptions = { target: Number(target), sides: 2, skunkLines: JSON.parse(skunkLines) };

/**
 * @param {string} name the attribute's name without `data-`
 * @param {(element: HTMLElement, value: string) => void} render
 */
function renderByDataAttribute(name, render) {
  for (const element of document.querySelectorAll(`[data-${name}]`)) {
    render(/** @type {HTMLElement} */ (element), element.getAttribute(`data-${name}`) ?? "");
  }
}

renderByDataAttribute("card-row", (row, codes) => {
  const cards = codes.split(" ").map((code) => {
    const card = createCardElement(code === "--" ? null : code);
    if (row.dataset.selected?.includes(code)) {
      card.classList.add("selected");
      card.setAttribute("aria-label", `${card.getAttribute("aria-label")}, to lay away`);
    }
    return card;
  });
  row.append(...createCardSlots(cards));
});
renderByDataAttribute("chips", (container, codes) =>
  container.append(...codes.split(" ").filter(Boolean).map(createCardChip)),
);
renderByDataAttribute("count", (container, count) => new CountPanel(container).render(JSON.parse(count)));

onPress("start-guided-game", async () => {
  const { id } = await sendRequest("POST", "/api/games", { opponents: ["easy"] });
  await navigateTo(`/games/${id}?guided`);
});

function initPeggingDemo() {
  const steps = JSON.parse(getById("pegging-demo").dataset.steps ?? "");
  const board = new Board(getById("pegging-demo-board"), boardOptions);
  let currentIndex = 0;
  const showStep = (/** @type {number} */ stepIndex) => {
    const step = steps[stepIndex];
    board.setScores(step.scores, step.back, { animate: stepIndex === currentIndex + 1 });
    currentIndex = stepIndex;
    const handCards = step.held.map((/** @type {string} */ code) => createCardElement(code));
    getById("pegging-demo-cards").replaceChildren(
      createElement("p", { class: "info-row" }, createScoreLabels(step.scores)),
      createPile(step),
      createLabelledRow([handCards.length ? "Your hand" : "None left"], handCards),
    );
    const caption = currentIndex ? step.text : "Your opponent dealt, so you lead. Press Next.";
    const pointsTag = step.points ? createElement("b", { class: "tag gold" }, `+${step.points}`) : "";
    getById("pegging-demo-caption").replaceChildren(...insertCardChips(caption), " ", pointsTag);
    getById("pegging-demo-back").setAttribute("aria-disabled", `${currentIndex === 0}`);
    getById("pegging-demo-next").textContent = currentIndex === steps.length - 1 ? "Watch again" : "Next";
  };
  getById("pegging-demo-back").addEventListener("click", () => showStep(Math.max(currentIndex - 1, 0)));
  getById("pegging-demo-next").addEventListener("click", () => showStep((currentIndex + 1) % steps.length));
  showStep(0);
}

function initBoardDemo() {
  const board = new Board(getById("board-demo-board"), boardOptions);
  const opponent = { score: 14, previousScore: 8 };
  let score = 0;
  board.setScores([0, opponent.score], [0, opponent.previousScore]);
  getById("board-demo-caption").textContent = "Yours are the round yellow pegs. Try them.";
  for (const button of getById("board-demo").querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const previousScore = score % boardOptions.target;
      score = Math.min(previousScore + Number(button.value), boardOptions.target);
      board.setScores([score, opponent.score], [previousScore, opponent.previousScore], { animate: true });
      getById("board-demo-caption").textContent =
        score === boardOptions.target ? `${score}: you win!` : `From ${previousScore} to ${score}.`;
    });
  }
}

initPeggingDemo();
initBoardDemo();
// Rendering the examples shifted the layout after the browser scrolled to the URL fragment.
document.querySelector(":target")?.scrollIntoView();
