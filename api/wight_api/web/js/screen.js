import { ApiError, persist, request } from "./api.js";
import { language } from "./language.js";
import { explained, plainly } from "./refusals.js";

/** What the lobby and a table have in common: state that is drawn again whenever it changes. */
export class Screen {
  busy = false;
  notice = null;
  trouble = null;
  #closing = new AbortController();
  #draw;
  #due = false;

  constructor(draw) {
    this.#draw = draw;
  }

  close() {
    this.#closing.abort();
  }

  get signal() {
    return this.#closing.signal;
  }

  get closed() {
    return this.#closing.signal.aborted;
  }

  /** A request that outlasts a lost connection, but not this screen. Meanwhile `trouble` says what is wrong. */
  async call(method, path, options) {
    let query = options?.query;
    const spoken = language();
    const answer = await persist(
      () => request(method, path, { ...options, query, signal: this.#closing.signal }),
      (error) => {
        if (this.closed) throw error;
        // A retry that the server held would not tell us that it is back, nor that it has been restored.
        query = { ...query, wait: null };
        this.change({ trouble: plainly(error) });
      },
    );
    if (this.trouble) this.change({ trouble: null });
    const isOutdated = method === "GET" && spoken !== language();
    return isOutdated ? this.call(method, path, { ...options, query: { ...query, wait: null } }) : answer;
  }

  /** Sets fields, and draws once when the current event is done. */
  change(fields = {}) {
    Object.assign(this, fields);
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      if (!this.closed) this.#draw(this);
    });
  }

  /** Does what the user asked for, one thing at a time, and shows why if the server refuses. */
  async act(action) {
    if (this.busy) return;
    this.change({ busy: true, notice: null });
    await this.attempt(action);
    this.change({ busy: false });
  }

  async attempt(action) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof ApiError)) reportError(error);
      this.refused(error);
    }
  }

  refused(error) {
    this.change({ notice: explained(error, this.parts) });
  }
}
