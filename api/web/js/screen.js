import { ApiError } from "./api.js";

/** What the lobby and a table have in common: state that is drawn again whenever it changes. */
export class Screen {
  closed = false;
  busy = false;
  notice = null;
  #draw;
  #due = false;

  constructor(draw) {
    this.#draw = draw;
  }

  close() {
    this.closed = true;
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
    this.change({ notice: error.message });
  }
}
