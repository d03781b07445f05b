// The games and lobbies that the home page lists, kept up to date.

/** @import { Api, Home, Wallet } from "../types.js" */
import { ask, codeOf, forgetPerson, me, remember } from "../account.js";
import { pause } from "../api.js";
import { t } from "../language.js";
import { knownGames } from "../wallet.js";

/**
 * @typedef {Pick<Api["PersonalGame"], "id" | "players"> & Partial<Api["PersonalGame"]> & Extras} Listed
 * @typedef {{ wallet?: Wallet, isGone?: boolean, isPersons?: boolean }} Extras
 */

const WAIT = 10;
const REREAD_MS = 60_000;

export class Shelf {
  /** @type {Api["PersonalGame"][]} */
  personal = [];
  /** @type {Api["Lobby"][]} */
  lobbies = [];
  /** @type {Api["Lobby"][]} */
  invitations = [];
  /** @type {Api["ConnectedBot"][]} */
  bots = [];
  /** @type {Map<string, Partial<Listed>>} What the server said of the games that only this browser knows. */
  #read = new Map();
  #readAt = 0;
  /** @type {string | undefined} */
  #cursor;
  #round = new AbortController();
  #home;

  /** @param {Home} home */
  constructor(home) {
    this.#home = home;
  }

  /**
   * The person's games, and those that this browser remembers, which need no person.
   * @returns {Listed[]}
   */
  get games() {
    /** @type {Map<string, Listed>} */
    const games = new Map(this.personal.map((game) => [game.id, { ...game, isPersons: true }]));
    for (const wallet of /** @type {(Wallet & { id: string, players: string[] })[]} */ (knownGames())) {
      const { id, players, seen } = wallet;
      const here = wallet.here.filter((seat) => wallet.sure.includes(seat));
      const game = games.get(id) ?? { id, players, updated_at: new Date(seen).toISOString(), ...this.#read.get(id) };
      // A host may have chosen seats for which they have no token.
      const isShared = games.has(id) && !game.seats?.length && game.status === "active";
      const shared = isShared && { seats: here, your_turn: here.includes(players.indexOf(game.to_act ?? "")) };
      games.set(id, { ...game, wallet, ...shared });
    }
    return [...games.values()].sort((a, b) => (b.updated_at ?? "").localeCompare(a.updated_at ?? ""));
  }

  /** For a browser that has become another person. */
  restart() {
    this.#round.abort();
    this.#round = new AbortController();
    this.#cursor = undefined;
  }

  async follow() {
    while (!this.#home.closed) {
      const signal = AbortSignal.any([this.#home.signal, this.#round.signal]);
      try {
        await this.#refresh(signal);
      } catch (error) {
        this.#cursor = undefined;
        // A request that was waiting while this browser signed in was sent as the person whom it has left.
        if (signal.aborted || this.#home.busy) await pause(0.2);
        else if (codeOf(error) === "unknown_token") this.#signedOut();
        else await pause(5);
      }
    }
  }

  /** @param {AbortSignal} signal */
  async #refresh(signal) {
    const token = me()?.token;
    /** @type {(path: string, query?: object) => Promise<any>} */
    const get = (path, query) => ask("GET", path, { query, token, signal });
    const [own, invited, open, listed] = await Promise.all([
      ...["me/lobbies", "me/invitations"].map((path) => (token ? get(path) : { lobbies: [] })),
      ...["lobbies", "bots"].map((path) => ask("GET", path, { signal })),
    ]);
    this.invitations = invited.lobbies;
    this.bots = listed.bots;
    const lobbies = new Map([...own.lobbies, ...open.lobbies].map((each) => [each.id, each]));
    for (const { id } of this.invitations) lobbies.delete(id);
    this.lobbies = [...lobbies.values()];
    if (token && !this.#cursor) {
      this.#cursor = (await get("changes")).next;
      const person = await get("me");
      if (me()?.id === person.id) remember({ ...person, token });
      await this.#list(get);
    }
    this.#home.change();
    await this.#readRemembered();
    if (token && document.hidden) await pause(WAIT);
    // A person may be made or sign in at any moment.
    for (let waited = 0; !token && !me() && waited < WAIT; waited += 0.5) await pause(0.5);
    if (!token) return;
    /** @type {Api["Changes"]} */
    const news = await get("changes", { after: this.#cursor, wait: document.hidden ? 0 : WAIT });
    this.#cursor = news.next;
    if (news.changes.length) await this.#list(get);
    this.#home.change();
    await pause(1);
  }

  /** @param {(path: string, query?: object) => Promise<Api["PersonalGames"]>} get */
  async #list(get) {
    const games = [];
    /** @type {string | null} */
    let cursor = "";
    while (cursor !== null) {
      /** @type {Api["PersonalGames"]} */
      const page = await get("me/games", { cursor, limit: 200 });
      games.push(...page.games);
      cursor = page.next;
    }
    this.personal = games;
  }

  async #readRemembered() {
    const isDue = Date.now() - this.#readAt > REREAD_MS;
    if (isDue) this.#readAt = Date.now();
    for (const { id, isPersons, status, wallet } of this.games) {
      if (isPersons || (this.#read.has(id) && !(isDue && status === "active"))) continue;
      try {
        /** @type {Api["HostedGame"]} */
        const game = await ask("GET", `games/${encodeURIComponent(id)}`, { signal: this.#home.signal });
        const { round, result, to_act: turn } = game.state;
        const seats = wallet?.here.filter(
          (seat) =>
            !game.seats[seat].bot && (wallet.seats[seat] || (wallet.sure.includes(seat) && !game.seats[seat].person)),
        );
        const isTurn = game.status === "active" && seats?.includes(game.players.indexOf(turn?.player ?? ""));
        this.#read.set(id, {
          name: game.name,
          status: game.status,
          round,
          result,
          to_act: turn?.player,
          seats,
          your_turn: isTurn,
          display_names: Object.fromEntries(game.seats.map((seat) => [seat.player, seat.display_name ?? seat.player])),
          bots: game.seats.filter((seat) => seat.bot).map(({ player }) => player),
          stand_ins: game.seats.filter((seat) => seat.stand_in && game.status === "active").map(({ player }) => player),
        });
      } catch (error) {
        // Its tokens are kept, since a backup may yet bring the game back.
        this.#read.set(id, codeOf(error) === "not_found" ? { isGone: true } : { status: "active" });
      }
      this.#home.change();
    }
  }

  #signedOut() {
    forgetPerson();
    this.personal = [];
    this.invitations = [];
    this.#home.change({
      place: "top",
      notice: t("This browser has been signed out. A link from another device signs it in."),
    });
  }
}
