// One game as this screen knows it. It follows the server, and sends what the players here decide.

import { pause } from "../api.js";
import { Screen } from "../screen.js";
import { linkTo, openWallet, updateWallet } from "../wallet.js";
import { History } from "./history.js";

const WAIT = 25;

export class Table extends Screen {
  parts = null; // the components
  live = null; // the game as it stands
  past = null; // an earlier version, while one is being looked at
  history = new History();
  lost = null; // why the game cannot be shown
  draft = {}; // the move being put together; it goes when the position changes
  view = { tab: "Companies" }; // how the page is arranged; it stays
  #loads = new Map();
  #wanted = null;

  constructor(id, draw) {
    super(draw);
    this.id = id;
    this.path = `games/${encodeURIComponent(id)}`;
    this.wallet = openWallet(id);
  }

  get game() {
    return this.past ?? this.live;
  }

  /** The number of the seat that is to act, or -1. */
  get seatToAct() {
    return this.game.players.indexOf(this.game.state.to_act?.player);
  }

  /** Whether the next move is to be made at this screen. */
  get isOurTurn() {
    return !this.past && this.live.status === "active" && this.isHere(this.seatToAct);
  }

  /** A lone player speaks for their own seat. Several at one screen speak as the host. */
  get token() {
    const { host, seats, here } = this.wallet;
    const people = here.filter((seat) => !this.live?.seats[seat].bot);
    return people.length === 1 ? (seats[people[0]] ?? host) : (host ?? seats[people[0]]);
  }

  isHere(seat) {
    return this.wallet.here.includes(seat) && !this.live.seats[seat].bot;
  }

  nameOf(player) {
    return this.live.seats[this.live.players.indexOf(player)].display_name ?? player;
  }

  keep(changes) {
    this.change({ wallet: updateWallet(this.id, changes) });
  }

  sketch(fields) {
    this.change({ draft: { ...this.draft, ...fields } });
  }

  arrange(fields) {
    this.change({ view: { ...this.view, ...fields } });
  }

  async open(invitation) {
    this.change();
    if (invitation) await this.attempt(() => this.#accept(invitation));
    try {
      const game = await this.#read();
      this.parts = await this.call("GET", "components", { query: { options: game.options.join(",") } });
      this.keep({ players: game.players });
      await this.#take(game);
      await this.#follow();
    } catch (error) {
      this.change({ lost: error.message });
    }
  }

  /** Makes a move. Naming the version that it was decided on makes it safe to send twice. */
  send(command) {
    const { version, stamp } = this.live;
    const { token } = this;
    this.alter("POST", "/commands", { json: { version, stamp, command }, query: { hints: true }, token });
  }

  rewind(to, token = this.token) {
    this.alter("POST", "/rewinds", { json: { version: this.live.version, to }, token }, () => this.lookAt(null));
  }

  /** Asks for a change to the game, and shows the game as it then is. */
  alter(method, path, options, then) {
    return this.act(async () => {
      let answer;
      try {
        answer = await this.call(method, this.path + path, options);
        then?.(answer);
      } finally {
        await (answer?.hints ? this.#take(answer) : this.refresh());
      }
    });
  }

  async refresh() {
    await this.#take(await this.#read());
  }

  /** Shows an earlier version or, given null, the present. */
  lookAt(version) {
    this.#wanted = version;
    if (version === null) return this.change({ past: null });
    this.attempt(async () => {
      const past = await this.call("GET", this.path, { query: { version } });
      if (this.#wanted === version) this.change({ past });
    });
  }

  /**
   * Something that a view needs from the server: {value, error, loading}. It is fetched when first asked for and
   * whenever `key` changes; the old value stays until the new one is there.
   */
  load(name, key, fetch) {
    const held = this.#loads.get(name);
    if (held?.key === key) return held;
    const fresh = { key, value: held?.value, loading: true };
    this.#loads.set(name, fresh);
    fetch()
      .then(
        (value) => ({ value }),
        (error) => ({ value: undefined, error: error.message }),
      )
      .then((outcome) => {
        Object.assign(fresh, outcome, { loading: false });
        this.change();
      });
    return fresh;
  }

  /** Starts a job for the version on show, and waits for its result. */
  async job(parameters) {
    const json = { ...parameters, version: this.game.version };
    let job = await this.call("POST", `${this.path}/jobs`, { json, token: this.token });
    while (!this.closed && ["queued", "running"].includes(job.status)) {
      job = await this.call("GET", `jobs/${job.id}`, { query: { wait: WAIT } });
    }
    if (job.status !== "done") throw new Error(job.error?.message ?? "The calculation failed.");
    return job.result;
  }

  async #accept(token) {
    const { you, players } = await this.call("GET", this.path, { token });
    if (you.host) this.keep({ host: token, here: [...players.keys()] });
    else this.keep({ seats: { ...this.wallet.seats, [you.seat]: token }, here: [you.seat] });
    // The address bar is what people share: leave only the link for watching in it.
    history.replaceState(null, "", linkTo(this.id));
  }

  async #follow() {
    while (!this.closed) {
      // A browser has few connections to one server, so a hidden tab does not hold one open.
      if (document.hidden) await pause(5);
      const known = this.live;
      const game = await this.#read({ after: known.version, wait: document.hidden ? 0 : WAIT });
      // A restored server may really have gone back; otherwise an older answer was only overtaken.
      await this.#take(game, this.live === known);
      // A server that will not hold the request must not be asked in a tight loop.
      if (game.stamp === known.stamp) await pause(1);
    }
  }

  async #read(query) {
    const { token } = this;
    try {
      const game = await this.call("GET", this.path, { query: { ...query, hints: true }, token });
      if (token === this.token) return game;
    } catch (error) {
      if (error.status !== 401 || !token) throw error;
      if (token === this.token) this.#drop(token);
    }
    return this.#read();
  }

  #drop(token) {
    const host = this.wallet.host === token ? null : this.wallet.host;
    const seats = Object.fromEntries(Object.entries(this.wallet.seats).filter(([, each]) => each !== token));
    this.keep({ host, seats, here: this.wallet.here.filter((seat) => host || seats[seat]) });
    if (!host) this.change({ notice: "Your link to this game has been replaced. Ask the host for the new one." });
  }

  async #take(game, evenIfOlder = false) {
    await this.history.catchUp(game, evenIfOlder, (query) => this.call("GET", `${this.path}/log`, { query }));
    if (this.live && game.version < this.live.version && !evenIfOlder) return;
    this.change({ live: game, draft: game.stamp === this.live?.stamp ? this.draft : {} });
  }
}
