import { h } from "../dom.js";
import { scoreTable } from "../moves/aside.js";
import { badge, grid, section } from "../widgets.js";
import { money } from "../words.js";

export function forecast(table) {
  const { state, stamp } = table.game;
  if (state.result) return h("p.quiet", null, "The game is over, so there is nothing to forecast.");
  if (state.auction) return h("p.quiet", null, "There will be a forecast once the auction is over.");
  // A forecast is a job, so while others move it is made only once for each corporation's turn.
  const position = (table.past || table.isOurTurn) && stamp;
  const key = JSON.stringify([state.round, state.to_act.corporation, position, table.view.opened]);
  const { value, error } = table.loads.get("forecast", key, () => table.job({ type: "nationalisation" }));
  if (!value) return h("p.quiet", null, error ?? "Playing the game to its end…");
  const premise = value.hypothetical ? "If nationalisation began now" : "Nationalisation has begun. From here";
  return [
    h("p", null, `${premise}, with every corporation making its best run, the game would end like this.`),
    h("div.narrow", null, scoreTable(table, "Forecast scores", value)),
    value.rounds.length > 0 && section("Revenues", revenues(table.parts, value.rounds)),
  ];
}

function revenues(parts, rounds) {
  const ids = new Set(rounds.flatMap((round) => [...Object.keys(round.revenues), ...round.nationalised]));
  const cell = (id, round) => [
    round.nationalised.includes(id) && h("span.tag", null, "nationalised"),
    id in round.revenues && ` ${money(round.revenues[id])}`,
  ];
  const rows = [...ids].map((id) => ({ cells: [badge(parts, id), ...rounds.map((round) => cell(id, round))] }));
  return grid("Forecast revenues", ["Corporation", ...rounds.map((_, index) => `Round ${index + 1}`)], rows);
}
