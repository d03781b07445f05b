// Scores: a forecast's totals, and the final ones in their parts.

/** @import { Child, Table } from "../types.js" */
import { h } from "../dom.js";
import { money, t } from "../language.js";
import { numberedName, playerColumns } from "../names.js";
import { badge, grid } from "../widgets.js";

/** @typedef {{scores: Record<string, number>, winners: string[], resigned?: string[]}} Outcome */

/**
 * @param {Table} table
 * @param {string} caption
 * @param {Outcome} outcome
 */
export function scoreTable(table, caption, outcome) {
  const rows = ranked(table, outcome).map((player) => ({
    cells: [name(table, player, outcome), h("strong", null, money(outcome.scores[player]))],
  }));
  return grid(caption, [t("Player"), t("Score")], rows);
}

/**
 * @param {Table} table
 * @param {Outcome} outcome
 */
export function finalScores(table, outcome) {
  const { players, market_order: order } = table.live.state;
  const ranking = ranked(table, outcome);
  /** @type {(heading: Child, amount: (player: string) => number | undefined) => {cells: Child[]}} */
  const part = (heading, amount) => ({
    cells: [heading, ...ranking.map(amount).map((each) => (each ? money(each) : h("span.quiet", null, "–")))],
  });
  const held = order.filter((id) => ranking.some((player) => id in players[player].holding_values));
  const rows = [
    part(t("Cash"), (player) => players[player].cash),
    ...held.map((id) => part(badge(table.parts, id), (player) => players[player].holding_values[id])),
    part(t("Privates"), (player) => players[player].private_value),
  ];
  const headings = [t("Made up of"), ...playerColumns(table, ranking)];
  return [scoreTable(table, t("Final scores"), outcome), grid(t("The parts of each score"), headings, rows)];
}

/**
 * @param {Table} table
 * @param {Outcome} outcome
 */
function ranked(table, { scores, resigned = [] }) {
  const left = table.live.players.filter((player) => !resigned.includes(player));
  return [...left.sort((a, b) => scores[b] - scores[a]), ...resigned.toReversed()];
}

/**
 * @param {Table} table
 * @param {string} player
 * @param {Outcome} outcome
 */
function name(table, player, { winners, resigned = [] }) {
  const tag = winners.includes(player) ? t("winner") : resigned.includes(player) && t("resigned");
  return [numberedName(table, player), tag && h("span.tag", null, tag)];
}
