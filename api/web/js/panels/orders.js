// Standing orders: moves that the server makes for a seat.

import { h } from "../dom.js";
import { checkbox, select } from "../widgets.js";

const RUNS = [
  ["", "Ask me"],
  ["revenue", "Run for the most revenue"],
  ["total", "Run for revenue and subsidy"],
];

export function orders(table) {
  const { players, status } = table.live;
  if (status !== "active") return h("p.quiet", null, "The game is over, so there are no orders to give.");
  const seats = [...players.keys()].filter((seat) => table.isHere(seat) && table.wallet.seats[seat]);
  if (!seats.length)
    return h("p.quiet", null, "Standing orders are private to a seat. Open your seat's link to give them.");
  return [
    h("p.quiet", null, "The server makes these moves for you, even while you are away. An undo clears them."),
    seats.map((seat) => ordersOf(table, seat)),
  ];
}

function ordersOf(table, seat) {
  const { state, players, version } = table.live;
  const { ordersSent = 0 } = table.view;
  const call = (method, json) =>
    table.call(method, `${table.path}/seats/${seat}/orders`, { json, token: table.wallet.seats[seat] });
  // Orders lapse as the game goes on, so they are read again with each move, and after each change.
  const held = table.load(`orders ${seat}`, `${version} ${ordersSent}`, () => call("GET"));
  if (!held.value) return h("p.quiet", null, held.error ?? "Reading the orders…");
  const given = held.value;
  const give = (name) => async (value) => {
    held.value = { ...given, [name]: value === "" ? null : value };
    table.change();
    await table.attempt(() => call("PUT", held.value));
    table.arrange({ ordersSent: (table.view.ordersSent ?? 0) + 1 });
  };
  const unfloated = state.market_order.filter((id) => !state.corporations[id].status.includes("floated"));
  const toFloat = [["", "None"], ...unfloated.map((id) => [id, id])];
  return h(
    "fieldset",
    { key: seat },
    h("legend", null, h("bdi", null, table.nameOf(players[seat]))),
    checkbox("Pass when that is all I can do", given.pass_when_forced, give("pass_when_forced")),
    h("label.row", null, "When my trains run", select(RUNS, given.run ?? "", give("run"))),
    checkbox("Sit out this stock round", given.pass_stock_round, give("pass_stock_round")),
    h(
      "label.row",
      null,
      "Buy shares until it floats",
      select(toFloat, given.buy_until_floated ?? "", give("buy_until_floated")),
    ),
  );
}
