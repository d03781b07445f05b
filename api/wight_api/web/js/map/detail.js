// A small picture of the part of the map where a move is made.

/** @import { Api, Scene, Table, View } from "../types.js" */
import { h } from "../dom.js";
import { frameAround, marksOf } from "./marks.js";
import { overlay } from "./overlay.js";
import { boardWithRoutes } from "./routes.js";

const SHAPE = 3 / 2;
const MARGIN = 1.7; // times the radius of a hex

/** @type {WeakMap<Api["Command"], View>} */
const boards = new WeakMap();

/**
 * An earlier position and its map, once both have come.
 * @param {Table} table
 * @param {number} version
 * @returns {Scene | undefined}
 */
export function sceneAt(table, version) {
  const read = (/** @type {string} */ path) => table.call("GET", table.path + path, { query: { version } });
  const { value, loading } = table.loads.get(`scene ${version}`, table.history.entry(version)?.stamp, async () => {
    const [game, svg] = await Promise.all([read(""), read("/board.svg")]);
    return { game, svg };
  });
  return loading ? undefined : value;
}

/**
 * @param {Table} table
 * @param {Scene | undefined} scene Until there is one, the picture is blank.
 * @param {Api["Command"]} command
 * @param {string[]} hexes Those that must be in the picture.
 */
export function detail(table, scene, command, hexes) {
  if (!scene) return h("span.detail");
  const { parts } = table;
  const { radius } = parts.drawing;
  const centres = hexes.map((hex) => parts.hexes[hex].centre);
  const [x, y, width, height] = frameAround(centres, MARGIN * radius, SHAPE);
  const isWanted = (/** @type {HTMLElement} */ node) => {
    const hex = node.dataset.hex ?? node.dataset.names;
    if (!hex) return !node.matches(".scenery, title");
    const [across, down] = parts.hexes[hex].centre;
    return across > x - radius && across < x + width + radius && down > y - radius && down < y + height + radius;
  };
  const marks = marksOf(command, scene.game.state);
  const board = boards.get(command) ?? boardWithRoutes(parts, scene.svg, marks.routes, isWanted);
  boards.set(command, board);
  const viewBox = [x, y, width, height].join(" ");
  const props = { ...board.props, role: null, width: null, height: null, viewBox, "aria-hidden": true };
  return h("svg.detail", props, board.children, overlay(table, scene, viewBox, marks));
}
