/** The views and effects that are not needed for the first move, and so are loaded after the first render. */

import { getById, scrollToEndOnResize } from "../lib/dom.js";
import { localStore } from "../lib/storage.js";
import { animateCards, showConfetti } from "./effects/animation.js";
import { createAnnouncer } from "./effects/announcer.js";
import { hasOtherHumans } from "./names.js";
import { getLineDelay } from "./state/playback.js";
import { renderOverlays } from "./views/overlays.js";
import { renderPage } from "./views/page.js";
import { countPanels, renderResult, renderShow } from "./views/show.js";
import { renderSidebar } from "./views/sidebar.js";

/** @import { EffectHandlers, GameState, GameStore } from "./types.js" */

/** The same query as in styles/layout.css. */
const SIDEBAR_QUERY = matchMedia("(min-width: 1000px) and (min-height: 560px) and (min-aspect-ratio: 5/4)");

/**
 * Renders the whole page.
 * @param {GameState} state
 */
export function renderFullPage(state) {
  animateCards(state, () => {
    renderPage(state);
    renderShow(state);
    renderResult(state);
    renderSidebar(state);
    renderOverlays(state);
  });
}

/**
 * Starts the deferred effects, and returns their handlers with `announceChanges`.
 * @param {GameStore} store
 */
export function connectDeferredEffects(store) {
  const { dispatch, getState } = store;
  const { handlers: announcementHandlers, announceChanges } = createAnnouncer(store);
  for (const list of document.querySelectorAll(".log-list")) scrollToEndOnResize(list);
  SIDEBAR_QUERY.onchange = ({ matches }) =>
    dispatch({ type: "updateEnvironment", changes: { hasSidebar: matches } });
  dispatch({ type: "updateEnvironment", changes: { isLoaded: true, hasSidebar: SIDEBAR_QUERY.matches } });
  offerSeatRecovery(store);

  /** @type {EffectHandlers} */
  const handlers = {
    ...announcementHandlers,
    showConfetti,
    focusElement: ({ id }) => getById(id).focus(),
    replayCount: ({ panel }) => countPanels[panel].replay(getLineDelay(getState().preferences)),
    loadSeatRecovery: () => loadSeatRecovery(store),
  };
  return { handlers, announceChanges };
}

/**
 * For a guest who plays with other people, opens the seat recovery dialog once in the first game of a series, and
 * once more in any game that lasts for days.
 * @param {GameStore} store
 */
function offerSeatRecovery({ dispatch, getState }) {
  const { view } = getState();
  if (!getById("table").hasAttribute("data-guest") || !hasOtherHumans(view)) return;
  getById("seat-recovery-button").hidden = false;
  const isLongGame = getById("table").hasAttribute("data-suggest-pin");
  const storageKey = `${isLongGame ? "long-game" : "comeback"}:${view.id}`;
  if (localStore.getText(storageKey) || view.phase === "over" || (!isLongGame && view.tally.some(Boolean)))
    return;
  localStore.setText(storageKey, "offered");
  dispatch({ type: "openSeatRecovery" });
}

/**
 * Mounts the seat recovery panel, which the waiting room shares, and opens its dialog.
 * @param {GameStore} store
 */
async function loadSeatRecovery({ dispatch, getState }) {
  const { id, seats, seat } = getState().view;
  const module = await import("../site/seat-recovery.js").catch(() => null);
  if (!module) return dispatch({ type: "showToast", text: "That did not load. Please reload the page." });
  if (!getById("seat-recovery").hasChildNodes())
    getById("seat-recovery").append(module.createSeatRecoveryPanel(id, seats[seat].name));
  dispatch({ type: "setDialog", dialog: "seat-recovery" });
}
