import { plainly } from "../refusals.js";

/** What views need from the server beyond the game itself: the map, a quote, the chart's figures. */
export class Loads {
  #held = new Map();
  #onArrival;

  constructor(onArrival) {
    this.#onArrival = onArrival;
  }

  /** Has everything fetched again when it is next asked for. */
  expire() {
    for (const held of this.#held.values()) held.key = null;
  }

  /**
   * {value, error, loading}. It is fetched when first asked for and whenever `key` changes. The old value stays until
   * the new one is there, and the answer for an earlier key is never shown.
   */
  get(name, key, fetch) {
    const held = this.#held.get(name);
    if (held?.key === key) return held;
    const fresh = { key, value: held?.value, loading: true };
    this.#held.set(name, fresh);
    fetch()
      .then(
        (value) => ({ value }),
        (error) => ({ value: undefined, error: plainly(error) }),
      )
      .then((outcome) => {
        Object.assign(fresh, outcome, { loading: false });
        this.#onArrival();
      });
    return fresh;
  }
}
