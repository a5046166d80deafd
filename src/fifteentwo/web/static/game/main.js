/**
 * The game page. Input, the network and one timer dispatch actions to one store; `state/` reduces them, `views/`
 * renders the state, and `effects/` performs the effects that the reducer requests.
 */

import { getById } from "../lib/dom.js";
import { listenForInput } from "./effects/input.js";
import { connectNetwork } from "./effects/network.js";
import { connectStorage, loadCompletedLessons, loadPreferences, loadReadMarker } from "./effects/storage.js";
import { createChatLogs } from "./state/chat.js";
import { createInitialState, getNextDeadline, reduceGame } from "./state/reducer.js";
import { createStore } from "./store.js";
import { renderPage } from "./views/page.js";

/** @import { View } from "../lib/types.js" */
/** @import { Action, Effect, GameState } from "./types.js" */

/** @type {View} */
const view = JSON.parse(getById("view").textContent ?? "");
const completedLessons = loadCompletedLessons(view.id);
const deferredLoad = loadDeferredAssets();
const lessonsLoad = completedLessons && import("./lessons.js");
Promise.all([deferredLoad, lessonsLoad]).catch(() => getById("load-error").removeAttribute("hidden"));

/* A cut, a discard or a play needs nothing that is deferred. */
const needsDeferred = completedLessons || view.phase === "claim" || view.phase === "over";
if (needsDeferred) await deferredLoad;
const lessons = (await lessonsLoad)?.buildLessons(view);

const store = createStore(
  (/** @type {GameState} */ state, /** @type {Action} */ action) =>
    reduceGame(state, action, { now: performance.now(), random: Math.random() }),
  createInitialState({
    view,
    preferences: loadPreferences(),
    guide: lessons && completedLessons ? { lessons, completedLessons, currentLesson: null } : null,
    chatLogs: createChatLogs(view, loadReadMarker),
    loadedReleases: [view.release, history.state?.release],
    isHidden: document.hidden,
  }),
  handleStateChange,
);
store.dispatch({ type: "start" });

const network = connectNetwork(store);
/** @type {Record<string, ((effect: any) => unknown) | undefined>} by effect type */
const handlers = { ...connectStorage(store), ...network.handlers };
/** @type {Effect[]} those whose handlers are deferred and have not arrived */
let queuedEffects = [];
let render = renderPage;
/** @type {((state: GameState) => void) | undefined} */
let announceChanges;
let timer = 0;

listenForInput(store);
document.addEventListener("visibilitychange", () =>
  store.dispatch({ type: "updateEnvironment", changes: { isHidden: document.hidden } }),
);
deferredLoad.then(
  ({ renderFullPage, connectDeferredEffects }) => {
    const deferred = connectDeferredEffects(store);
    Object.assign(handlers, deferred.handlers);
    [render, announceChanges] = [renderFullPage, deferred.announceChanges];
  },
  () => {},
);

/** Loads the deferred modules and styles in parallel, and returns the module `deferred.js`. */
async function loadDeferredAssets() {
  const assets = document.importNode(
    /** @type {HTMLTemplateElement} */ (getById("deferred-assets")).content,
    true,
  );
  const stylesheet = /** @type {Element} */ (assets.querySelector("[rel=stylesheet]"));
  const stylesheetLoad = new Promise((onload, onerror) => Object.assign(stylesheet, { onload, onerror }));
  document.head.append(assets);
  const [module] = await Promise.all([import("./deferred.js"), stylesheetLoad]);
  return module;
}

/**
 * @param {GameState} state
 * @param {Effect[]} effects
 */
function handleStateChange(state, effects) {
  const focused = document.activeElement;
  render(state);
  /* The render has hidden or removed the focused element. */
  if (focused !== document.body && !focused?.getClientRects().length) getById("main-button").focus();

  const dueEffects = [...queuedEffects, ...effects];
  queuedEffects = dueEffects.filter(({ type }) => !handlers[type]);
  for (const effect of dueEffects) handlers[effect.type]?.(effect);
  announceChanges?.(state);
  network.reportProgress(state);

  clearTimeout(timer);
  const delayMs = Math.ceil(getNextDeadline(state) - performance.now());
  if (delayMs < Infinity) timer = setTimeout(store.dispatch, delayMs, { type: "tick" });
}
