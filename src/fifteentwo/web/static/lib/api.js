/** Requests to the JSON API. */

const TIMEOUT_MS = 15000;
const RETRY_DELAYS_MS = [400, 1000, 2000, 4000];

/** A rejected or failed request. `status` is 0 if the server could not be reached. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} detail a sentence for the player
   * @param {number} [retryAfter] in seconds
   */
  constructor(status, detail, retryAfter = 0) {
    super(detail);
    this.status = status;
    this.detail = detail;
    this.retryAfter = retryAfter;
  }

  /** Whether the error is transient, so that repeating the request may succeed. */
  get isTransient() {
    /* A Cloudflare tunnel responds with 520 to 530 when it cannot reach the server. */
    return [0, 408, 429, 502, 503, 504].includes(this.status) || (this.status >= 520 && this.status <= 530);
  }
}

/**
 * Sends a request and returns its JSON response, or null for 204. Throws only `ApiError`.
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function sendRequest(method, path, body, headers = {}) {
  let response;
  try {
    response = await fetch(path, {
      method,
      headers: body === undefined ? headers : { ...headers, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.ok) return response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError(0, "The game cannot be reached. Check your connection and try again.");
  }
  /* A proxy's error page is not JSON. */
  const errorBody = await response.json().catch(() => ({}));
  const detail = errorBody.detail ?? "Something went wrong. Please try again.";
  throw new ApiError(response.status, detail, Number(response.headers.get("Retry-After")));
}

/** Sends idempotent requests, retrying the latest with backoff for as long as its errors are transient. */
export class RetryingRequest {
  #onRetryingChange;
  #latestId = 0;
  #endDelay = () => {};

  /** @param {(isRetrying: boolean) => void} onRetryingChange */
  constructor(onRetryingChange) {
    this.#onRetryingChange = onRetryingChange;
  }

  /**
   * Tries `sendOverSocket`, and posts `body` to `path` if that returns null. Returns the response, or throws a
   * permanent error. Returns null if a later call has superseded this one, as when a move's response is lost but
   * a view shows that it was made.
   * @param {string} path
   * @param {unknown} body
   * @param {() => Promise<unknown>} sendOverSocket
   * @returns {Promise<any>}
   */
  async send(path, body, sendOverSocket) {
    const id = ++this.#latestId;
    try {
      const reply = await sendOverSocket();
      if (reply) return reply;
      for (let attempt = 0; id === this.#latestId; attempt++) {
        try {
          return await sendRequest("POST", path, body);
        } catch (error) {
          if (!(error instanceof ApiError && error.isTransient)) throw error;
          if (id !== this.#latestId) break;
          this.#onRetryingChange(true);
          await this.#wait(
            error.retryAfter * 1000 || RETRY_DELAYS_MS[Math.min(attempt, RETRY_DELAYS_MS.length - 1)],
          );
        }
      }
      return null;
    } finally {
      if (id === this.#latestId) this.#onRetryingChange(false);
    }
  }

  /** Ends the current backoff delay. */
  retryNow() {
    this.#endDelay();
  }

  /** @param {number} delayMs */
  #wait(delayMs) {
    return new Promise((resolve) => {
      this.#endDelay = () => resolve(null);
      setTimeout(resolve, delayMs);
    });
  }
}
