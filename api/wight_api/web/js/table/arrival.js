// Coming to a table: taking up an invitation, and adding the seat to the person's games.

/** @import { Api, Table } from "../types.js" */
import { ask, codeOf, me } from "../account.js";
import { claimAll } from "../claims.js";
import { t } from "../language.js";
import { hasTokens, linkTo, linkToken } from "../wallet.js";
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
  const game = await table.call("GET", table.path, { token }).catch((/** @type {unknown} */ error) => {
    if (codeOf(error) !== "unknown_token") throw error;
    return null;
  });
  if (table.closed) return;
  tidy();
  // This device may hold nothing of a game that is its person's.
  const mine = me()?.token;
  if (game && mine && !table.wallet.players) {
    await ask("GET", table.path, { token: mine }).then(
      (seen) => notePart(table, seen, mine),
      () => null,
    );
  }
  const { here, host } = seating(table.wallet, game, []);
  if (!game?.you) {
    table.change({ notice: t("That link no longer works. Ask the host for a new one.") });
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
 * The seats that this browser has tokens for become its person's. Says whether there were any.
 * @param {Table} table
 */
export async function adopt(table) {
  if (!hasTokens(table.wallet)) return false;
  await claimAll(table.id);
  table.keep({});
  return true;
}

/**
 * The host's link for another device, which opens at the same seats as this one.
 * @param {Table} table
 */
export function hostsLink(table) {
  const token = linkToken(table.id, "host");
  return token && `${linkTo(table.id, token)}&seats=${table.seating.here.join("-")}`;
}

/**
 * Remembers the person's seats and whether they are host, which only an answer to their own token tells.
 * @param {Table} table
 * @param {Api["HostedGame"]} game
 * @param {string | undefined} token
 */
export function notePart(table, { you }, token) {
  const person = me();
  if (!person || person.token !== token) return;
  const [hosting, held] = [you?.host ? person.id : null, you?.seats ?? []];
  if (hosting !== table.wallet.hosting || held.join() !== table.wallet.held.join()) table.keep({ hosting, held });
}
