import { pause } from "../api.js";
import { h } from "../dom.js";
import { badge, button, grid, section } from "../widgets.js";
import { ENDINGS, money } from "../words.js";
import { scoreTable } from "./scores.js";

const SETTLING = 0.5;

export function forecast(table) {
  const { state, stamp } = table.game;
  if (state.result || (!table.past && table.live.status !== "active")) {
    return h("p.quiet", null, "The game is over, so there is nothing to forecast.");
  }
  if (state.auction) return h("p.quiet", null, "There will be a forecast once the auction is over.");
  if (state.ending && !state.nationalisation) {
    return h("p.quiet", null, `${ENDINGS[state.ending]} That ends the game, so no nationalisation is forecast.`);
  }
  // A forecast is a job, so none is made for a position that is gone in a moment, as it is while bots move.
  const make = async () => {
    await pause(SETTLING);
    return table.game.stamp === stamp ? table.job({ type: "nationalisation" }) : null;
  };
  const { value, error, loading } = table.loads.get("forecast", `${stamp} ${table.view.forecasts}`, make);
  const again = () => table.arrange({ forecasts: (table.view.forecasts ?? 0) + 1 });
  if (loading) return h("p.quiet", null, "Playing the game to its end…");
  if (!value) return h("p.row", null, error, button("Try again", again));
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
