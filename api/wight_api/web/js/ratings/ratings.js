// A rating beside a name, what a game did to it, and what it means that a game is rated.

/** @import { Api, Child, Table } from "../types.js" */
/** @import { Loads } from "../table/loads.js" */
/** @import { Screen } from "../screen.js" */
import { h } from "../dom.js";
import { t, tn } from "../language.js";
import { grid } from "../widgets.js";

/** @typedef {Pick<Screen, "call"> & { loads: Loads }} Loader */

// With a larger deviation, a rating is marked as unsure.
const SURE = 150;

/** @param {string} id */
export function profileLink(id) {
  return `#profile=${id}`;
}

/** @param {Api["ProfileRating"]} rating */
export function inBrief({ value, deviation }) {
  return deviation > SURE ? `${value}?` : `${value}`;
}

/** @param {Api["ProfileRating"]} rating */
export function inFull({ value, deviation, games }) {
  const figures = { value, deviation };
  return tn("{value} ± {deviation}, after {count} game", "{value} ± {deviation}, after {count} games", games, figures);
}

/** @param {Api["RatedSeat"]} seat */
export function change({ before, after }) {
  const points = after.value - before.value;
  const sign = points > 0 ? "+" : points < 0 ? "−" : "±";
  return h("span.change", { class: points > 0 ? "gain" : points < 0 && "loss" }, sign, Math.abs(points));
}

/**
 * @param {Loader} screen
 * @param {string} id
 * @param {unknown} key It is fetched again when this changes.
 * @returns {Api["ProfileRating"] | undefined}
 */
function fetched(screen, id, key = "") {
  return screen.loads.get(`profile ${id}`, key, () => screen.call("GET", `people/${id}`)).value?.rating;
}

/**
 * As plain text, for inside a link.
 * @param {Loader} screen
 * @param {Api["Member"]} member
 */
export function nameWithRating(screen, { id, name }) {
  const rating = fetched(screen, id);
  return rating ? `${name} (${inBrief(rating)})` : name;
}

/**
 * It leads to their profile. Nothing, for someone who has no rating.
 * @param {Loader} screen
 * @param {string} id
 * @param {unknown} [key]
 * @returns {Child}
 */
export function ratingOf(screen, id, key) {
  const rating = fetched(screen, id, key);
  if (!rating) return null;
  const title = t("Rating: {rating}", { rating: inFull(rating) });
  return h("a.rating", { href: profileLink(id), title, "aria-label": title }, inBrief(rating));
}

/**
 * @param {Table} table
 * @param {number} seat
 */
export function seatsRating(table, seat) {
  const { profile } = table.live.seats[seat];
  return profile && ratingOf(table, profile, Boolean(resultOf(table)));
}

/**
 * @param {Table} table
 * @returns {Api["RatedGame"] | undefined}
 */
function resultOf(table) {
  if (!table.live.rated || table.live.status !== "finished") return undefined;
  return table.loads.get("ratings", "", () => table.call("GET", `${table.path}/ratings`)).value;
}

/**
 * For a game that is over.
 * @param {Table} table
 * @returns {Child}
 */
export function ratingChanges(table) {
  const { rated, seats, players } = table.live;
  if (!rated) return seats[0].profile && h("p.quiet", null, voidInWords());
  const rows = resultOf(table)
    ?.seats.map((seat, number) => ({ seat, name: h("bdi", null, table.nameOf(players[number])) }))
    .sort((a, b) => a.seat.place - b.seat.place)
    .map(({ seat, name }) => ({
      cells: [h("a", { href: profileLink(seat.id) }, name), inBrief(seat.after), change(seat)],
    }));
  return rows && grid(t("New ratings"), [t("Player"), t("Rating"), t("Change")], rows);
}

/**
 * Whether ratings depend on how the game goes on.
 * @param {Api["HostedGame"]} game
 */
export function isAtStake({ rated, status }) {
  return rated && status === "active";
}

/**
 * Whether the server refuses this proposal because the game is rated.
 * @param {Api["HostedGame"]} game
 * @param {Api["Proposal"]["type"]} type
 */
export function isBarred(game, type) {
  if (!isAtStake(game)) return game.rated && type === "rewind";
  const hasBots = game.seats.some(({ bot, resigned }) => bot && !resigned);
  return hasBots || type === "delete" || (type === "abandon" && game.seats.some(({ resigned }) => resigned));
}

/**
 * For a list of rules. Nothing, unless it is rated or was meant to be.
 * @param {Api["Lobby"] | Api["HostedGame"]} game
 * @returns {Child}
 */
export function ratedRule(game) {
  if (!game.rated) return "seats" in game && game.seats[0].profile && h("li", null, voidInWords());
  const words = t("Its result is final, and anyone can find it on your profile. There is no advice.");
  return h("li", null, h("b", null, t("Rated")), ": ", words);
}

function voidInWords() {
  return t("This game is not rated, since it was given up before every seat had moved.");
}
