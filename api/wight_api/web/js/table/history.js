const PAGE = 500;

/** A game's log. An undo adds an entry too, so the moves that led to a version are found along `parent`. */
export class History {
  #entries = [];
  #fetching = Promise.resolve();

  /** Fetches the entries up to a game's version; all of them again, if the server's log is no longer ours. */
  catchUp(game, fetchPage) {
    // A move's own answer and the long poll bring the same news: the second waits, and finds nothing to fetch.
    const fetch = () => this.#fetch(game, fetchPage);
    this.#fetching = this.#fetching.then(fetch, fetch);
    return this.#fetching;
  }

  async #fetch(game, fetchPage) {
    if (this.has(game)) return;
    let log = this.#entries.slice(0, game.version);
    while (log.length <= game.version) {
      // Each page begins with the last entry that we have. A restored server has another there, or none.
      const last = log.at(-1);
      const { entries } = await fetchPage({ after: last?.version ? last.version - 1 : null, limit: PAGE });
      if (last && entries[0]?.stamp !== last.stamp) log = [];
      else if (last && entries.length === 1) break;
      else for (const entry of entries) log[entry.version] = entry;
    }
    this.#entries = log;
  }

  /** Whether a position is one of this log's. */
  has({ version, stamp }) {
    return this.#entries[version]?.stamp === stamp;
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
