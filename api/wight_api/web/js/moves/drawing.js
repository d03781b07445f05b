// Routes drawn by hand, stop by stop, and priced by the server as they grow.

import { h } from "../dom.js";
import { stopPlace } from "../map/places.js";
import { routeSample } from "../map/routes.js";
import { button, select } from "../widgets.js";
import { earnings, hexOf, money } from "../words.js";
import { moveButton } from "./offers.js";
import { continuations, extensions, shortened, stopsOf } from "./paths.js";

export function drawing(table, best) {
  const { routes, active } = table.draft;
  const { version, stamp } = table.live;
  const drawn = routes.filter(({ path }) => path.length > 1);
  const quote = table.loads.get("quote", stamp + JSON.stringify(drawn), () =>
    table.call("POST", `${table.path}/quotes`, { json: { version, routes: drawn } }),
  );
  const priced = quote.loading ? undefined : quote.value;
  const problems = quote.error ? [{ message: quote.error }] : (priced?.problems ?? []);
  const edit = (fields) => table.sketch({ routes: routes.with(active, { ...routes[active], ...fields }) });
  // A count of halts was chosen for one path; another starts again from the default.
  const redraw = (path) => edit({ path, halts: undefined });

  const train = (route, index) => {
    const price = priced?.routes[drawn.indexOf(route)];
    const heading = [
      routeSample(table.parts, index),
      h("span.train", null, route.train),
      h("strong", null, price ? earnings(price) : route.path.length > 1 ? "…" : "no route"),
    ];
    return button(heading, () => table.sketch({ active: index }), { class: "pick", "aria-pressed": index === active });
  };
  const current = routes[active];
  const short = priced && drawn.length > 0 && problems.length === 0 && shortfall(routes, priced, best);
  const stepBack = current.path.length > 0;
  const label = drawn.length ? `Run for ${priced ? earnings(priced) : "…"}` : "Run no trains";
  const command = { type: "run_routes", routes: drawn };
  return {
    routes,
    targets: targets(table, redraw),
    close: true,
    forgiving: true,
    controls: h(
      "div.drawing",
      { key: "drawing" },
      itinerary(table, current, priced?.routes[drawn.indexOf(current)]),
      tools(table, current, edit, redraw),
    ),
    // The trains stand with the button that runs them, where no scrolling can hide one.
    confirm: [
      h("div.picks", { key: "picks", role: "group", "aria-label": "Trains" }, routes.map(train)),
      h(
        "ul.problems",
        { key: "problems", "aria-live": "polite" },
        drawn.length > 0 && problems.map(({ message }) => h("li", null, message)),
        short && h("li.shortfall", null, short),
      ),
      moveButton(table, label, command, { key: "run", class: "primary", disabled: !priced || problems.length > 0 }),
      button("Step back", () => stepBack && redraw(shortened(current.path, current.path.at(-1))), {
        key: "step",
        "aria-disabled": !stepBack,
      }),
      button("Cancel", () => table.sketch({ routes: null }), {
        key: "back",
        "aria-keyshortcuts": "Escape",
      }),
    ],
  };
}

function shortfall(routes, priced, best) {
  if (!best || priced.revenue >= best.revenue) return null;
  const idle = routes.filter(({ path }) => path.length < 2).map(({ train }) => train);
  const unused = idle.length ? `No route for the ${new Intl.ListFormat("en-GB").format(idle)}. ` : "";
  return `${unused}The best run earns ${money(best.revenue)}.`;
}

function stopName(table, id) {
  const { stops } = table.live.state.run;
  const { kind, revenue } = stops.find((stop) => stop.id === id);
  const name = stopPlace(table, id);
  const alone = stops.filter((stop) => stop.hex === hexOf(id)).length === 1;
  return alone && kind !== "halt" ? name : `${name} (${revenue ? `${kind}, ${money(revenue)}` : kind})`;
}

function itinerary(table, { path }, price) {
  if (!path.length) return h("p.quiet", null, "Pick a stop on the map to start from, and then where to go.");
  const skipped = stopsOf(path).filter((id) => price && !price.counted.includes(id));
  const stop = (id) => h("li", null, h(skipped.includes(id) ? "s" : "span", null, stopName(table, id)));
  return [
    h("ol.itinerary", { "aria-label": "Stops" }, stopsOf(path).map(stop)),
    skipped.length > 0 && h("small", null, "Stops that are struck out do not count."),
  ];
}

/** The same choices as on the map, for the keyboard, and for two stops that more than one line joins. */
function tools(table, { path, halts }, edit, redraw) {
  const { stops, links } = table.live.state.run;
  const taken = table.draft.routes.map((route) => route.path);
  const onward = path.length
    ? extensions(links, path, taken)
    : stops.filter((stop) => stop.token).map((stop) => [stop.id]);
  const step = (longer) => {
    const via = longer.slice(path.length, -1);
    return button(`+ ${stopName(table, longer.at(-1))}${via.length ? ` via ${via.join(", ")}` : ""}`, () =>
      redraw(longer),
    );
  };
  const passed = stops.filter(({ id, kind }) => kind === "halt" && path.includes(id)).length;
  const counts = [["", "automatic"], ...Array.from({ length: passed + 1 }, (_, number) => [number, number])];
  const count = select(counts, halts ?? "", (value) => edit({ halts: value === "" ? undefined : Number(value) }));
  return [
    h("div.row.chips", { key: "onward", role: "group", "aria-label": "Next stop" }, onward.map(step)),
    path.length > 0 &&
      h(
        "div.row.chips",
        { key: "edit" },
        path.length > 1 && button("Other end", () => edit({ path: path.toReversed() }), { class: "plain" }),
        button("Clear", () => redraw([]), { class: "plain" }),
        passed > 0 && h("label", null, "Halts counted ", count),
      ),
  ];
}

function targets(table, redraw) {
  const { stops, links } = table.live.state.run;
  const { routes, active } = table.draft;
  const { path } = routes[active];
  const onward = continuations(
    links,
    path,
    routes.map((route) => route.path),
  );
  return stops.flatMap(({ id }) => {
    const target = (kind, next) => ({ place: id, label: stopName(table, id), kind, onclick: () => redraw(next) });
    if (!path.length) return target("near", [id]);
    if (path.includes(id)) return target(id === path.at(-1) ? "chosen" : "on", shortened(path, id));
    if (!onward.has(id)) return [];
    return target(stopsOf(onward.get(id)).length === stopsOf(path).length + 1 ? "near" : "far", onward.get(id));
  });
}
