// Marks routes on the track of board.svg, whose pieces say what they join in `data-ends`.

import { fromSvg, h } from "../dom.js";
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

/** The view of board.svg with these routes marked, and only the elements that `isWanted`. */
export function boardWithRoutes(parts, svg, routes, isWanted = (node) => Boolean(node)) {
  const marks = routesByPiece(routes);
  return fromSvg(svg, (each, node) => {
    // The picture outlives the version that it was fetched for, and so must not keep that version's run.
    if (node.matches(".route, .run-key") || !isWanted(node)) return null;
    const { ends } = node.dataset;
    const index = ends && marks.get(`${node.closest("[data-hex]").dataset.hex} ${ends}`);
    if (index >= 0) each.children.push(routeLine(parts, index, each.children[0].props.d));
    return each;
  });
}

/** The number of the route on each piece of track, by its hex and its `data-ends`. */
function routesByPiece(routes) {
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
