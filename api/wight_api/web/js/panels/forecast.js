import { pause } from "../api.js";
import { h } from "../dom.js";
import { money, t } from "../language.js";
import { topicOf } from "../learn/terms.js";
import { badge, button, grid, section } from "../widgets.js";
import { ending } from "../words.js";
import { scoreTable } from "./scores.js";

const SETTLING = 0.5;

export function forecast(table) {
  const { state, stamp } = table.game;
  if (state.result || (!table.past && table.live.status !== "active")) {
    return h("p.quiet", null, t("The game is over, so there is nothing to forecast."));
  }
  if (state.auction) return h("p.quiet", null, t("There will be a forecast once the auction is over."));
  if (state.ending && !state.nationalisation) {
    return h("p.quiet", null, ending(state.ending), " ", t("That ends the game, so no nationalisation is forecast."));
  }
  // A forecast is a job, so none is made for a position that is gone in a moment, as it is while bots move.
  const make = async () => {
    await pause(SETTLING);
    return table.game.stamp === stamp ? table.job({ type: "nationalisation" }) : null;
  };
  const { value, error, loading } = table.loads.get("forecast", `${stamp} ${table.view.forecasts}`, make);
  const again = () => table.arrange({ forecasts: (table.view.forecasts ?? 0) + 1 });
  if (loading) return h("p.quiet", null, t("Playing the game to its end…"));
  if (!value) return h("p.row", null, error, button(t("Try again"), again));
  const premise = value.hypothetical
    ? t("If nationalisation began now, the game would end like this.")
    : t("Nationalisation has begun. From here, the game would end like this.");
  const { summary, details } = topicOf(table.parts, "forecast");
  return [
    h("p", null, premise),
    h("div.narrow", null, scoreTable(table, t("Forecast scores"), value)),
    h("p.quiet", null, summary, value.hypothetical && [" ", details.join(" ")]),
    value.rounds.length > 0 && section(t("Revenues"), revenues(table.parts, value.rounds)),
  ];
}

function revenues(parts, rounds) {
  const ids = new Set(rounds.flatMap((round) => [...Object.keys(round.revenues), ...round.nationalised]));
  const cell = (id, round) => [
    round.nationalised.includes(id) && h("span.tag", null, t("nationalised")),
    id in round.revenues && ` ${money(round.revenues[id])}`,
  ];
  const rows = [...ids].map((id) => ({ cells: [badge(parts, id), ...rounds.map((round) => cell(id, round))] }));
  return grid(t("Forecast revenues"), [t("Corporation"), ...rounds.map((_, index) => t("Round {number}", { number: index + 1 }))], rows);
}
