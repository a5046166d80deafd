/** The only module that accesses Web Storage, which may be blocked, full, or hold malformed values. */

/**
 * A `Storage` that never throws. A write that the browser rejects is kept in memory until the page unloads.
 */
class SafeStorage {
  #getStorage;
  /** @type {Map<string, string | null>} rejected writes by key, with null for a removal */
  #unsaved = new Map();

  /** @param {() => Storage} getStorage throws when storage is blocked */
  constructor(getStorage) {
    this.#getStorage = getStorage;
  }

  /**
   * Returns the text stored under `key`, or null.
   * @param {string} key
   */
  getText(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key) ?? null;
    try {
      return this.#getStorage().getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * Stores `text` under `key`, or removes `key` if `text` is null. Returns whether the change was persisted.
   * @param {string} key
   * @param {string | null} text
   */
  setText(key, text) {
    try {
      if (text === null) this.#getStorage().removeItem(key);
      else this.#getStorage().setItem(key, text);
      this.#unsaved.delete(key);
      return true;
    } catch {
      this.#unsaved.set(key, text);
      return false;
    }
  }

  /** @param {string} key */
  removeKey(key) {
    this.setText(key, null);
  }

  /**
   * Returns the JSON value under `key`, or null if it is missing, is not JSON, or fails `isValid`.
   * @param {string} key
   * @param {(value: any) => boolean} isValid may throw on a value of the wrong type, which rejects it
   * @returns {any}
   */
  getJson(key, isValid) {
    try {
      const value = JSON.parse(this.getText(key) ?? "null");
      return isValid(value) ? value : null;
    } catch {
      return null;
    }
  }

  /**
   * Stores `value` as JSON under `key`. Returns whether it was persisted.
   * @param {string} key
   * @param {unknown} value
   */
  setJson(key, value) {
    return this.setText(key, JSON.stringify(value));
  }
}

export const localStore = new SafeStorage(() => localStorage);
export const sessionStore = new SafeStorage(() => sessionStorage);
