// Standing orders: moves that the server makes for a seat.

import { h } from "../dom.js";
import { checkbox, select } from "../widgets.js";

const RUNS = [
  ["", "Ask me"],
  ["revenue", "Run for the most revenue"],
  ["total", "Run for revenue and subsidy"],
];

// Each change replaces all of a seat's orders, so changes go one at a time, and a read waits for them.
let sending = Promise.resolve();

export function orders(table) {
  const { players, status } = table.live;
  if (status !== "active") return h("p.quiet", null, "The game is over, so there are no orders to give.");
  const seats = [...players.keys()].filter((seat) => table.isHere(seat) && table.wallet.seats[seat]);
  if (!seats.length) {
    const remedy = table.wallet.host ? "Take a seat and make its link, under Seats," : "Open your seat's link";
    return h("p.quiet", null, `Standing orders are private to a seat. ${remedy} to give them.`);
  }
  return [
    h("p.quiet", null, "The server makes these moves for you, even while you are away. An undo clears them."),
    seats.map((seat) => ordersOf(table, seat)),
  ];
}

function ordersOf(table, seat) {
  const { state, players, stamp } = table.live;
  const { ordersGiven = 0 } = table.view;
  const call = (method, json) =>
    table.call(method, `${table.path}/seats/${seat}/orders`, { json, token: table.wallet.seats[seat] });
  // Orders lapse as the game goes on, so they are read again with each move, and after each change.
  const held = table.loads.get(`orders ${seat}`, `${stamp} ${ordersGiven}`, () => sending.then(() => call("GET")));
  if (!held.value) return h("p.quiet", null, held.error ?? "Reading the orders…");
  const given = held.value;
  const give = (name) => (value) => {
    const change = { [name]: value === "" ? null : value };
    // What is on show may have lapsed since, and must not be given again.
    const send = async () => call("PUT", { ...(await call("GET")), ...change });
    sending = sending.then(() => table.attempt(send));
    held.value = { ...given, ...change };
    table.arrange({ ordersGiven: ordersGiven + 1 });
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
