/** Translates pointer, keyboard and form events into actions. */

import { getById } from "../../lib/dom.js";
import { getActionBar, getSecondaryButton } from "../state/action-bar.js";
import { getCutIndex, getDueMove, getTable, getTurn } from "../state/selectors.js";

/** @import { Action, GameState, GameStore } from "../types.js" */
/** @typedef {{key: string, x: number, y: number}} Input `key` is empty for a tap, and `x` and `y` 0 for a key */

/** The usual double-click interval of an operating system. */
const REPEAT_INTERVAL_MS = 500;
const REPEAT_DISTANCE_PX = 40;
/** @type {Record<string, number>} */
const DECK_KEY_OFFSETS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};
/** @type {Record<string, string>} */
const DIALOG_SHORTCUTS = { m: "menu", M: "menu", "?": "shortcuts" };

/** @type {Action} */
const CLOSE_DIALOG = { type: "setDialog", dialog: null };

/**
 * The actions of a click, by the selector of the control.
 * @type {Record<string, (control: HTMLElement, state: GameState, event: MouseEvent) => Action | (Action | false)[] | false | undefined>}
 */
const CLICK_ACTIONS = {
  "#main-button": (_, state) => getMainAction(state),
  "#secondary-button": (_, state) => getSecondaryButton(state)?.action,
  "#hand [data-card]": ({ dataset: { card = "" } }) => ({ type: "tapCard", card }),
  "#deck": (_, state, event) => [
    { type: "setCutDepth", depth: getCutDepth(event) },
    getDueMove(state) === "cut" && { type: "submitSelection" },
  ],
  "#keypad button": (control) => ({ type: "typeClaimKey", key: control.getAttribute("value") ?? "" }),
  "#hint-table [data-cards]": ({ dataset: { cards = "" } }) => [
    CLOSE_DIALOG,
    { type: "selectCards", cards: cards.split(" ") },
  ],
  "#note-close": () => ({ type: "dismissNote" }),
  "#recount-again": () => ({ type: "replayCount", panel: "recount" }),
  "#resign-confirm": () => ({ type: "resign" }),
  "#archive-button": () => ({ type: "archiveGame" }),
  "#seat-recovery-button": () => ({ type: "openSeatRecovery" }),
  "#quick-replies button": ({ textContent }) => ({
    type: "sendChatMessage",
    text: textContent,
    isTyped: false,
  }),
  "[data-earlier-chat]": ({ dataset: { earlierChat = "" } }) => ({
    type: "loadEarlierChat",
    gameId: earlierChat,
  }),
  "[data-recount]": ({ dataset }) => ({ type: "openRecount", eventNumber: Number(dataset.recount) }),
  "[data-opens]": ({ dataset: { opens = null } }) => ({ type: "setDialog", dialog: opens }),
  "[data-closes]": () => CLOSE_DIALOG,
  /* A click on the backdrop targets the dialog, outside its bounds. */
  "dialog:scope": (control, _, { clientX, clientY }) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return (clientX < left || clientX > right || clientY < top || clientY > bottom) && CLOSE_DIALOG;
  },
};

/** @param {GameStore} store */
export function listenForInput(store) {
  const { dispatch } = store;
  filterRepeatedInput(store);
  addEventListener("click", (event) => {
    for (const [selector, getActions] of Object.entries(CLICK_ACTIONS)) {
      const control = /** @type {Element} */ (event.target).closest(selector);
      if (!(control instanceof HTMLElement)) continue;
      for (const action of [getActions(control, store.getState(), event)].flat())
        if (action) dispatch(action);
      return;
    }
  });
  addEventListener("keydown", (event) => {
    if (isTableKey(event) && handleKey(store, event)) event.preventDefault();
  });
  getById("deck").addEventListener("pointermove", (event) =>
    dispatch({ type: "setCutDepth", depth: getCutDepth(event) }),
  );
  getById("preferences").addEventListener("change", ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    dispatch({ type: "setPreference", name, value: type === "radio" ? value : checked });
  });

  const chatInput = /** @type {HTMLInputElement} */ (getById("chat-input"));
  chatInput.onfocus = chatInput.onblur = ({ type }) =>
    dispatch({ type: "updateEnvironment", changes: { isChatFocused: type === "focus" } });
  getById("chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = chatInput.value.trim();
    if (!text) return;
    chatInput.value = "";
    dispatch({ type: "sendChatMessage", text, isTyped: true });
  });

  /* `cancel` is synchronous. `close` is not, so it may arrive after the dialog has reopened. */
  for (const element of document.querySelectorAll("dialog")) {
    element.oncancel = element.onclose = ({ type }) => {
      const isCurrent = element.id === `${store.getState().dialog}-dialog`;
      if (isCurrent && (type === "cancel" || !element.open)) dispatch(CLOSE_DIALOG);
    };
  }
}

/**
 * Returns the action of the main button. While it is disabled during playback, it skips the delay.
 * @param {GameState} state
 * @returns {Action | false}
 */
function getMainAction(state) {
  const { action, mode } = getActionBar(state);
  return action || (mode === "watching" && { type: "skipDelay" });
}

/**
 * Returns the position of the pointer along the deck, from 0 to 1.
 * @param {MouseEvent} event
 */
function getCutDepth({ clientX }) {
  const { left, width } = getById("deck").getBoundingClientRect();
  /* Only the left edge of each card is visible, except for the last. */
  const cardWidth = getById("deck").children[0].clientWidth;
  return (clientX - left - cardWidth * 0.15) / (width - cardWidth * 1.2);
}

