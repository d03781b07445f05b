// How the game has gone, round by round.

import { h } from "../dom.js";
import { money, t } from "../language.js";
import { playerColumns } from "../names.js";
import { button, grid, section } from "../widgets.js";
import { lineChart, playerLines } from "./lines.js";

export function chart(table) {
  const { version, state, status } = table.game;
  // The server plays the whole game through for these figures, so ask once a round, or when the tab is opened.
  const key = JSON.stringify([state.round, status, table.past?.version, table.view.opened]);
  const { value: stats, error } = table.loads.get("stats", key, () =>
    table.call("GET", `${table.path}/stats`, { query: { version } }),
  );
  if (!stats) return h("p.quiet", null, error ?? t("Adding up…"));
  const { measure = "values" } = table.view;
  const measures = { values: t("Players' worth"), prices: t("Share prices"), revenues: t("Revenues") };
  const choice = ([name, label]) =>
    button(label, () => table.arrange({ measure: name }), { "aria-pressed": name === measure });
  const rounds = stats.rounds.filter((round) => Object.keys(round[measure]).length);
  return [
    h("div.row.chips", { role: "group", "aria-label": t("What to chart") }, Object.entries(measures).map(choice)),
    rounds.length
      ? lineChart(
          table,
          measures[measure],
          rounds.map((round) => round.name),
          series(table, rounds, measure),
        )
      : h("p.quiet", null, t("Nothing to show yet.")),
    section(t("Where the money came from"), income(table, stats.income)),
  ];
}

function series(table, rounds, measure) {
  const { corporations } = table.parts;
  const lines =
    measure === "values"
      ? playerLines(table)
      : Object.keys(corporations).map((id) => ({ id, name: id, colour: corporations[id].colour, kind: "livery" }));
  return lines
    .map((line) => ({ ...line, values: rounds.map((round) => round[measure][line.id]) }))
    .filter(({ values }) => values.some(Number.isFinite));
}

function income(table, byPlayer) {
  const { players } = table.game;
  const reasons = new Set(players.flatMap((player) => Object.keys(byPlayer[player])));
  const sources = {
    starting_cash: t("Starting cash"),
    private_income: t("Private income"),
    private_sale: t("Private sale"),
    share_sale: t("Share sale"),
    dividend: t("Dividend"),
  };
  const rows = [...reasons].map((reason) => ({
    cells: [sources[reason] ?? t("Other"), ...players.map((player) => money(byPlayer[player][reason] ?? 0))],
  }));
  return grid(t("Income"), [t("Source"), ...playerColumns(table)], rows);
}
