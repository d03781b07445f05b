// What is laid over the map while a move is made. Places come from the components.

import { h } from "../dom.js";
import { hexOf } from "../words.js";
import { hexesOf } from "./marks.js";
import { faceOf } from "./places.js";
import { trialPicture, trialToken } from "./trial.js";

const CLEAR_OF_WALLS = 4;
const RING_BY_SLOTS = [15, 21, 27];

/**
 * `targets` are hexes or stops to click, each {place, label, kind, onclick}. `trial` is a tile not yet laid, `token` a
 * city with a token not yet placed, and `fresh` the hex that the last move built on. With `spotlight`, each hex without
 * a target, a tile or a token on trial is dimmed.
 */
export function overlay(table, scene, viewBox, marks) {
  const { targets = [], spotlight, trial, token, fresh } = marks;
  const { parts } = table;
  const lit = new Set([...targets.map(({ place }) => hexOf(place)), ...hexesOf({ trial, token, routes: [] })]);
  return h(
    "g",
    null,
    spotlight && lit.size > 0 && veil(parts, viewBox, [...lit]),
    fresh && h("polygon.fresh", { key: "fresh", points: hexagon(parts, fresh, CLEAR_OF_WALLS) }),
    targets.map((each) => target(table, each)),
    trial && onTrial(parts, trial.hex, trialPicture(table, scene, trial)),
    token && onTrial(parts, token, trialToken(table, scene, token)),
  );
}

function veil(parts, viewBox, lit) {
  // On a wide screen there is more sea at each side than the picture has.
  const [x, y, width, height] = viewBox.split(" ").map(Number);
  const sheet = `M${x - 2 * width} ${y}h${5 * width}v${height}h${-5 * width}z`;
  const holes = lit.map((hex) => `M${hexagon(parts, hex)}z`);
  return h("path.veil", { d: sheet + holes.join("") });
}

function onTrial(parts, place, picture) {
  const hex = hexOf(place);
  return h(
    "g.trial",
    { key: "trial", "data-place": place },
    h("g", { transform: `translate(${parts.hexes[hex].centre})` }, picture),
    place === hex && h("polygon.frame", { points: hexagon(parts, hex) }),
  );
}

function target(table, { place, label, kind, onclick }) {
  const shape =
    place === hexOf(place) ? h("polygon", { points: hexagon(table.parts, place, CLEAR_OF_WALLS) }) : ring(table, place);
  const props = { key: place, class: kind, "data-place": place, role: "button", "aria-label": label, onclick };
  return h("g.target", props, h("title", null, label), shape);
}

function ring(table, stop) {
  const [hex, index] = stop.split("-");
  const { stops, rotation } = faceOf(table, hex);
  const { at, slots = 0 } = stops[index];
  const transform = `translate(${table.parts.hexes[hex].centre}) rotate(${60 * rotation}) translate(${at})`;
  return h("circle", { r: RING_BY_SLOTS[slots], transform });
}

function hexagon(parts, hex, inset = 0) {
  const [x, y] = parts.hexes[hex].centre;
  const radius = parts.drawing.radius - inset;
  const corner = (angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  return [0, 1, 2, 3, 4, 5].map((sixth) => corner((sixth * Math.PI) / 3)).join(" ");
}
