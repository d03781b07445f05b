// The game that is being set up.

import { create, useApiKey } from "../api.js";
import { Screen } from "../screen.js";
import { enterNewGame } from "../wallet.js";
import { AWAY, HERE, asBot, botOf } from "../who.js";

const NAMES = ["Ann", "Bob", "Cat", "Dan"];

export class Lobby extends Screen {
  parts = null;
  seats = [];
  options = new Set();
  needsKey = false;
  apiKey = "";

  open() {
    this.change();
    this.attempt(async () => {
      this.change({ parts: await this.call("GET", "components") });
      while (this.seats.length < this.seatCounts[0]) this.addSeat();
    });
  }

  get seatCounts() {
    return Object.keys(this.parts.starting_cash).map(Number);
  }

  addSeat() {
    const name = NAMES.find((each) => !this.seats.some((seat) => seat.name === each));
    const opponent = "greedy" in this.parts.bots ? asBot("greedy") : AWAY;
    this.change({ seats: [...this.seats, { name, who: this.seats.length ? opponent : HERE }] });
  }

  start() {
    const seats = this.seats.map(({ name, who }) => ({ name: name.trim(), who }));
    const bots = seats.map(({ name, who }) => [name, botOf(who)]).filter(([, bot]) => bot);
    const json = { players: seats.map(({ name }) => name), options: [...this.options], bots: Object.fromEntries(bots) };
    const invite = [...seats.keys()].filter((seat) => seats[seat].who === AWAY);
    this.#create("games", { json }, invite);
  }

  importFile(file) {
    this.#create("imports", { body: file });
  }

  #create(path, options, invite) {
    useApiKey(this.apiKey.trim());
    this.act(async () => enterNewGame(await create(path, options), invite));
  }

  refused(error) {
    super.refused(error);
    if (error.status === 401) this.change({ needsKey: true });
  }
}
