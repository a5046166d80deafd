/** Announces the game: to screen readers, by speech and with sound effects. */

import { expandCardSymbols, getCardName } from "../../lib/cards.js";
import { createElement, getById } from "../../lib/dom.js";
import { formatBySide, formatPossessive, hasOtherHumans, toSentenceCase } from "../names.js";
import { getActionBar, getNote } from "../state/action-bar.js";
import { isFastMode } from "../state/playback.js";
import { getDueMove, getSelectedCards, getTable, getTurn, isPracticeClaimDue } from "../state/selectors.js";
import { substituteCards } from "../views/components.js";
import { createAudio } from "./audio.js";

/** @import { GameEvent } from "../../lib/types.js" */
/** @import { EffectHandlers, GameState, GameStore, Table } from "../types.js" */

const MAX_ANNOUNCEMENTS = 16;
const CARD_SOUND_EVENTS = ["deal", "discard", "starter", "play"];

/**
 * Returns the handlers of the announcement effects, and `announceChanges`, which announces a new prompt, note or
 * selection.
 * @param {GameStore} store
 */
export function createAnnouncer({ getState }) {
  const { playSound, speakText } = createAudio(() => getState().preferences);
  let previous = { prompt: "", note: "", selection: "", turn: -1 };

  /** @type {EffectHandlers} */
  const handlers = {
    announceStatus: () => announceText(describeStatus(getState())),
    announceCount({ event }) {
      if (event.claim === null && !isFastMode(getState().preferences)) announceText(`${event.title}.`);
    },
    announceLine({ line }) {
      speakText(line.call);
      playSound("peg");
    },
    announceEvent({ event }) {
      const { view } = getState();
      const { type, notes = [], call, points } = event;
      const scores = points && type !== "play" ? `${formatBySide(view, event.scores)}.` : "";
      announceText([describeEvent(event), ...notes.map(expandCardSymbols), scores].join(" "));
      if (type !== "show" || !event.total) speakText(type === "over" ? event.title : call);
      if (type === "over") playSound(event.winner === view.side ? "win" : "loss");
      else if (points && type !== "show") playSound("peg");
      else if (CARD_SOUND_EVENTS.includes(type)) playSound("card");
    },
  };

  /** @param {GameState} state */
  function announceChanges(state) {
    const [current, table] = [getAnnounceable(state), getTable(state)];
    const { prompt, note, selection, turn } = current;
    const isNewTurn = turn !== previous.turn;
    if (note && note !== previous.note) announceText(note);
    if (isNewTurn && isPracticeClaimDue(state)) announceText(describeShow(table));
    if (prompt && (prompt !== previous.prompt || isNewTurn)) {
      const isPlayPrompt = getDueMove(state) === "play" && !state.selection.error;
      announceText(isPlayPrompt ? `${prompt}. ${describeHand(table)}` : prompt);
    }
    /* A screen reader announces the state of a focused card by itself. */
    const isHandFocused = document.activeElement?.closest("#hand");
    if (selection && selection !== previous.selection && !isHandFocused)
      announceText(`Lifted: ${selection}.`);
    if (turn > previous.turn && hasOtherHumans(state.view)) playSound("turn");
    previous = current;
  }

  return { handlers, announceChanges };
}

/**
 * Returns the values of `state` that are announced when they change.
 * @param {GameState} state
 */
function getAnnounceable(state) {
  const { mode, prompt = "", label } = getActionBar(state);
  const [dueMove, note] = [getDueMove(state), getNote(state)];
  /* The computer's turns are too brief to announce. */
  const shouldAnnouncePrompt =
    dueMove || mode === "over" || (mode === "waiting" && hasOtherHumans(state.view));
  return {
    prompt: mode === "paused" ? `Ready. ${label}` : shouldAnnouncePrompt ? prompt : "",
    note: note ? `${note.title} ${expandCardSymbols(note.text)}` : "",
    selection: getSelectedCards(state).map(getCardName).join(" and "),
    turn: dueMove ? (getTurn(state) ?? 0) : -1,
  };
}

/**
 * Returns the text of `event` with its cards named, and commas between adjacent cards.
 * @param {GameEvent} event
 */
function describeEvent(event) {
  return substituteCards(event, getCardName)
    .map((part) => (part === " " ? ", " : part))
    .join("");
}

/** @param {string[]} cards */
function describeCards(cards) {
  return cards.map(getCardName).join(", ");
}

/** @param {Table} table */
function describeHand({ hand }) {
  return hand.length ? `You hold ${describeCards(hand)}.` : "";
}

/** @param {Table} table */
function describeShow({ currentShow: show }) {
  return show ? `${show.title}: ${describeCards(show.cards)}, with the ${getCardName(show.starter)}.` : "";
}

/**
 * Describes everything that is visible on the table.
 * @param {GameState} state
 */
function describeStatus(state) {
  const table = getTable(state);
  const { scores, dealer, starter, pile, count, currentShow } = table;
  const pileText = pile.length ? `: ${describeCards(pile.map(({ card }) => card))}` : "";
  return [
    `${formatBySide(state.view, scores)}.`,
    dealer !== null && `${toSentenceCase(formatPossessive(state.view, dealer))} crib.`,
    starter &&
      !currentShow &&
      `The starter is the ${getCardName(starter)}. The count is ${count}${pileText}.`,
    describeShow(table),
    describeHand(table),
    getActionBar(state).prompt,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {string} text */
function announceText(text) {
  const log = getById("announcer");
  log.append(createElement("p", {}, text.trim()));
  if (log.children.length > MAX_ANNOUNCEMENTS) log.children[0].remove();
}
