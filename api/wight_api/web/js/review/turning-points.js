// A turning point: the move that was played beside a better one, in the review and at its position.

/** @import { Api, Table, View } from "../types.js" */
import { h } from "../dom.js";
import { percent, t, th, tn } from "../language.js";
import { detail, sceneAt } from "../map/detail.js";
import { roundsOf } from "../table/moments.js";
import { asBot, HERE } from "../who.js";
import { button } from "../widgets.js";
import { fork } from "./fork.js";
import { reviewOf } from "./jobs.js";
import { hexesIn, pin, pointing, titleOf } from "./pointing.js";
import { described, howToShow, showButton } from "./suggestions.js";

/** @typedef {Api["TurningPoint"]} Point */

/** @param {Table} table */
export function openReview(table) {
  table.arrange({ tab: "Review", foldedOn: table.draft });
  requestAnimationFrame(() => {
    /** @type {HTMLElement | null} */ (document.querySelector(".tabs [aria-selected=true]"))?.focus();
    // The tabs themselves have no box to scroll to.
    document.querySelector(".tabs-mark")?.scrollIntoView({ block: "start" });
  });
}

/**
 * Goes to the position of a turning point, with one of its moves on the map.
 * @param {Table} table
 * @param {Point} point
 * @param {Api["RatedMove"]} move
 */
export function lookAtPoint(table, point, move = bothMoves(point)[1]) {
  // The way back is in the turn panel, which the review hid on a phone.
  table.arrange({ foldedOn: null, turningPointAt: point.version });
  pin(table, hexesOfPoint(point).length ? move : null, point.version);
  table.lookAt(point.version);
  document.getElementById("turn-heading")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * The move that was played, and the better one with its reason.
 * @param {Point} point
 */
function bothMoves({ move, better, reason }) {
  return [move, { ...better, reason }];
}

/** @param {Point} point */
function hexesOfPoint({ move, better }) {
  return [...hexesIn(move), ...hexesIn(better)];
}

/**
 * @param {Table} table
 * @param {Point} point
 * @param {Api["RatedMove"]} move
 */
function words(table, point, move) {
  const chance = percent(move.chances[point.player]);
  const isBetter = move.command === point.better.command;
  const heading = isBetter ? t("Better: {chance} to win", { chance }) : t("Played: {chance} to win", { chance });
  return [h("strong", { class: isBetter && "better" }, heading), titleOf(table, move)];
}

/** @param {Point} point */
function verdict({ difference, error, reason }) {
  const [count, margin] = [Math.round(100 * difference), Math.max(1, Math.round(100 * (error ?? 0)))];
  const gain =
    error === undefined
      ? tn("It looks better by {count} point.", "It looks better by {count} points.", count)
      : tn("Playouts found it better by at least {count} point (± {margin}).", "Playouts found it better by at least {count} points (± {margin}).", count, { margin });
  return h("p", null, reason && [reason, " "], h("span.quiet", null, gain));
}

/**
 * @param {Table} table
 * @param {Point} point
 * @param {View} other The button that stands beside it.
 */
function tryAgain(table, { player, version }, other) {
  const who = table.live.players.map((each) => (each === player ? HERE : asBot("expert")));
  const names = { player: h("bdi", null, table.nameOf(player)) };
  return [
    h("div.row", null, button(th("Try again as {player}", names), () => fork(table, version, who)), other),
    h("small", null, th("You get the seat of {player} in a new game from this position, against the expert bot.", names)),
  ];
}

/**
 * As the review lists it. Moves on the map each have a picture.
 * @param {Table} table
 * @param {Point} point
 * @param {number} number
 */
export function turningPoint(table, point, number) {
  const hexes = hexesOfPoint(point);
  const scene = hexes.length ? sceneAt(table, point.version) : undefined;
  const side = (/** @type {Api["RatedMove"]} */ move) => {
    const text = h("span", null, words(table, point, move));
    if (!hexes.length) return h("div.suggestion", null, text);
    // A pass is pictured where the other move would have been made.
    const picture = detail(table, scene, move.command, hexesIn(move).length ? hexesIn(move) : hexes);
    const props = { class: "suggestion", ...described(table, move), ...(scene && pointing(table, move, scene)) };
    return button([picture, text], () => lookAtPoint(table, point, move), props);
  };
  const round = roundsOf(table.history.lineTo(point.version)).at(-1)?.name;
  const names = { player: h("bdi", null, table.nameOf(point.player)), move: point.position + 1, round };
  return h(
    "li",
    null,
    h("h4", null, h("span.flag", { "aria-hidden": true }, number), h("span", null, th("{player}, move {move}, {round}", names))),
    h("div.pair", null, bothMoves(point).map(side)),
    verdict(point),
    tryAgain(table, point, button(t("Look at the position"), () => lookAtPoint(table, point))),
  );
}

/**
 * For the turn panel, while the position on show is that of the turning point which led there.
 * @param {Table} table
 */
export function turningPointOnShow(table) {
  const { past, view } = table;
  if (!past || view.turningPointAt !== past.version) return null;
  const point = reviewOf(table).result?.turning_points.find(({ version }) => version === past.version);
  if (!point) return null;
  const isOnMap = hexesOfPoint(point).length > 0;
  const side = (/** @type {Api["RatedMove"]} */ move) =>
    isOnMap ? showButton(table, move, words(table, point, move)) : h("div.suggestion", null, h("span", null, words(table, point, move)));
  return h(
    "section.advice",
    { "aria-label": t("Turning point") },
    h("div.pair", null, bothMoves(point).map(side)),
    verdict(point),
    isOnMap && howToShow(),
    tryAgain(table, point, button(t("Back to the review"), () => openReview(table))),
  );
}
