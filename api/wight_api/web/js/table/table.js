// One game as this screen knows it. It follows the server, and sends what the players here decide.

import { forgetPerson, me } from "../account.js";
import { pause } from "../api.js";
import { partOfTabInUse } from "../attention.js";
import { confirmed } from "../dialog.js";
import { language, t } from "../language.js";
import { goesAhead } from "../moves/effects.js";
import { announce } from "../notices.js";
import { Screen } from "../screen.js";
import { openWallet, updateWallet } from "../wallet.js";
import { adopt, notePart, takeUp } from "./arrival.js";
import { followChat } from "./chat.js";
import { edited, keepDraft, keptDraft } from "./drafts.js";
import { History } from "./history.js";
import { Loads } from "./loads.js";
import { keepInAddress, versionInAddress } from "./moments.js";
import { seating } from "./seating.js";

const WAIT = 25;
const WORDS = { hints: true, names: "display" };
const replaced = () => t("Your link to this game has been replaced. Ask the host for the new one.");
const signedOut = () => t("This browser has been signed out. A link from another device signs it in.");

export class Table extends Screen {
  parts = null; // the components
  live = null; // the game as it stands
  past = null; // an earlier version, while one is being looked at
  wanted = null; // the number of that version, from the moment that it is asked for
  history = new History();
  loads = new Loads(() => this.change());
  lost = null; // why the game cannot be shown
  draft = {}; // the move being put together in this position
  view = { tab: "Companies" }; // how the page is arranged; it stays
  messages = []; // the chat
  offered = null; // an invitation to a seat other than the one played here
  placed = null; // a notice that answers something asked for in a tab, with the `tab` and which `part` of it
  #seated = null;
  #seen = {}; // the tag of the last reading
  #wording = null; // the language and the names that `history` has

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

  /** Whether the next move is to be made at this screen: by its player, or by a host who has chosen to cover. */
  get isOurTurn() {
    const isOurs = this.isHere(this.seatToAct) || this.view.covering === this.seatToAct;
    return !this.past && this.live.status === "active" && isOurs;
  }

  get seating() {
    const { wallet, live } = this;
    if (this.#seated?.wallet !== wallet || this.#seated.live !== live) {
      this.#seated = { wallet, live, seating: this.#seatingIn(live) };
    }
    return this.#seated.seating;
  }

  /** A lone player speaks for their own seat. Several at one screen speak as the host. */
  get token() {
    return this.seating.reader;
  }

  get hostToken() {
    return this.seating.host;
  }

  isHere(seat) {
    return this.seating.here.includes(seat);
  }

  nameOf(player) {
    return this.live.seats[this.live.players.indexOf(player)].display_name ?? player;
  }

  get title() {
    return this.live.name ?? this.live.players.map((player) => this.nameOf(player)).join(", ");
  }

  get isNoticeInTab() {
    return this.placed?.notice === this.notice && this.placed.tab === this.view.tab;
  }

  refused(error) {
    super.refused(error);
    const part = partOfTabInUse();
    this.placed = part < 0 ? null : { notice: this.notice, tab: this.view.tab, part };
  }

  /** After a change of language. The draft, and how the page is arranged, stay. */
  reword() {
    if (!this.live) return this.change();
    // A suggested move has its words with it.
    this.change({ busy: true, notice: null, view: { ...this.view, pinned: null, pointed: null } });
    this.attempt(async () => {
      this.parts = await this.call("GET", `${this.path}/components`);
      this.loads.expire();
      this.arrange({ pinned: null, pointed: null });
      await this.refresh();
      if (this.past) this.lookAt(this.wanted);
    }).then(() => this.change({ busy: false }));
  }

  keep(changes) {
    this.change({ wallet: updateWallet(this.id, changes) });
  }

  /** Changes the draft in a way that is not worth an undo, such as which train is in hand. */
  sketch(fields) {
    this.redraft({ ...this.draft, ...fields });
  }

  /** Changes the draft by one step, which Undo takes back. */
  edit(fields) {
    this.redraft(edited(this.draft, fields));
  }

  redraft(draft) {
    this.change({ draft });
    keepDraft(this.#placeOf(this.live), draft);
  }

  #placeOf({ version, stamp }) {
    return { position: `${this.id} ${this.history.lineTo(version).at(-1)?.stamp}`, stamp };
  }

  arrange(fields) {
    this.change({ view: { ...this.view, ...fields } });
  }

  async open(invitation, link) {
    const version = versionInAddress();
    this.change();
    if (invitation) await this.attempt(() => takeUp(this, invitation, link.get("seats")));
    try {
      const game = await this.#read();
      this.parts = await this.call("GET", `games/${game.id}/components`);
      this.keep({ players: game.players });
      await this.#take(await adopt(this) ? await this.#read() : game);
      if (version !== null) this.lookAt(version < game.version ? version : null);
      followChat(this);
      await this.#follow();
    } catch (error) {
      this.change({ lost: error });
    }
  }

