// Marks routes on the track of board.svg, whose pieces say what they join in `data-ends`.

import { h } from "../dom.js";
import { hexOf } from "../words.js";

/** Track as the route of that number shows it. */
export function routeLine(parts, index, d) {
  const { colour, dash } = parts.drawing.routes[index % parts.drawing.routes.length];
  return h(
    "g.route",
    { "data-route": index },
    h("path", { d, stroke: colour }),
    h("path.pattern", { d, "stroke-dasharray": dash }),
  );
}

export function routeSample(parts, index) {
  return h("svg.sample", { viewBox: "0 -7 40 14", "aria-hidden": true }, routeLine(parts, index, "M0 0H40"));
}

/** A route for each train, empty if it stands idle. A route's place gives its colour, which so stays with its train. */
export function byTrain(trains, routes) {
  const spare = [...routes];
  const take = (train) => {
    const index = spare.findIndex((route) => route.train === train);
    return index < 0 ? { train, path: [] } : spare.splice(index, 1)[0];
  };
  return [...trains.map(take), ...spare];
}

/** The number of the route on each piece of track, by its hex and its `data-ends`. */
export function routesByPiece(routes) {
  return new Map(routes.flatMap(({ path }, index) => pieces(path).map((piece) => [piece, index])));
}

function pieces(path) {
  return path.flatMap((place, index) => {
    const hex = hexOf(place);
    const ends = [path[index - 1], path[index + 1]]
      .filter(Boolean)
      .map((end) => (hexOf(end) === hex ? end : hexOf(end)));
    const pairs = place === hex ? [ends] : ends.map((end) => [place, end]);
    return pairs.map((pair) => `${hex} ${pair.sort().join(" ")}`);
  });
}
