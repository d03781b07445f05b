// Who has power over a game, in words. Every screen from which a player may join one says so.

/** @import { Api, Child, Table } from "./types.js" */
import { h } from "./dom.js";

/** @typedef {Pick<Api["Lobby"], "control" | "arbiter">} Ruled */

const POWERS = "can move for anyone, take a seat, and undo, end or delete the game";

/**
 * For a list.
 * @param {Ruled} game
 */
export function powersInBrief({ control, arbiter }) {
  return `${control === "host" ? "the host controls it" : "the players control it"}${arbiter ? ", with an arbiter" : ""}`;
}

/**
 * @param {Ruled} game
 * @param {string} [host] The host's name, if they are at the table.
 * @returns {Child}
 */
export function powersInWords({ control, arbiter }, host) {
  const who =
    control === "host"
      ? [h("b", null, "The host controls the game"), ": ", h("bdi", null, host ?? "whoever set it up"), ` ${POWERS}.`]
      : [h("b", null, "The players control the game"), ": ending it, or undoing another's move, takes everyone's consent."];
  const also = control === "host" ? " So can an arbiter, who holds its key." : ` But an arbiter, who holds its key, ${POWERS}.`;
  return [who, arbiter && also];
}

/**
 * The name of the seat that the host holds, if any.
 * @param {Table} table
 */
export function hostsName(table) {
  const { host, seats } = table.live;
  const seat = seats.find(({ person }) => host && person === host);
  return seat && table.nameOf(seat.player);
}
