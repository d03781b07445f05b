// Telling the players apart, however alike their names and however narrow the screen.

/** @import { Table } from "./types.js" */
import { h } from "./dom.js";
import { t } from "./language.js";

// The letters that fit above a column, on a desk and on a phone with more than two columns.
const [WIDE, NARROW] = [10, 6];
// What a name that loses its middle keeps of its start.
const START = 2;

/**
 * Each name cut to fit a narrow column. Where two begin alike, it is the middle that goes: "Al…der" and "Al…dra".
 * @param {string[]} names
 * @param {number} room In letters.
 */
export function briefNames(names, room) {
  const spelt = names.map((name) => [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment));
  return spelt.map((letters) => {
    if (letters.length <= room) return letters.join("");
    const shared = Math.max(0, ...spelt.filter((other) => other !== letters).map((other) => alike(letters, other)));
    if (shared < room - 1) return `${letters.slice(0, room - 1).join("")}…`;
    const rest = room - 1 - START;
    const from = Math.min(shared, letters.length - rest);
    return `${letters.slice(0, START).join("")}…${letters.slice(from, from + rest).join("")}`;
  });
}

/**
 * How many letters two names have in common at their start.
 * @param {string[]} one
 * @param {string[]} other
 */
function alike(one, other) {
  const index = one.findIndex((letter, at) => letter !== other[at]);
  return index < 0 ? one.length : index;
}

/**
 * A player's name, after their seat's number in the colour that they have in the charts.
 * @param {Table} table
 * @param {string} player
 * @param {object} [props]
 */
export function numberedName(table, player, props) {
  const seat = table.live.players.indexOf(player);
  const mark = { "data-seat": seat + 1, style: { "--colour": `var(--series-${seat})` } };
  return h("span.numbered", mark, h("bdi", props, table.nameOf(player)));
}

/**
 * Headings for `grid`. Yours is the seat played here or, at a screen that several share, the one that is to act.
 * @param {Table} table
 * @param {string[]} [players]
 */
export function playerColumns(table, players = table.live.players) {
  const { here, isHeld } = table.seating;
  const names = players.map((player) => table.nameOf(player));
  const [brief, briefest] = [WIDE, players.length > 2 ? NARROW : WIDE].map((room) => briefNames(names, room));
  return players.map((player, index) => {
    const seat = table.live.players.indexOf(player);
    const isLone = here.length === 1 && isHeld(seat);
    const cut = briefest[index] === names[index] ? {} : { "data-brief": brief[index], "data-briefest": briefest[index] };
    return {
      heading: numberedName(table, player, cut),
      props: { class: "player", title: names[index], "data-you": isLone ? t("you") : null },
      isYours: isLone || (table.isHere(seat) && seat === table.seatToAct),
    };
  });
}

/**
 * What a game is called: its name, or else those of its players.
 * @param {{ name?: string | null, players: string[], display_names?: Record<string, string> }} game As in a listing.
 */
export function gameTitle(game) {
  return game.name ?? game.players.map((player) => listedName(game, player)).join(", ");
}

/**
 * @param {{ display_names?: Record<string, string> }} game As in a listing.
 * @param {string} player
 */
export function listedName({ display_names: names = {} }, player) {
  return Object.hasOwn(names, player) ? names[player] : player;
}

/**
 * What plays a seat in its player's place, if anything does.
 * @param {import("./types.js").Api["Seat"]} seat
 */
export function seatTag({ resigned, bot, stand_in: standIn }) {
  if (resigned) return t("resigned");
  return bot ? t("bot") : standIn && t("bot stands in");
}
