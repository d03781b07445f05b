// Routes drawn by hand, stop by stop, and priced by the server as they grow.

import { h } from "../dom.js";
import { allOf, money, t } from "../language.js";
import { stopPlace } from "../map/places.js";
import { routeSample } from "../map/routes.js";
import { undone } from "../table/drafts.js";
import { button, select } from "../widgets.js";
import { earnings, hexOf } from "../words.js";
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
  const edit = (fields) => table.edit({ routes: routes.with(active, { ...routes[active], ...fields }) });
  // A count of halts was chosen for one path; another starts again from the default.
  const redraw = (path) => edit({ path, halts: undefined });

  const train = (route, index) => {
    const price = priced?.routes[drawn.indexOf(route)];
    const heading = [
      routeSample(table.parts, index),
      h("span.train", null, route.train),
      h("strong", null, price ? earnings(price) : route.path.length > 1 ? "…" : t("no route")),
    ];
    return button(heading, () => table.sketch({ active: index }), { class: "pick", "aria-pressed": index === active });
  };
  const current = routes[active];
  const short = priced && drawn.length > 0 && problems.length === 0 && shortfall(routes, priced, best);
  const before = undone(table.draft);
  const label = drawn.length ? t("Run for {earnings}", { earnings: priced ? earnings(priced) : "…" }) : t("Run no trains");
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
      h("div.picks", { key: "picks", role: "group", "aria-label": t("Trains") }, routes.map(train)),
      h(
        "ul.problems",
        { key: "problems", "aria-live": "polite" },
        drawn.length > 0 && problems.map(({ message }) => h("li", null, message)),
        short && h("li.shortfall", null, short),
      ),
      moveButton(table, label, command, { key: "run", class: "primary", disabled: !priced || problems.length > 0 }),
      button(t("Step back"), () => before?.routes && table.redraft(before), {
        key: "step",
        "aria-disabled": !before?.routes,
      }),
      button(t("Cancel"), () => table.edit({ routes: null }), {
        key: "back",
        "aria-keyshortcuts": "Escape",
      }),
    ],
  };
}

function shortfall(routes, priced, best) {
  if (!best || priced.revenue >= best.revenue) return null;
  const idle = routes.filter(({ path }) => path.length < 2).map(({ train }) => train);
  const unused = idle.length ? [t("No route for the {trains}.", { trains: allOf(idle) })] : [];
  return [...unused, t("The best run earns {revenue}.", { revenue: money(best.revenue) })].join(" ");
}

function stopName(table, id) {
  const { stops } = table.live.state.run;
  const { kind, revenue } = stops.find((stop) => stop.id === id);
  const name = stopPlace(table, id);
  const alone = stops.filter((stop) => stop.hex === hexOf(id)).length === 1;
  const sort = { city: t("city"), town: t("town"), halt: t("halt"), pier: t("pier") }[kind];
  return alone && kind !== "halt" ? name : `${name} (${revenue ? `${sort}, ${money(revenue)}` : sort})`;
}

function itinerary(table, { path }, price) {
  if (!path.length) return h("p.quiet", null, t("Pick a stop on the map to start from, and then where to go."));
  const skipped = stopsOf(path).filter((id) => price && !price.counted.includes(id));
  const stop = (id) => h("li", null, h(skipped.includes(id) ? "s" : "span", null, stopName(table, id)));
  return [
    h("ol.itinerary", { "aria-label": t("Stops") }, stopsOf(path).map(stop)),
    skipped.length > 0 && h("small", null, t("Stops that are struck out do not count.")),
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
    const way = { stop: stopName(table, longer.at(-1)), hexes: longer.slice(path.length, -1).join(", ") };
    return button(`+ ${way.hexes ? t("{stop} via {hexes}", way) : way.stop}`, () => redraw(longer));
  };
  const passed = stops.filter(({ id, kind }) => kind === "halt" && path.includes(id)).length;
  const counts = [["", t("automatic")], ...Array.from({ length: passed + 1 }, (_, number) => [number, number])];
  const count = select(counts, halts ?? "", (value) => edit({ halts: value === "" ? undefined : Number(value) }));
  return [
    h("div.row.chips", { key: "onward", role: "group", "aria-label": t("Next stop") }, onward.map(step)),
    path.length > 0 &&
      h(
        "div.row.chips",
        { key: "edit" },
        path.length > 1 && button(t("Other end"), () => edit({ path: path.toReversed() }), { class: "plain" }),
        path.length > 1 && button(t("Drop the last stop"), () => redraw(shortened(path, path.at(-1))), { class: "plain" }),
        button(t("Clear"), () => redraw([]), { class: "plain" }),
        passed > 0 && h("label", null, t("Halts counted"), " ", count),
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
