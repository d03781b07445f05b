// Standing orders that have ended by themselves, and why.

/** @import { Api, Table } from "../types.js" */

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
  const titles = new Intl.ListFormat("en-GB").format(orders.map((name) => `“${table.parts.orders[name].title}”`));
  const whose = table.seating.here.length > 1 ? `${table.nameOf(table.live.players[seat])}'s` : "Your";
  const cause =
    event === null ? "There was an undo or a redo." : (table.history.entry(version)?.events[event]?.text ?? "");
  return `${whose} ${orders.length > 1 ? `orders ${titles} have` : `order ${titles} has`} lapsed. ${cause}`;
}
