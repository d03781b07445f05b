// The map: the server's board.svg, with routes, a tile on trial and things to click laid over it.

import { fromSvg, h } from "../dom.js";
import { button } from "../widgets.js";
import { hexOf } from "../words.js";
import { routeLine, routesByPiece } from "./routes.js";
import { tilePicture } from "./tile.js";

let drawn = {};
let revealed = null;

/** `move` may have `routes`, a `trial` ({hex, tile, rotation}) and `targets` ({place, label, kind, onclick}). */
export function mapPanel(table, { routes = [], trial, targets = [] }) {
  const { state, version } = table.game;
  const key = JSON.stringify([state.tiles, Object.values(state.corporations).map((each) => each.tokens)]);
  const svg = table.load("board", key, () => table.call("GET", `${table.path}/board.svg`, { query: { version } }));
  const { zoomed } = table.view;
  const zoom = button(zoomed ? "Whole map" : "Zoom in", () => table.arrange({ zoomed: !zoomed }), { class: "zoom" });
  let picture = h("p.quiet", null, svg.error ?? "Drawing the map…");
  if (svg.value) {
    const board = markedBoard(table.parts, svg.value, routes);
    const overlay = h(
      "g",
      null,
      targets.map((each) => target(table, each)),
      trial && trialTile(table.parts, trial),
    );
    picture = h("svg", { ...board.props, role: "group", "aria-label": "Map" }, board.children, overlay);
  }
  return h(
    "section.map",
    { class: zoomed && "zoomed", "aria-busy": svg.loading },
    h("div.viewport", null, picture),
    zoom,
  );
}

/** On a screen too small for all of it, brings the part of the map that matters into sight, once per choice. */
export function revealTargets(table) {
  const viewport = document.querySelector(".map .viewport");
  const marks = [".target.chosen", ".target.near", ".target"]
    .map((each) => viewport.querySelectorAll(each))
    .find((each) => each.length);
  const key = marks && [table.game.stamp, table.view.zoomed, marks[0].dataset.place].join();
  if (key === revealed) return;
  revealed = key;
  if (!marks || (!matchMedia("(max-width: 900px)").matches && !table.view.zoomed)) return;
  marks[Math.floor(marks.length / 2)].scrollIntoView({ block: "nearest", inline: "center" });
}

function markedBoard(parts, svg, routes) {
  const key = JSON.stringify(routes.map((route) => route.path));
  if (drawn.svg === svg && drawn.key === key) return drawn.view;
  const marks = routesByPiece(routes);
  const view = fromSvg(svg, (each, node) => {
    // The picture outlives the version that it was fetched for, and so must not keep that version's run.
    if (node.matches(".route, .run-key")) return null;
    const { ends } = node.dataset;
    const index = ends && marks.get(`${node.closest("[data-hex]").dataset.hex} ${ends}`);
    if (index >= 0) each.children.push(routeLine(parts, index, each.children[0].props.d));
    return each;
  });
  drawn = { svg, key, view };
  return view;
}

function trialTile(parts, { hex, tile, rotation }) {
  const transform = `translate(${parts.hexes[hex].centre})`;
  const outline = h("polygon.frame", { points: hexagon(parts.drawing.radius) });
  return h("g.trial", { key: "trial", transform }, tilePicture(parts, tile, rotation).children, outline);
}

function target(table, { place, label, kind, onclick }) {
  const hex = hexOf(place);
  const { centre, stops } = table.parts.hexes[hex];
  const props = { key: place, class: kind, "data-place": place, role: "button", "aria-label": label, onclick };
  let transform = `translate(${centre})`;
  let shape = h("polygon", { points: hexagon(table.parts.drawing.radius - 4) });
  if (place !== hex) {
    const laid = table.game.state.tiles[hex];
    const { at, slots = 0 } = (laid ? table.parts.tiles[laid.tile].stops : stops)[place.split("-")[1]];
    transform += ` rotate(${60 * (laid?.rotation ?? 0)}) translate(${at})`;
    shape = h("circle", { r: [15, 21, 27][slots] });
  }
  return h("g.target", { ...props, transform }, h("title", null, label), shape);
}

function hexagon(radius) {
  const corner = (sixth) => [Math.cos, Math.sin].map((along) => radius * along((sixth * Math.PI) / 3));
  return [0, 1, 2, 3, 4, 5].map(corner).join(" ");
}
