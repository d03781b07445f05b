// How the game has gone, round by round.

import { h } from "../dom.js";
import { button, grid, section } from "../widgets.js";
import { humanise, money } from "../words.js";
import { lineChart, playerLines } from "./lines.js";

const MEASURES = { values: "Players' worth", prices: "Share prices", revenues: "Revenues" };

export function chart(table) {
  const { version, state, status } = table.game;
  // The server plays the whole game through for these figures, so ask once a round, or when the tab is opened.
  const key = JSON.stringify([state.round, status, table.past?.version, table.view.opened]);
  const { value: stats, error } = table.loads.get("stats", key, () =>
    table.call("GET", `${table.path}/stats`, { query: { version } }),
  );
  if (!stats) return h("p.quiet", null, error ?? "Adding up…");
  const { measure = "values" } = table.view;
  const choice = ([name, label]) =>
    button(label, () => table.arrange({ measure: name }), { "aria-pressed": name === measure });
  const rounds = stats.rounds.filter((round) => Object.keys(round[measure]).length);
  return [
    h("div.row.chips", { role: "group", "aria-label": "What to chart" }, Object.entries(MEASURES).map(choice)),
    rounds.length
      ? lineChart(
          table,
          MEASURES[measure],
          rounds.map((round) => round.name),
          series(table, rounds, measure),
        )
      : h("p.quiet", null, "Nothing to show yet."),
    section("Where the money came from", income(table, stats.income)),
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
  const rows = [...reasons].map((reason) => ({
    cells: [humanise(reason), ...players.map((player) => money(byPlayer[player][reason] ?? 0))],
  }));
  return grid("Income", ["Source", ...players.map((player) => h("bdi", null, table.nameOf(player)))], rows);
}
