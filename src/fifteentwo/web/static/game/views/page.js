/** Renders everything that a cut, a discard or a play needs: the scores, the cards, the calls and the buttons. */

import { createPegIcon } from "../../lib/board.js";
import { createCardChip } from "../../lib/cards.js";
import { createElement, getById, setText } from "../../lib/dom.js";
import { createMarkedText } from "../../lib/name-marks.js";
import { DELETED_NAME, formatName, getSideOrder, getSideSeats, toSentenceCase } from "../names.js";
import { getActionBar, getNote, getSecondaryButton } from "../state/action-bar.js";
import { getActiveSeats, getScene, getTable } from "../state/selectors.js";
import {
  createEventText,
  createPointsBadge,
  createPresenceBadge,
  renderBoard,
  renderChildren,
  renderList,
} from "./components.js";
import { renderPlayArea } from "./play-area.js";

/** @import { GameEvent, View } from "../../lib/types.js" */
/** @import { GameState, Table } from "../types.js" */

/** @param {GameState} state */
export function renderPage(state) {
  const [root, scene, table] = [getById("table"), getScene(state), getTable(state)];
  root.dataset.scene = scene;
  root.classList.toggle("discarding", scene === "deal" && !getNote(state));
  root.classList.toggle("before-lead", scene === "play" && !table.pile.length && !table.previousPiles.length);
  document.documentElement.classList.toggle("four-colour", state.preferences.fourColour);
  renderScores(state, table);
  renderBoard(getById("board"), state.view.options, { ...table, isAnimated: true });
  renderPlayArea(state);
  renderCalls(state, table);
  renderActionBar(state);
}

/**
 * @param {GameState} state
 * @param {Table} table
 */
function renderScores(state, { scores, dealer, result }) {
  const { view } = state;
  const { match } = view;
  const sides = getSideOrder(view);
  const panels = renderList(getById("scores"), sides.map(String), (side) =>
    createElement("li", { class: `score-panel side-${side}` }),
  );
  for (const [index, side] of sides.entries()) {
    const [panel, score, seats] = [panels[index], scores[side], getSideSeats(view, side)];
    const name = seats.map((seat) => formatName(view, seat)).join(" & ");
    const title = seats.map((seat) => view.seats[seat].name).join(" & ");
    const winCount = match && (result ? match.score : match.before)[side];
    const isDealer = seats.includes(dealer ?? -1);
    /* With more seats, each one's presence is displayed beside its cards. */
    const opponent = view.seats.length === 2 && side !== view.side ? view.seats[seats[0]] : null;
    const previousScore = Number(panel.querySelector(".score")?.textContent ?? score);
    panel.classList.toggle("compact", seats.length > 1 || match !== null);
    panel.classList.toggle(
      "active",
      getActiveSeats(state).some((seat) => seats.includes(seat)),
    );
    renderChildren(panel, [name, score, winCount, isDealer, opponent], () => [
      createElement(
        "div",
        {},
        createPegIcon(side),
        createElement(
          "span",
          { class: name === DELETED_NAME ? "name deleted" : "name", title, dir: "auto" },
          createMarkedText(name),
        ),
        createElement("b", { class: previousScore < score ? "score increased" : "score" }, score),
        createElement(
          "span",
          { class: "tags" },
          match && createElement("span", { class: "tag-won" }, `won ${winCount}`),
          isDealer && createElement("span", { class: "tag-dealer" }, "dealer"),
          opponent?.level &&
            !isDealer &&
            !match &&
            createElement("span", { class: "tag-computer" }, "computer"),
          opponent && createPresenceBadge(opponent, match !== null),
        ),
      ),
    ]);
  }
}

/**
 * Renders the last call, preceded by any score that it replaced too soon to be read.
 * @param {GameState} state
 * @param {Table} table
 */
function renderCalls({ view, playback }, { lastCall, result }) {
  const recentEvents = result ? [] : playback.recentScores.map(({ event }) => event);
  const events = [...new Set(recentEvents.concat(lastCall ?? []))];
  const keys = events.map(({ n }) => `call-${n}`);
  const calls = renderList(getById("call"), keys, (_, index) =>
    createElement("span", {}, createCall(view, events[index])),
  );
  for (const [index, call] of calls.entries()) call.classList.toggle("previous", events[index] !== lastCall);
}

/**
 * @param {View} view
 * @param {GameEvent} event
 */
function createCall(view, event) {
  if (!event.call) return createEventText(event);
  const name = createElement("bdi", { class: "name" }, createMarkedText(formatName(view, event.seat)));
  return [name, " ", createElement("q", {}, toSentenceCase(event.call)), " ", createPointsBadge(view, event)];
}

/** @param {GameState} state */
function renderActionBar(state) {
  const { mode, prompt = "", label, action } = getActionBar(state);
  const secondary = getSecondaryButton(state);
  getById("table").dataset.state = mode;
  setText(getById("prompt"), prompt);
  /* `disabled` would drop the keyboard focus. */
  getById("main-button").setAttribute("aria-disabled", `${!action}`);
  renderChildren(getById("main-button"), label, () => [
    createElement(
      "span",
      {},
      [label].flat().map((part) => (typeof part === "string" ? part : createCardChip(part.card))),
    ),
  ]);
  getById("secondary-button").hidden = !secondary;
  getById("secondary-button").setAttribute("aria-disabled", `${!secondary?.action}`);
  setText(getById("secondary-button"), secondary?.label ?? "");
}
