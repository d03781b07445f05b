// Standing orders that have ended by themselves, and why.

/** @import { Api, Table } from "../types.js" */

import { allOf, t, tn } from "../language.js";

/**
 * @param {Table} table
 * @param {number} seat
 * @returns {Api["Lapse"] | undefined}
 */
export function lapseOf(table, seat) {
  const { you, version, stamp } = table.live;
  const token = table.seating.own(seat);
  /** @type {Api["You"] | undefined} */
  let told = you;
  // Several players at one screen read the game as its host, who is told nothing of orders.
  if (!you?.seats.includes(seat) && token && table.wallet.ordering.includes(seat)) {
    const read = () => table.call("GET", table.path, { query: { version }, token });
    told = table.loads.get(`lapse ${seat}`, `${stamp} ${table.view.ordersGiven}`, read).value?.you;
  }
  return told?.lapses?.find((lapse) => lapse.seat === seat);
}

/**
 * Those whose player has made no move since.
 * @param {Table} table
 */
export function freshLapses(table) {
  const { version, players } = table.live;
  return table.seating.here.flatMap((seat) => {
    const lapse = lapseOf(table, seat);
    if (!lapse) return [];
    /** @type {Api["Entry"][]} */
    const line = table.history.lineTo(version);
    const moved = line.findLast(({ player, by }) => player === players[seat] && by !== "order");
    return moved && moved.version > lapse.version ? [] : [lapse];
  });
}

/**
 * @param {Table} table
 * @param {Api["Lapse"]} lapse
 */
export function lapseInWords(table, { seat, orders, version, event }) {
  const titles = allOf(orders.map((name) => `“${table.parts.orders[name].title}”`));
  const values = { orders: titles, player: table.nameOf(table.live.players[seat]) };
  const lapsed =
    table.seating.here.length > 1
      ? tn("{player}'s order {orders} has lapsed.", "{player}'s orders {orders} have lapsed.", orders.length, values)
      : tn("Your order {orders} has lapsed.", "Your orders {orders} have lapsed.", orders.length, values);
  const cause =
    event === null ? t("There was an undo or a redo.") : (table.history.entry(version)?.events[event]?.text ?? "");
  return `${lapsed} ${cause}`;
}
