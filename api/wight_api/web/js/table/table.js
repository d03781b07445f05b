// One game as this screen knows it. It follows the server, and sends what the players here decide.

import { pause } from "../api.js";
import { Screen } from "../screen.js";
import { linkTo, openWallet, updateWallet } from "../wallet.js";
import { History } from "./history.js";
import { Loads } from "./loads.js";

const WAIT = 25;

export class Table extends Screen {
  parts = null; // the components
  live = null; // the game as it stands
  past = null; // an earlier version, while one is being looked at
  wanted = null; // the number of that version, from the moment that it is asked for
  history = new History();
  loads = new Loads(() => this.change());
  lost = null; // why the game cannot be shown
  draft = {}; // the move being put together; it goes when the position changes
  view = { tab: "Companies" }; // how the page is arranged; it stays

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
      this.parts = await this.call("GET", `games/${game.id}/components`);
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
    const { version, stamp } = this.live;
    this.alter("POST", "/rewinds", { json: { version, stamp, to }, token }, () => this.lookAt(null));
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

  async refresh(query) {
    const known = this.live;
    await this.#take(await this.#read(query), known);
  }

  /** Shows an earlier version or, given null, the present. */
  lookAt(version) {
    if (version === null) return this.change({ wanted: null, past: null });
    this.change({ wanted: version });
    this.attempt(async () => {
      const past = await this.call("GET", this.path, { query: { version } });
      if (this.wanted === version) this.change({ past });
    });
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
      const { version, stamp } = this.live;
      await this.refresh({ after: version, wait: document.hidden ? 0 : WAIT });
      // A server that will not hold the request must not be asked in a tight loop.
      if (this.live.stamp === stamp) await pause(1);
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

  /** Shows a game as it stands. `known` is what was on show when the server was asked. */
  async #take(game, known) {
    await this.history.catchUp(game, (query) => this.call("GET", `${this.path}/log`, { query }));
    // An older answer has been overtaken, unless nothing came meanwhile: then the server was restored, and went back.
    if (this.live !== known && game.version < this.live?.version && this.history.has(this.live)) return;
    if (this.past && (this.past.version >= game.version || !this.history.has(this.past))) this.lookAt(null);
    this.change({ live: game, draft: game.stamp === this.live?.stamp ? this.draft : {} });
  }
}
