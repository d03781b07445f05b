// Leaving a game: resigning, or handing the seat to a bot. And the time that each player has used.

/** @import { Child, Table } from "../types.js" */
import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { t, th } from "../language.js";
import { isAtStake } from "../ratings/ratings.js";
import { ownSeats } from "../table/proposals.js";
import { duration } from "../times.js";
import { botOptions } from "../who.js";
import { button, form, section } from "../widgets.js";

/**
 * @param {Table} table
 * @returns {Child}
 */
export function leaving(table) {
  const { seats, status } = table.live;
  const own = ownSeats(table).filter((seat) => !seats[seat].resigned);
  const row = (/** @type {number} */ seat) =>
    h(
      "div.row",
      { key: seat },
      own.length > 1 && h("b", null, h("bdi", null, table.nameOf(seats[seat].player))),
      seats[seat].bot ? takeBack(table, seat) : !isAtStake(table.live) && handOver(table, seat),
      resign(table, seat),
    );
  return status === "active" && own.length > 0 && section(t("Leave"), own.map(row));
}

/**
 * For the turn panel: what has become of the seats that this screen has left.
 * @param {Table} table
 * @returns {Child[]}
 */
export function leftSeats(table) {
  return ownSeats(table).map((seat) => {
    const { player, bot, resigned } = table.live.seats[seat];
    const name = h("bdi", null, table.nameOf(player));
    const words = resigned
      ? th("{player} has resigned, and a bot plays on.", { player: name })
      : th("The {bot} bot plays for {player}.", { bot, player: name });
    return bot && h("div.aside.row.apart", { role: "status" }, h("span", null, words), !resigned && takeBack(table, seat));
  });
}

/**
 * @param {Table} table
 * @returns {Child}
 */
export function timeUsed(table) {
  const { players, time_used: used } = table.live;
  const item = (/** @type {string} */ player) =>
    h("li", null, h("strong", null, h("bdi", null, table.nameOf(player))), ": ", duration(used?.[player] ?? 0));
  return used && section(t("Time used"), h("ul", null, players.map(item)));
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {string | null} bot
 */
function setBot(table, seat, bot) {
  table.alter("PATCH", `/seats/${seat}`, { json: { bot }, token: table.seating.own(seat) });
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function takeBack(table, seat) {
  return button(t("Take the seat back"), () => setBot(table, seat, null), { class: "primary" });
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function handOver(table, seat) {
  const bots = botOptions(table.parts, "challenge");
  const warning = t("You can take it back. Until then, the others may end or rewind the game without asking you.");
  return form(
    { class: "row" },
    async (/** @type {{ bot: string }} */ { bot }) => {
      const question = t("Hand the seat to the {bot} bot?", { bot });
      if (await confirmed({ question, details: [warning], yes: t("Hand it over") })) setBot(table, seat, bot);
    },
    h("select", { name: "bot", "aria-label": t("Bot to play on") }, bots),
    h("button", null, t("Hand to this bot")),
  );
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function resign(table, seat) {
  const { seats } = table.live;
  const player = table.nameOf(seats[seat].player);
  const then =
    seats.filter((each) => !each.resigned).length > 2
      ? t("{player} comes last, and a bot plays the seat on.", { player })
      : t("{player} comes last, and the game ends.", { player });
  const counts = table.live.rated ? [t("It counts for the ratings, unless a seat has yet to move.")] : [];
  const details = [then, ...counts, t("This cannot be undone.")];
  const question = { question: t("Resign?"), details, yes: t("Resign"), danger: true };
  const token = table.seating.own(seat);
  const leave = async () => (await confirmed(question)) && table.alter("POST", `/seats/${seat}/resignation`, { token });
  return button(t("Resign"), leave, { class: "danger" });
}
