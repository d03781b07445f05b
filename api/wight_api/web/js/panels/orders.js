// Standing orders: moves that the server makes for a seat.

import { h } from "../dom.js";
import { t } from "../language.js";
import { checkbox, select } from "../widgets.js";
import { lapseInWords, lapseOf } from "./lapses.js";

// Each change replaces all of a seat's orders, so changes go one at a time, and a read waits for them.
let sending = Promise.resolve();

export function orders(table) {
  const { players, status } = table.live;
  if (status !== "active") return h("p.quiet", null, t("The game is over, so there are no orders to give."));
  const seats = [...players.keys()].filter((seat) => table.isHere(seat) && table.seating.own(seat));
  if (!seats.length) {
    const remedy = table.hostToken
      ? t("Take a seat and make its link, under Seats, to give them.")
      : t("Open your seat's link to give them.");
    return h("p.quiet", null, t("Standing orders are private to a seat."), " ", remedy);
  }
  return [
    h("p.quiet", null, t("The server makes these moves for you, even while you are away.")),
    seats.map((seat) => ordersOf(table, seat)),
  ];
}

function ordersOf(table, seat) {
  const { state, players, stamp } = table.live;
  const { ordersGiven = 0 } = table.view;
  const call = (method, json) =>
    table.call(method, `${table.path}/seats/${seat}/orders`, { json, token: table.seating.own(seat) });
  // Orders lapse as the game goes on, so they are read again with each move, and after each change.
  const held = table.loads.get(`orders ${seat}`, `${stamp} ${ordersGiven}`, () => sending.then(() => call("GET")));
  if (!held.value) return h("p.quiet", null, held.error ?? t("Reading the orders…"));
  const given = held.value;
  const lapse = lapseOf(table, seat);
  const give = (name) => (value) => {
    const change = { [name]: value === "" ? null : value };
    // What is on show may have lapsed since, and must not be given again.
    const send = async () => call("PUT", { ...(await call("GET")), ...change });
    sending = sending.then(() => table.attempt(send));
    // Giving orders clears the word that others have lapsed.
    if (lapse) sending.then(() => table.attempt(() => table.refresh()));
    table.keep({ ordering: [...new Set([...table.wallet.ordering, seat])] });
    held.value = { ...given, ...change };
    table.arrange({ ordersGiven: ordersGiven + 1 });
  };
  const unfloated = state.market_order.filter((id) => !state.corporations[id].status.includes("floated"));
  const toFloat = [["", t("None")], ...unfloated.map((id) => [id, id])];
  const runs = [
    ["", t("Ask me")],
    ["revenue", t("Run for the most revenue")],
    ["total", t("Run for revenue and subsidy")],
  ];
  const order = (name, choices) => {
    const { title, lapses } = table.parts.orders[name];
    const control = choices
      ? h("label.row", null, title, select(choices, given[name] ?? "", give(name)))
      : checkbox(title, given[name], give(name));
    return h("div.order-of", null, control, h("small", null, lapses));
  };
  return h(
    "fieldset",
    { key: seat },
    h("legend", null, h("bdi", null, table.nameOf(players[seat]))),
    lapse && h("p.aside", null, lapseInWords(table, lapse)),
    order("pass_when_forced"),
    order("run", runs),
    order("pass_stock_round"),
    order("buy_until_floated", toFloat),
  );
}
