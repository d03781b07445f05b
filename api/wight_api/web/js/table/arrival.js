// Coming to a table: taking up an invitation, and adding the seat to the person's games.

/** @import { Api, Table } from "../types.js" */
import { ask, claim, codeOf, me } from "../account.js";
import { linkTo } from "../wallet.js";
import { seating } from "./seating.js";

/**
 * An invitation never changes who this browser already is: `table.offered` then holds it, for the player to decide.
 * @param {Table} table
 * @param {string} token
 * @param {string | null} seats In a host's link, the numbers of the seats that the host plays.
 */
export async function takeUp(table, token, seats) {
  // The address bar is what people share: leave only the link for watching in it.
  const tidy = () => history.replaceState(history.state, "", location.href.replace(/&(token|seats)=[^&]*/g, ""));
  /** @type {Api["HostedGame"] | null} */
  const game = await table.call("GET", table.path, { token }).catch((error) => {
    if (codeOf(error) !== "unknown_token") throw error;
    return null;
  });
  if (table.closed) return;
  tidy();
  // This device may hold nothing of a game that is its person's.
  const mine = me()?.token;
  if (game && mine && !table.wallet.players) {
    await ask("GET", table.path, { token: mine }).then(
      (seen) => noteHost(table, seen, mine),
      () => null,
    );
  }
  const { here, host } = seating(table.wallet, game, []);
  if (!game?.you) {
    table.change({ notice: "That link no longer works. Ask the host for a new one." });
  } else if (game.you.seat === null) {
    const all = [...game.players.keys()];
    const named = all.filter((seat) => seats?.split("-").includes(String(seat)));
    const taken = seats === null ? { here: all } : { here: named, sure: named };
    table.keep({ host: token, ...(here.length ? {} : taken) });
  } else if (here.includes(game.you.seat) || !(here.length || host)) {
    sit(table, game.you.seat, token);
  } else {
    table.change({ offered: { seat: game.you.seat, token } });
  }
}

/**
 * Plays a seat at this screen from now on.
 * @param {Table} table
 * @param {number} seat
 * @param {string} [token] The seat's.
 */
export function sit(table, seat, token) {
  const { seats, sure } = table.wallet;
  const here = [...new Set([...table.seating.here, seat])];
  table.keep({ here, sure: [...new Set([...sure, seat])], seats: token ? { ...seats, [seat]: token } : seats });
}

/**
 * A lone player's seat becomes their person's, if it is nobody's yet.
 * Says whether it has. If not, its token still plays.
 * @param {Table} table
 * @param {Api["HostedGame"]} game
 */
export async function adopt({ wallet }, game) {
  const [seat, ...others] = seating(wallet, game, []).here;
  if (others.length || !wallet.seats[seat] || game.seats[seat].person || game.status !== "active") return false;
  return claim(game, seat, wallet.seats[seat]).then(
    () => true,
    () => false,
  );
}

/**
 * The host's link for another device, which opens at the same seats as this one.
 * @param {Table} table
 */
export function hostsLink(table) {
  return `${linkTo(table.id, table.wallet.host)}&seats=${table.seating.here.join("-")}`;
}

/**
 * Remembers that the person is this game's host, which only an answer to their own token tells.
 * @param {Table} table
 * @param {Api["HostedGame"]} game
 * @param {string | undefined} token
 */
export function noteHost(table, game, token) {
  const person = me();
  if (person && person.token === token && game.you?.host && table.wallet.hosting !== person.id) {
    table.keep({ hosting: person.id });
  }
}
