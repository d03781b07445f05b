// The chances through a game, and the moves at which it turned.

/** @import { Api, Table } from "../types.js" */

import { h } from "../dom.js";
import { percent, t } from "../language.js";
import { playerColumns } from "../names.js";
import { lineChart, playerLines } from "../panels/lines.js";
import { roundsOf } from "../table/moments.js";
import { button, grid, section } from "../widgets.js";
import { mayAsk, reviewOf } from "./jobs.js";
import { lookAtPoint, openReview, turningPoint } from "./turning-points.js";

/** Leads from the final scores to the review. @param {Table} table */
export function reviewButton(table) {
  return h("p", null, button(t("Review the game"), () => openReview(table), { class: "primary" }));
}

/** @param {Table} table */
export function reviewPanel(table) {
  const { live } = table;
  if (!mayAsk(table)) return h("p.quiet", null, t("Advice is switched off, so the review comes when the game is over."));
  const { game, result, curve: early, waiting } = reviewOf(table);
  const isActive = live.status === "active";
  const ask = () => table.arrange({ reviewed: live });
  const offer = isActive && game?.stamp !== live.stamp && h("p", null, button(t("Review the game so far"), ask));
  if (!game) return [h("p.quiet", null, t("A review shows everyone’s chances, and where the game turned.")), offer];
  const known = result ?? early;
  if (!known) return waiting;
  const found = result?.turning_points ?? [];
  const points = found.map((point, index) => turningPoint(table, point, index + 1));
  const none = h("p", null, t("Playouts proved no single move to be a mistake."));
  const list = points.length ? h("ol.turning-points", null, points) : none;
  const howToGo = t("Click the curve to look at that position.");
  return [
    offer,
    section(t("Chance to win"), curve(table, game.version, known, found), h("p.quiet", null, howToGo, " ", known.note)),
    section(t("Turning points"), result ? list : waiting),
    result?.losses && section(t("Points lost, by kind of decision"), lossTable(table, result.players, result.losses)),
  ];
}

/**
 * @param {Table} table
 * @param {string[]} players
 * @param {NonNullable<Api["Review"]["losses"]>} losses
 */
function lossTable(table, players, losses) {
  const cell = (/** @type {Api["Loss"]} */ { decisions, loss }) =>
    decisions ? String(Math.round(100 * loss)) : h("span.quiet", null, "–");
  const kinds = {
    auction: t("Auction"),
    shares: t("Shares"),
    track: t("Track"),
    tokens: t("Tokens"),
    runs: t("Runs"),
    dividends: t("Dividends"),
    trains: t("Trains"),
  };
  const rows = Object.entries(kinds).map(([kind, title]) => ({
    cells: [title, ...players.map((player) => cell(losses[player][kind]))],
  }));
  const headings = [t("Decisions"), ...playerColumns(table, players)];
  const note = t("Rough sums of the chance to win, against the moves of expert. Only the turning points were played out.");
  return h("div.losses", null, grid(t("Points lost"), headings, rows), h("p.quiet", null, note));
}

/**
 * @param {Table} table
 * @param {number} version
 * @param {Api["Curve"]} known
 * @param {Api["TurningPoint"][]} points
 */
function curve(table, version, { chances, versions }, points) {
  // An undo has a version of its own, but the position of the move that it led back to.
  const positionOf = (/** @type {Api["HostedGame"]} */ game) => versions.indexOf(table.history.lineTo(game.version).at(-1).version);
  const rounds = roundsOf(table.history.lineTo(version));
  const roundAt = (/** @type {number} */ at) => rounds.findLast(({ move }) => move <= at)?.brief;
  const labels = chances.map((_, move) => t("Move {move}, {round}", { move, round: roundAt(move) }));
  /** @type {{id: string}[]} */
  const players = playerLines(table);
  const lines = players.map((line) => ({ ...line, values: chances.map((each) => each[line.id]) }));
  return lineChart(table, t("Estimated chance to win"), labels, lines, {
    by: "move",
    format: percent,
    marks: [0, 0.25, 0.5, 0.75, 1],
    ticks: rounds.filter(({ kind }) => kind !== "operating").map(({ move, brief }) => [move, brief]),
    flags: points.map((point) => {
      const after = point.position + 1;
      return [after, chances[after][point.player], () => lookAtPoint(table, point)];
    }),
    here: positionOf(table.game),
    go: (/** @type {number} */ position) => table.lookAt(position === positionOf(table.live) ? null : versions[position]),
  });
}
