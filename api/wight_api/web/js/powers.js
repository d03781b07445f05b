// Who has power over a game, in words. Every screen from which a player may join one says so.

/** @import { Api, Child, Table } from "./types.js" */
import { h } from "./dom.js";
import { t, th } from "./language.js";

/** @typedef {Pick<Api["Lobby"], "control" | "arbiter" | "rated">} Ruled */

/**
 * For a list.
 * @param {Ruled} game
 */
export function powersInBrief({ control, arbiter }) {
  if (control === "host") return arbiter ? t("the host controls it, with an arbiter") : t("the host controls it");
  return arbiter ? t("the players control it, with an arbiter") : t("the players control it");
}

/**
 * @param {Ruled} game
 * @param {string} [host] The host's name, if they are at the table.
 * @returns {Child}
 */
export function powersInWords({ control, arbiter, rated }, host) {
  if (control === "host") {
    const who = h("bdi", null, host ?? t("whoever set it up"));
    return [
      h("b", null, t("The host controls the game")),
      ": ",
      th("{host} can move for anyone, take a seat, and undo, end or delete the game.", { host: who }),
      arbiter && [" ", t("So can an arbiter, who holds its key.")],
    ];
  }
  return [
    h("b", null, t("The players control the game")),
    ": ",
    t("ending it, or undoing another's move, takes everyone's consent."),
    arbiter && [
      " ",
      rated
        ? t("But an arbiter, who holds its key, can abandon or delete the game, which then does not count.")
        : t("But an arbiter, who holds its key, can move for anyone, take a seat, and undo, end or delete the game."),
    ],
  ];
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
