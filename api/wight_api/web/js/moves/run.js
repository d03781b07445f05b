// Running trains: the best run, found by a job, or routes drawn by hand.

import { h } from "../dom.js";
import { stopPlace } from "../map/places.js";
import { routeSample } from "../map/routes.js";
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
  const draw = (routes) => {
    const spare = [...routes];
    const take = (train) => {
      const index = spare.findIndex((route) => route.train === train);
      return index < 0 ? { train, path: [] } : spare.splice(index, 1)[0];
    };
    table.sketch({
      routes: table.live.state.run.trains.map(take).map(({ train, path, halts }) => ({ train, path, halts })),
      active: 0,
    });
  };
  const byHand = button("Draw routes", () => draw([]), { key: "draw" });
  if (!best.value) {
    const again = best.error && button("Try again", () => table.sketch({ tries: (table.draft.tries ?? 0) + 1 }));
    return {
      routes: [],
      controls: [h("p.quiet", null, best.error ?? "Looking for the best run…"), again],
      confirm: byHand,
    };
  }

  const { routes, exact } = best.value;
  const command = (found) => ({ type: "run_routes", routes: found.routes });
  const total = (found) => found.revenue + found.subsidy;
  const label = routes.length
    ? `${exact ? "Take the best run" : "Take the best run found"}: ${earnings(best.value)}`
    : "Run no trains";
  const other = richest.value && total(richest.value) > total(best.value) && richest.value;
  return {
    routes,
    controls: [
      h(
        "ul.routes",
        null,
        routes.map((route, index) => h("li", null, routeSummary(table, route, index))),
      ),
      routes.length
        ? button("Change these routes", () => draw(routes), { class: "plain" })
        : h("p", null, "There is no route to run."),
      other && h("p", null, moveButton(table, `More for the treasury: ${earnings(other)}`, command(other))),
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