  /** Asks about something that depends on the position. A yes counts only if nobody has moved meanwhile. */
  async agrees(question) {
    const { stamp } = this.live;
    if (!(await confirmed(question))) return false;
    if (stamp !== this.live.stamp) this.refused(new Error(t("Someone moved first, so nothing was done.")));
    return stamp === this.live.stamp;
  }

  /** Makes a move. Naming the version that it was decided on makes it safe to send twice. */
  send(command) {
    const { version, stamp } = this.live;
    const own = this.isHere(this.seatToAct) && this.seating.own(this.seatToAct);
    const token = own || this.hostToken;
    const json = { version, stamp, command, as_host: own ? undefined : true };
    this.act(async () => {
      if (!(await goesAhead(this, command))) return;
      // If this move is undone, it is the one for Redo to bring back.
      if (this.draft.after) this.sketch({ after: undefined });
      // The answer's `you` is that of the token which moved.
      const query = token === this.token ? WORDS : { names: WORDS.names };
      await this.#alter("POST", "/commands", { json, query, token });
    });
  }

  rewind(to, token = this.token) {
    const { version, stamp } = this.live;
    this.alter("POST", "/rewinds", { json: { version, stamp, to }, token }, () => this.lookAt(null));
  }

  /** Asks for a change to the game, and shows the game as it then is. */
  alter(method, path, options, then) {
    return this.act(() => this.#alter(method, path, options, then));
  }

  async #alter(method, path, options, then) {
    let answer;
    try {
      answer = await this.call(method, this.path + path, options);
      then?.(answer);
    } catch (error) {
      if (error.code === "unknown_token") this.drop(options.token);
      throw error;
    } finally {
      await (answer?.hints ? this.#take(answer) : this.refresh());
    }
  }

  async refresh(query) {
    const known = this.live;
    await this.#take(await this.#read(query), known);
  }

  /** Shows an earlier version or, given null, the present. */
  lookAt(version) {
    keepInAddress(this.id, version);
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
    if (job.status !== "done") throw new Error(job.error?.message ?? t("The calculation failed."));
    return job.result;
  }

  #seatingIn(game) {
    return seating(this.wallet, game, game ? this.history.lineTo(game.version) : []);
  }

  async #follow() {
    while (!this.closed) {
      // A browser has few connections to one server, so a hidden tab does not hold one open.
      if (document.hidden) await pause(5);
      const { version, stamp } = this.live;
      const { tag } = this.#seen;
      await this.refresh({ after: version, wait: document.hidden ? 0 : WAIT });
      // A server that will not hold the request must not be asked in a tight loop.
      if (this.live.stamp === stamp && this.#seen.tag === tag) await pause(1);
    }
  }

  async #read(query, token = this.token) {
    try {
      const game = await this.call("GET", this.path, { query: { ...query, ...WORDS }, token, seen: this.#seen });
      if (!game) return this.live;
      notePart(this, game, token);
      const { reader } = this.#seatingIn(game);
      return reader === token ? game : await this.#read({}, reader);
    } catch (error) {
      if (error.status !== 401 || !token) throw error;
      this.drop(token);
    }
    return this.#read();
  }

  /** Forgets a token that has stopped working. */
  drop(token) {
    if (token === me()?.token) {
      forgetPerson();
      return this.change({ wallet: openWallet(this.id), notice: signedOut() });
    }
    const host = this.wallet.host === token ? null : this.wallet.host;
    const seats = Object.fromEntries(Object.entries(this.wallet.seats).filter(([, each]) => each !== token));
    const here = this.wallet.here.filter((seat) => host || seats[seat] || this.wallet.hosting || this.wallet.held.includes(seat));
    if (here.length < this.wallet.here.length) this.change({ notice: replaced() });
    this.keep({ host, seats, here });
  }

  /** Shows a game as it stands. `known` is what was on show when the server was asked. */
  async #take(game, known) {
    const wording = JSON.stringify([language(), game.seats.map((seat) => seat.display_name)]);
    const history = this.live && wording !== this.#wording ? new History() : this.history;
    await history.catchUp(game, (query) =>
      this.call("GET", `${this.path}/log`, { query: { ...query, names: WORDS.names } }),
    );
    if (!this.live || (history !== this.history && game.version >= this.live.version)) {
      [this.history, this.#wording] = [history, wording];
    }
    // An older answer has been overtaken, unless nothing came meanwhile: then the server was restored, and went back.
    if (this.live !== known && game.version < this.live?.version && this.history.has(this.live)) return;
    if (this.past && (this.past.version >= game.version || !this.history.has(this.past))) this.lookAt(null);
    const hadSeat = me() && this.live?.you?.seats.length > 0;
    this.change({ live: game, draft: game.stamp === this.live?.stamp ? this.draft : keptDraft(this.#placeOf(game)) });
    if (hadSeat && !game.you) this.change({ notice: replaced() });
    const toAct = game.players.indexOf(game.state.to_act?.player);
    if (this.view.covering !== toAct) this.view.covering = null;
    const isLate = game.seats.some((each, seat) => each.stand_in && this.seating.isHeld(seat));
    const isAwaited = game.status === "active" && (isLate || this.seating.isHeld(toAct));
    if (isAwaited) announce({ ...game, name: this.title }, true, isLate);
  }
}
