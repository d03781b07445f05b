// What a command puts on the map.

/** @import { Api, Marks } from "../types.js" */
import { hexOf } from "../words.js";
import { byTrain } from "./routes.js";

/**
 * @param {Api["Command"]} command
 * @param {Api["State"]} [state] The position, for the order of its trains.
 * @returns {Marks} No marks, for a move that leaves the map as it is.
 */
export function marksOf(command, state) {
  return {
    trial: command.type === "lay_tile" ? command : undefined,
    token: command.type === "place_token" ? command.stop : undefined,
    routes: command.type === "run_routes" ? byTrain(state?.run?.trains ?? [], command.routes) : [],
  };
}

/**
 * The hexes that marks touch.
 * @param {Marks} marks
 */
export function hexesOf({ trial, token, routes }) {
  const places = [trial?.hex, token, ...routes.flatMap(({ path }) => path)];
  return [...new Set(places.filter(Boolean).map(hexOf))];
}

/**
 * The part of the map, as [x, y, width, height], that has these points with a margin around them, in a given shape.
 * @param {number[][]} points
 * @param {number} margin
 * @param {number} shape Its width over its height.
 */
export function frameAround(points, margin, shape) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values) - margin, Math.max(...values) + margin];
  });
  const height = Math.max(bottom - top, (right - left) / shape);
  return [(left + right - height * shape) / 2, (top + bottom - height) / 2, height * shape, height];
}