/**
 * Returns whether a key is meant for the table, and not for a dialog, the chat or the browser.
 * @param {KeyboardEvent} event
 */
function isTableKey({ defaultPrevented, ctrlKey, metaKey, altKey }) {
  const isCaptured = document.querySelector("dialog[open]") || document.activeElement?.closest("#chat-form");
  return !(isCaptured || defaultPrevented || ctrlKey || metaKey || altKey);
}

/**
 * Returns whether the key was handled.
 * @param {GameStore} store
 * @param {KeyboardEvent} event
 */
function handleKey(store, { key, repeat }) {
  const { dispatch } = store;
  const [state, focused] = [store.getState(), document.activeElement];
  if (key === "Enter" || (key === " " && focused === document.body)) {
    /* Any other link or button keeps its own use of Enter, unless it is a card of a complete selection. */
    const isConfirming = getActionBar(state).action && focused?.matches("#hand .selected");
    if (focused?.matches("a, button:not(#main-button)") && !isConfirming) return false;
    const action = getMainAction(state);
    if (action) dispatch(action);
  } else if (key === "Escape") {
    dispatch({ type: "selectCards", cards: [] });
  } else if (focused === getById("deck") && key in DECK_KEY_OFFSETS) {
    const depth = (getCutIndex(state) + DECK_KEY_OFFSETS[key]) / (focused.children.length - 1);
    dispatch({ type: "setCutDepth", depth });
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    if (getDueMove(state) === "cut") getById("deck").focus();
    else focusAdjacentCard(DECK_KEY_OFFSETS[key]);
  } else {
    return state.preferences.shortcuts && !repeat && handleShortcut(store, key);
  }
  return true;
}

/**
 * Returns whether `key`, a letter or digit, was handled.
 * @param {GameStore} store
 * @param {string} key
 */
function handleShortcut({ dispatch, getState }, key) {
  const dueMove = getDueMove(getState());
  if (key in DIALOG_SHORTCUTS) {
    dispatch({ type: "setDialog", dialog: DIALOG_SHORTCUTS[key] });
    return true;
  }
  if (/^s$/i.test(key)) {
    dispatch({ type: "announceStatus" });
    return true;
  }
  if (dueMove === "claim" && /^(\d|Backspace)$/.test(key)) {
    dispatch({ type: "typeClaimKey", key });
  } else if (/^[a2-9t0jqk]$/i.test(key)) {
    dispatch({ type: "typeRank", rank: key.toUpperCase().replace("0", "T") });
  } else if (/^h$/i.test(key) && dueMove) {
    const action = getSecondaryButton(getState())?.action;
    if (action) dispatch(action);
  } else {
    return false;
  }
  getById("main-button").focus();
  return true;
}

/**
 * Moves the focus by `offset` among the cards that can be selected, or into them.
 * @param {number} offset 1 or -1
 */
function focusAdjacentCard(offset) {
  const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#hand .card:not(.dimmed)")]);
  const index = cards.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  cards.at(index < 0 ? Math.min(offset, 0) : (index + offset) % cards.length)?.focus();
}

/**
 * Cancels a repeated tap or key press whose meaning has changed since the first, as in a double tap. It listens
 * in the capture phase, so it covers every control and dialog of the page.
 * @param {GameStore} store
 */
function filterRepeatedInput(store) {
  /** @type {(Input & {time: number, context: string}) | null} the last input that was let through */
  let previous = null;

  /**
   * Cancels `event` if `input` repeats the previous input in another context, and otherwise records it.
   * @param {Event} event
   * @param {Input} input
   */
  function filterInput(event, input) {
    const [time, context] = [event.timeStamp, getInputContext(store.getState(), event.target)];
    const isUnintended =
      previous?.key === input.key &&
      previous.context !== context &&
      time - previous.time < REPEAT_INTERVAL_MS &&
      Math.hypot(input.x - previous.x, input.y - previous.y) < REPEAT_DISTANCE_PX;
    if (isUnintended) cancelEvent(event);
    else previous = { ...input, time, context };
  }

  /** @param {MouseEvent} event */
  function filterClick(event) {
    /* A `detail` of 0 is a click by a script, or by a key that `filterKey` has already let through. */
    if (!event.detail) return;
    /* The first click of this double click was on the page before, such as on its Rematch button. */
    if (event.detail > 1 && !previous) cancelEvent(event);
    else filterInput(event, { key: "", x: event.clientX, y: event.clientY });
  }

  /** @param {KeyboardEvent} event */
  function filterKey(event) {
    const { key, repeat, target } = event;
    if (!repeat) filterInput(event, { key, x: 0, y: 0 });
    else if (key === "Enter" || (key === " " && isActivatedBySpace(target))) cancelEvent(event);
  }

  addEventListener("click", filterClick, { capture: true });
  addEventListener("keydown", filterKey, { capture: true });
}

/**
 * Serializes everything that decides what a tap or key press does.
 * @param {GameState} state
 * @param {EventTarget | null} target
 */
function getInputContext(state, target) {
  /* Closing a note uncovers what is beneath it, and moves the focus to the main button. */
  const isOnNote = target instanceof Node && getById("note").contains(target);
  return JSON.stringify([
    state.dialog,
    getActionBar(state).mode,
    getTurn(state),
    getTable(state).currentShow?.n,
    isOnNote,
  ]);
}

/** @param {EventTarget | null} target the focused element; in other elements, Space types or scrolls */
function isActivatedBySpace(target) {
  return target instanceof Element && target.matches("body, button, [type=checkbox]");
}

/** @param {Event} event */
function cancelEvent(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
