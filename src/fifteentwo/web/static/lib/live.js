/** A game's live connection: a WebSocket that reconnects, with polling while it is down. */

import { ApiError, sendRequest } from "./api.js";

/** @import { Move, View } from "./types.js" */

const HEARTBEAT_INTERVAL_MS = 15000;
const CONNECTION_TIMEOUT_MS = 6000;
const MOVE_TIMEOUT_MS = 3000;
const WATCHED_INTERVAL_MS = 1000;
const RECONNECT_DELAYS_MS = [250, 500, 1000, 2000, 3000];
/** These reject the move itself. HTTP may succeed after any other error, since it sends the current cookie. */
const MOVE_REJECTION_STATUSES = [409, 422];

/**
 * @typedef {object} Listeners
 * @property {(view: View) => void} onView never called with an older version than the last
 * @property {(isConnected: boolean) => void} [onConnection] whether views are arriving, by socket or by polling
 * @property {() => void} [onGone] the session has ended, or the player no longer has the seat
 */

export class LiveConnection {
  #path;
  #listeners;
  #getLastEventNumber;
  /** @type {WebSocket | null} */
  #socket = null;
  /** The timer of the next heartbeat, timeout or reconnection. */
  #connectionTimer = 0;
  #failureCount = 0;
  #version = -1;
  #isClosed = false;
  /** @type {Map<number, (reply: any) => void>} by message id; a null reply means that none will come */
  #pendingMoves = new Map();
  #lastMessageId = 0;
  #watched = 0;
  /** The highest `watched` that the server has reported, or has been sent on this socket. */
  #sentWatched = 0;
  /** Nonzero while `watched` is throttled. */
  #watchedTimer = 0;

  /**
   * @param {string} gameId
   * @param {Listeners} listeners
   * @param {() => number} [getLastEventNumber] if given, views carry only the events that the caller lacks
   */
  constructor(gameId, listeners, getLastEventNumber) {
    this.#path = `/api/games/${gameId}`;
    this.#listeners = listeners;
    this.#getLastEventNumber = getLastEventNumber;
    /* The socket of a sleeping device dies without a `close` event. */
    addEventListener("online", () => this.#checkConnection());
    addEventListener("offline", () => this.#checkConnection());
    addEventListener("pageshow", (event) => event.persisted && this.#checkConnection());
    addEventListener("pagehide", () => this.#sendWatched());
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.#sendWatched() : this.#checkConnection(),
    );
    this.#connect();
  }

  /**
   * Reports the last event that this seat has seen: at once or, if `isThrottled`, at most once a second.
   * @param {number} watched
   * @param {{isThrottled: boolean}} options
   */
  setWatched(watched, { isThrottled }) {
    this.#watched = watched;
    if (!isThrottled || !this.#watchedTimer) this.#sendWatched();
  }

  /**
   * Makes `move` over the socket, and returns the view that replies. Returns null if the move should be repeated
   * over HTTP: the socket is down, closes or times out. Throws `ApiError` if the move is rejected.
   * @param {Move} move
   * @returns {Promise<View | null>}
   */
  async sendMove(move) {
    const id = ++this.#lastMessageId;
    if (!this.#send({ id, move, watched: this.#watched })) return null;
    this.#sentWatched = this.#watched;
    const reply = await new Promise((resolve) => {
      this.#pendingMoves.set(id, resolve);
      setTimeout(resolve, MOVE_TIMEOUT_MS, null);
    });
    this.#pendingMoves.delete(id);
    if (MOVE_REJECTION_STATUSES.includes(reply?.status)) throw new ApiError(reply.status, reply.detail);
    if (!reply && this.#socket) this.#checkConnection();
    return reply?.id ? reply : null;
  }

  close() {
    this.#isClosed = true;
    this.#disconnect();
  }

  #getQuery() {
    return this.#getLastEventNumber ? `?since=${this.#getLastEventNumber()}` : "";
  }

  #connect() {
    const socket = new WebSocket(
      `${location.origin.replace("http", "ws")}${this.#path}/live${this.#getQuery()}`,
    );
    this.#socket = socket;
    this.#sentWatched = 0;
    this.#schedule(CONNECTION_TIMEOUT_MS, () => this.#handleFailure());
    socket.onmessage = ({ data }) => {
      this.#failureCount = 0;
      this.#schedule(HEARTBEAT_INTERVAL_MS, () => this.#checkConnection());
      const message = JSON.parse(data);
      this.#pendingMoves.get(message.reply_to)?.(message);
      if (!message.id) return;
      this.#sentWatched = Math.max(this.#sentWatched, message.watched);
      this.#deliver(message);
      if (!this.#watchedTimer) this.#sendWatched();
    };
    /* Even an ended session is not final: a guest who signs up continues with a new cookie. */
    socket.onclose = () => this.#handleFailure();
  }

  /**
   * Sends `message` if the socket is open, and returns whether it was.
   * @param {object} message
   */
  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #sendWatched() {
    if (this.#watched <= this.#sentWatched || !this.#send({ watched: this.#watched })) return;
    this.#sentWatched = this.#watched;
    clearTimeout(this.#watchedTimer);
    this.#watchedTimer = setTimeout(() => {
      this.#watchedTimer = 0;
      this.#sendWatched();
    }, WATCHED_INTERVAL_MS);
  }

  /** Sends a heartbeat, or reconnects at once if the socket is known to be down. */
  #checkConnection() {
    if (this.#isClosed) return;
    if (!this.#socket) this.#connect();
    else if (!navigator.onLine && !this.#failureCount) this.#handleFailure();
    else if (this.#send({})) this.#schedule(CONNECTION_TIMEOUT_MS, () => this.#handleFailure());
  }

  #handleFailure() {
    this.#disconnect();
    const delayMs = RECONNECT_DELAYS_MS[Math.min(this.#failureCount++, RECONNECT_DELAYS_MS.length - 1)];
    /* The jitter stops every client from reconnecting to a restarted server at once. */
    this.#schedule(delayMs * (1 + Math.random() / 2), () => this.#connect());
    this.#poll();
  }

  async #poll() {
    try {
      const view = await sendRequest("GET", this.#path + this.#getQuery());
      if (this.#isClosed) return;
      this.#deliver(view);
      if (this.#watched > view.watched)
        await sendRequest("POST", `${this.#path}/watched`, { watched: this.#watched });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 401 || error.status === 404) {
        this.close();
        this.#listeners.onGone?.();
      } else if (this.#failureCount) {
        /* A count of 0 means that the socket reconnected while this request was failing. */
        this.#listeners.onConnection?.(false);
      }
    }
  }

  /** @param {View} view */
  #deliver(view) {
    this.#listeners.onConnection?.(true);
    if (view.version < this.#version) return;
    this.#version = view.version;
    this.#listeners.onView(view);
  }

  #disconnect() {
    clearTimeout(this.#connectionTimer);
    for (const resolve of this.#pendingMoves.values()) resolve(null);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * Replaces the connection timer.
   * @param {number} delayMs
   * @param {() => void} callback
   */
  #schedule(delayMs, callback) {
    clearTimeout(this.#connectionTimer);
    this.#connectionTimer = setTimeout(callback, delayMs);
  }
}
