// Running trains: the best run, found by a job, or routes drawn by hand.

import { h } from "../dom.js";
import { t } from "../language.js";
import { stopPlace } from "../map/places.js";
import { byTrain, routeSample } from "../map/routes.js";
import { button } from "../widgets.js";
import { earnings } from "../words.js";
import { drawing } from "./drawing.js";
import { moveButton } from "./offers.js";

export function run(table) {
  const [best, richest] = ["revenue", "total"].map((goal) => {
    const job = table.loads.get(`best ${goal}`, `${table.live.stamp} ${table.draft.tries}`, () =>
      table.job({ type: "best_run", goal }),
    );
    return job.loading ? {} : job;
  });
  if (table.draft.routes) return drawing(table, best.value);
  const { trains } = table.live.state.run;
  const draw = (routes) =>
    table.edit({ routes: byTrain(trains, routes).map(({ train, path, halts }) => ({ train, path, halts })), active: 0 });
  const byHand = button(t("Draw routes"), () => draw([]), { key: "draw" });
  if (!best.value) {
    const again = best.error && button(t("Try again"), () => table.sketch({ tries: (table.draft.tries ?? 0) + 1 }));
    return {
      routes: [],
      controls: [h("p.quiet", null, best.error ?? t("Looking for the best run…")), again],
      confirm: byHand,
    };
  }

  const { routes, exact } = best.value;
  const command = (found) => ({ type: "run_routes", routes: found.routes });
  const total = (found) => found.revenue + found.subsidy;
  const earned = { earnings: earnings(best.value) };
  const take = exact ? t("Take the best run: {earnings}", earned) : t("Take the best run found: {earnings}", earned);
  const label = routes.length ? take : t("Run no trains");
  const other = richest.value && total(richest.value) > total(best.value) && richest.value;
  const richer = other && t("More for the treasury: {earnings}", { earnings: earnings(other) });
  const coloured = byTrain(trains, routes);
  return {
    routes: coloured,
    controls: [
      h(
        "ul.routes",
        null,
        coloured.map((route, index) => route.path.length > 0 && h("li", null, routeSummary(table, route, index))),
      ),
      routes.length
        ? button(t("Change these routes"), () => draw(routes), { class: "plain" })
        : h("p", null, t("There is no route to run.")),
      other && h("p", null, moveButton(table, richer, command(other))),
    ],
    confirm: [moveButton(table, label, command(best.value), { key: "best", class: "primary" }), byHand],
  };
}

function routeSummary(table, route, index) {
  const ends = [route.path[0], route.path.at(-1)].map((stop) => stopPlace(table, stop)).join(" – ");
  return [
    routeSample(table.parts, index),
    h("span.train", null, route.train),
    h("span", null, ends),
    h("strong", null, earnings(route)),
  ];
}
