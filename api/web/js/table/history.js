/** A game's log. An undo adds an entry too, so the moves that led to a version are found along `parent`. */
export class History {
  #entries = [];
  #fetching = Promise.resolve();

  /** Fetches the entries up to a game's version; all of them again, if the server's log is no longer ours. */
  catchUp(game, isLatest, fetchPage) {
    // A move's own answer and the long poll bring the same news: the second waits, and finds nothing to fetch.
    const fetch = () => this.#fetch(game, isLatest, fetchPage);
    this.#fetching = this.#fetching.then(fetch, fetch);
    return this.#fetching;
  }

  async #fetch(game, isLatest, fetchPage) {
    const known = this.#entries[game.version];
    if (isLatest && known && known.stamp !== game.stamp) this.#entries = [];
    while (this.#entries.length <= game.version) {
      const { entries } = await fetchPage({ after: this.#entries.at(-1)?.version, limit: 500 });
      if (!entries.length) return;
      for (const entry of entries) this.#entries[entry.version] = entry;
    }
  }

  entry(version) {
    return this.#entries[version];
  }

  /** The creation and the commands that led to a version, oldest first. */
  lineTo(version) {
    const line = [];
    for (let entry = this.#entries[version]; entry; entry = entry.version ? this.#entries[entry.parent] : null) {
      if (entry.kind !== "rewind") line.push(entry);
    }
    return line.reverse();
  }
}
