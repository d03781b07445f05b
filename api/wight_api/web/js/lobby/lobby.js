// The game that is being set up.

import { asPerson, me } from "../account.js";
import { create, useApiKey } from "../api.js";
import { t } from "../language.js";
import { Screen } from "../screen.js";
import { Loads } from "../table/loads.js";
import { enterNewGame } from "../wallet.js";
import { AWAY, HERE, asBot, botFor, botOf } from "../who.js";
import { notice } from "../widgets.js";
import { chosenRules } from "./rules.js";
import { Shelf } from "./shelf.js";
import { signInBy } from "./you.js";

export class Lobby extends Screen {
  parts = null;
  shelf = new Shelf(this);
  loads = new Loads(() => this.change());
  seats = [];
  opening = null; // {size, public}, while it is a lobby that is being set up
  options = new Set();
  houseRules = {}; // what was typed, by the rule's path
  deadline = null;
  advice = true;
  name = "";
  place = "top"; // the part of the page that `notice` belongs to
  accountChanged = 0;
  needsKey = false;
  apiKey = "";

  async open(_, link) {
    this.change();
    await this.attempt(() => signInBy(this, link));
    this.shelf.follow();
    this.attempt(async () => {
      this.change({ parts: await this.call("GET", "components") });
      while (this.seats.length < this.seatCounts[0]) this.addSeat();
    });
  }

  /** After a change of language. What was typed stays. */
  reword() {
    this.loads.expire();
    this.shelf.restart();
    this.act(async () => this.change({ welcome: null, parts: await this.call("GET", "components") }));
  }

  get seatCounts() {
    return Object.keys(this.parts.starting_cash).map(Number);
  }

  get size() {
    return this.opening?.size ?? this.seats.length;
  }

  addSeat() {
    const name = this.seats.length ? "" : (me()?.name ?? "");
    const opponent = asBot(botFor(this.parts, "usual"));
    this.change({ seats: [...this.seats, { name, who: this.seats.length ? opponent : HERE }] });
  }

  /** What each seat is called. One that is left blank goes by its bot or its number. */
  get seatNames() {
    const names = this.seats.map(({ name }) => name.trim());
    for (const [index, { who }] of this.seats.entries()) {
      const bot = capitalised(botOf(who));
      const isFree = bot && !names.some((name) => name.toLowerCase() === bot.toLowerCase());
      names[index] ||= isFree ? bot : bot ? `${bot} ${index + 1}` : t("Player {number}", { number: index + 1 });
    }
    return names;
  }

  start() {
    const seats = this.seatNames.map((name, index) => ({ name, who: this.seats[index].who }));
    const bots = seats.map(({ name, who }) => [name, botOf(who)]).filter(([, bot]) => bot);
    const json = { players: seats.map(({ name }) => name), bots: Object.fromEntries(bots), ...chosenRules(this) };
    const invite = [...seats.keys()].filter((seat) => seats[seat].who === AWAY);
    this.#create("start", "games", { json }, invite);
  }

  learn() {
    const bot = botFor(this.parts, "first_game");
    const opponent = capitalised(bot);
    const own = this.seats[0].name.trim();
    const players = [own && own.toLowerCase() !== bot ? own : t("Learner"), opponent];
    const json = { players, bots: { [opponent]: bot }, name: t("Learn to play"), metadata: { guided: true } };
    this.#create("learn", "games", { json });
  }

  openLobby() {
    const json = { ...this.opening, ...chosenRules(this) };
    this.actAt("start", async () => {
      const { id } = await this.asPerson((token) => create("lobbies", { json, token }));
      location.assign(`#lobby=${id}`);
    });
  }

  importFile(file) {
    this.#create("import", "imports", { body: file });
  }

  #create(place, path, options, invite) {
    const make = (token) => create(path, { ...options, token });
    this.actAt(place, async () => enterNewGame(await this.asPerson(make), invite));
  }

  /** A person who has no name takes the one that they typed for their seat. */
  asPerson(action) {
    const seat = this.opening ? this.seats[0] : this.seats.find(({ who }) => who === HERE);
    return asPerson(seat?.name.trim() ?? "", action);
  }

  actAt(place, action) {
    useApiKey(this.apiKey.trim());
    if (!this.busy) this.change({ place });
    return this.act(action);
  }

  noticeAt(place) {
    return this.place === place && notice(this.notice);
  }

  refused(error) {
    super.refused(error);
    if (["key_required", "unknown_key"].includes(error.code)) this.change({ needsKey: true });
  }
}

function capitalised(name) {
  return name?.replace(/^./, (initial) => initial.toUpperCase());
}
