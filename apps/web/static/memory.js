// The person's preferences, for this app alone.

/** @type {Map<string, string>} What storage would not take. It lasts until the page is closed. */
const held = new Map();
const key = (/** @type {string} */ name) => `${new URL(".", location.href).pathname} ${name}`;

export const memory = {
  /** @param {string} name */
  get(name) {
    try {
      return held.get(name) ?? localStorage.getItem(key(name));
    } catch {
      return null;
    }
  },

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    try {
      localStorage.setItem(key(name), value);
      held.delete(name);
    } catch {
      held.set(name, value);
    }
  },

  /**
   * What was kept as JSON, or null.
   * @param {string} name
   */
  read(name) {
    return JSON.parse(this.get(name) || "null");
  },

  /**
   * @param {string} name
   * @param {unknown} value
   */
  write(name, value) {
    this.set(name, JSON.stringify(value));
  },
};
