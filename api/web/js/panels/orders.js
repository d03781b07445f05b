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
  const path = `/seats/${seat}/orders`;
  const token = table.wallet.seats[seat];
  // Orders lapse as the game goes on, so they are read again with each move.
  const held = table.load(`orders ${seat}`, version, () => table.call("GET", table.path + path, { token }));
  if (!held.value) return h("p.quiet", null, held.error ?? "Reading the orders…");
  const given = held.value;
  const give = (name) => (value) => {
    const json = Object.fromEntries(Object.entries({ ...given, [name]: value }).filter(([, each]) => each));
    held.value = json;
    table.change();
    table.attempt(() =>
      table.call("PUT", table.path + path, { json, token }).catch((error) => {
        held.value = given;
        throw error;
      }),
    );
  };
  const unfloated = state.market_order.filter((id) => !state.corporations[id].status.includes("floated"));
  const toFloat = [["", "None"], ...unfloated.map((id) => [id, id])];
  return h(
    "fieldset",
    { key: seat },
    h("legend", null, h("bdi", null, table.nameOf(players[seat]))),
    checkbox("Pass when that is all I can do", Boolean(given.pass_when_forced), give("pass_when_forced")),
    h("label.row", null, "When my trains run", select(RUNS, given.run ?? "", give("run"))),
    checkbox("Sit out this stock round", Boolean(given.pass_stock_round), give("pass_stock_round")),
    h(
      "label.row",
      null,
      "Buy shares until it floats",
      select(toFloat, given.buy_until_floated ?? "", give("buy_until_floated")),
    ),
  );
}
