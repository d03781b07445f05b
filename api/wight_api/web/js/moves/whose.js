// What the turn panel says about the seats at this screen: whose they are, their time, and their lapsed orders.

/** @import { Api, Child, Table } from "../types.js" */
import { h } from "../dom.js";
import { allOf, t, th } from "../language.js";
import { freshLapses, lapseInWords } from "../panels/lapses.js";
import { leftSeats } from "../panels/leaving.js";
import { hostsName, powersInWords } from "../powers.js";
import { sit } from "../table/arrival.js";
import { ownSeats } from "../table/proposals.js";
import { moment } from "../times.js";
import { button } from "../widgets.js";

/**
 * @param {Table} table
 * @param {number} seat
 */
export function seatName(table, seat) {
  return table.nameOf(table.live.players[seat]);
}

/**
 * @param {Table} table
 * @returns {Child}
 */
export function seatNotes(table) {
  const notes = [
    table.isOurTurn ? asHost(table) : waiting(table),
    table.seating.here.map((seat) => standIn(table, seat)),
    leftSeats(table),
    powers(table),
    due(table),
    freshLapses(table).map((lapse) => h("p.aside", { role: "status" }, lapseInWords(table, lapse))),
  ]
    .flat()
    .filter(Boolean);
  return notes.length > 0 && h("div.whose", { key: "whose" }, notes);
}

/**
 * Until their first move, a player is told of anyone who has power over them.
 * @param {Table} table
 */
function powers(table) {
  const { live, hostToken, history } = table;
  if (hostToken || !table.seating.here.length || (live.control === "players" && !live.arbiter)) return null;
  /** @type {Api["Entry"][]} */
  const line = history.lineTo(live.version);
  const hasMoved = line.some(({ player }) => table.isHere(live.players.indexOf(player ?? "")));
  return !hasMoved && h("small", null, powersInWords(live, hostsName(table)));
}

/** @param {Table} table */
function waiting(table) {
  const { here, host, isHeld } = table.seating;
  if (!here.length && !host && ownSeats(table).length) return [];
  const players = h("b", null, h("bdi", null, allOf(here.map((seat) => seatName(table, seat)))));
  const nobody = host
    ? t("You are the host, and have no seat.")
    : [t("You are watching."), table.live.control === "host" && [" ", t("To play, open the link to a seat from the host.")]];
  const seated = host ? th("You are {players}, and the host.", { players }) : th("You are {players}.", { players });
  const somebody = here.some(isHeld) ? seated : th("You are the host, and move for {players}.", { players });
  const who = here.length ? somebody : nobody;
  const seat = table.seatToAct;
  const player = seatName(table, seat);
  const question = t("Make this turn's moves for {player}?", { player });
  const cover = async () =>
    (await table.agrees({ question, details: [t("The log will say that the host did.")], yes: t("Make the moves") })) &&
    table.arrange({ covering: seat });
  const take = () => {
    sit(table, seat);
    table.attempt(() => table.refresh());
  };
  const { bot, stand_in: standing } = table.live.seats[seat];
  const offers = host &&
    !bot &&
    !standing && [
      button(t("Move for {player}…", { player }), cover, { class: "plain" }),
      !here.length && button(t("I am {player}", { player }), take, { class: "plain" }),
    ];
  return [h("div.row.apart.chips", null, h("p.quiet", null, who), offers)];
}

/**
 * Says so when it is the host's right, and not the seat's own, by which a move would be made.
 * @param {Table} table
 */
function asHost(table) {
  const { here, own, isHeld } = table.seating;
  const seat = table.seatToAct;
  if (!table.isHere(seat)) {
    const stop = button(t("Stop"), () => table.arrange({ covering: null }), { class: "plain" });
    return [h("div.aside.row.apart.chips", null, t("The log will say that the host moved."), stop)];
  }
  if (own(seat) || (isHeld(seat) && here.length < 2)) return [];
  /** @param {number} each */
  const only = (each) => {
    const choose = () => {
      table.keep({ here: [each], sure: [each] });
      table.attempt(() => table.refresh());
    };
    const player = seatName(table, each);
    const label = here.length > 1 ? t("I am only {player}", { player }) : t("I am {player}", { player });
    return button(player, choose, { class: "plain", "aria-label": label });
  };
  const words = here.length > 1 ? t("You move for each seat as host. Play only:") : t("The seat is free. Play as:");
  return [h("div.row.chips.hosting", null, h("small", null, words), here.map(only))];
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function standIn(table, seat) {
  const bot = table.live.seats[seat].stand_in;
  const token = table.seating.own(seat) ?? table.hostToken;
  const back = () => table.alter("PATCH", `/seats/${seat}`, { json: { stand_in: null }, token });
  const player = seatName(table, seat);
  const words = t("The deadline passed, so the {bot} bot is playing for {player}.", { bot, player });
  return bot && h("div.aside.row.apart", { role: "status" }, words, button(t("I am back"), back, { class: "primary" }));
}

/** @param {Table} table */
function due(table) {
  /** @type {Api["HostedGame"]} */
  const { due_at: at, reminded_at: reminded, deadline, seats } = table.live;
  const people = seats.filter((seat) => !seat.bot && !seat.stand_in);
  if (!deadline || !people.includes(seats[table.seatToAct])) return null;
  const player = seatName(table, table.seatToAct);
  if (!at) return h("small", null, t("No clock runs until {player} has opened their link.", { player }));
  const time = moment(at);
  if (reminded) return h("p.aside", null, t("This move was due by {time}.", { time }));
  if (deadline.then === "resign") return h("small", null, t("Due by {time}, or the seat resigns.", { time }));
  // The game waits for its last person.
  const hasStandIn = deadline.then === "bot" && people.length > 1;
  return h("small", null, hasStandIn ? t("Due by {time}, or a bot stands in.", { time }) : t("Due by {time}.", { time }));
}
