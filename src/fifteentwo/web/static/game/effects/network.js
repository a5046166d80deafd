/** The connection to the server, and the effects that make requests or leave the page. */

import { ApiError, RetryingRequest, sendRequest } from "../../lib/api.js";
import { getById } from "../../lib/dom.js";
import { LiveConnection } from "../../lib/live.js";
import { sessionStore } from "../../lib/storage.js";
import { getActionBar } from "../state/action-bar.js";
import { DealAuditLog } from "./storage.js";

/** @import { Environment, EffectHandlers, GameState, GameStore } from "../types.js" */

/**
 * Opens the live connection. Returns the handlers of the network effects, and `reportProgress`, which tells the
 * server the last event that the player has seen.
 * @param {GameStore} store
 */
export function connectNetwork({ dispatch, getState }) {
  const gamePath = `/api/games/${getState().view.id}`;
  const auditLog = new DealAuditLog(getState().view);
  const updateEnvironment = (/** @type {Environment} */ changes) =>
    dispatch({ type: "updateEnvironment", changes });
  const moveRequest = new RetryingRequest((isRetryingMove) => updateEnvironment({ isRetryingMove }));
  /* The page's own URL asks for a sign-in, or says that the seat has gone. */
  const onGone = () => location.reload();
  const live = new LiveConnection(
    getState().view.id,
    {
      onView: (view) => dispatch({ type: "receiveView", view }),
      onConnection(isConnected) {
        if (isConnected === getState().isConnected) return;
        updateEnvironment({ isConnected });
        if (isConnected) moveRequest.retryNow();
      },
      onGone,
    },
    () => getState().playback.events.length,
  );

  /** @param {unknown} error */
  function reportError(error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) onGone();
    else dispatch({ type: "showToast", text: error.detail });
  }

  /**
   * Posts `body` to one of the game's routes. Returns the response, or null after reporting an error.
   * @param {string} route
   * @param {unknown} [body]
   */
  async function postRequest(route, body) {
    try {
      return (await sendRequest("POST", `${gamePath}/${route}`, body)) ?? {};
    } catch (error) {
      reportError(error);
      return null;
    }
  }

  /** @type {EffectHandlers} */
  const handlers = {
    async sendMove({ move, isFirstCut }) {
      const body = auditLog.recordMove(move, isFirstCut);
      try {
        /* The server makes a repeated move only once, so HTTP is a safe fallback. */
        const view = await moveRequest.send(`${gamePath}/moves`, body, () => live.sendMove(body));
        if (!view) return;
        auditLog.acknowledgeMove(body);
        dispatch({ type: "receiveView", view });
      } catch (error) {
        dispatch({ type: "rejectMove", move });
        reportError(error);
      }
    },
    fetchVerdict: async ({ move }) =>
      dispatch({ type: "receiveVerdict", move, verdict: await postRequest("verdict", move) }),
    fetchHint: async ({ turn }) => dispatch({ type: "receiveHint", turn, hint: await postRequest("hint") }),
    async fetchChatPage({ request: pageRequest }) {
      const { gameId, before } = pageRequest;
      const { talk = [], error = null } = await sendRequest(
        "GET",
        `/api/games/${gameId}/talk${before ? `?before=${before}` : ""}`,
      ).catch((error) => ({ error }));
      dispatch({ type: "receiveChatPage", request: pageRequest, entries: talk, error });
    },
    async sendChatMessage({ text, isTyped }) {
      const view = await postRequest("talk", { text });
      if (view) dispatch({ type: "receiveView", view });
      else if (isTyped) /** @type {HTMLInputElement} */ (getById("chat-input")).value ||= text;
    },
    sendRematch: async () => dispatch({ type: "receiveRematch", view: await postRequest("rematch") }),
    async sendResignation({ isLeaving }) {
      /* The server closes the socket of a vacated seat, which would look like a lost connection. */
      if (isLeaving) live.close();
      const view = await postRequest("resign");
      if (isLeaving) location.assign(view && view.phase !== "over" ? "/" : location.pathname);
      else dispatch({ type: "receiveResignation", view });
    },
    async archiveGame() {
      if (!(await postRequest("put-away"))) return;
      /* The home page offers to undo it. */
      sessionStore.setText("put-away", getState().view.id);
      location.assign("/");
    },
    navigate: ({ path }) => location.assign(path),
    reloadPage({ release }) {
      /* The old server may serve the page again. `history.state` survives a reload even without Web Storage. */
      history.replaceState({ release }, "");
      location.reload();
    },
  };

  /** @param {GameState} state */
  function reportProgress(state) {
    const isPlayingBack = ["watching", "counting"].includes(getActionBar(state).mode);
    live.setWatched(state.playback.lastSeenEvent, { isThrottled: isPlayingBack });
  }

  return { handlers, reportProgress };
}
