import assert from "node:assert/strict";
import { test } from "node:test";

import { frameAround, hexesOf, marksOf } from "../../api/wight_api/web/js/map/marks.js";

test("a tile, a token and routes touch their hexes, and other moves none", () => {
  const routes = [{ path: ["I3-0", "J4-0"] }, { path: ["J4-0", "I5", "G5-1"] }];
  const touched = (command) => hexesOf(marksOf(command));
  assert.deepEqual(touched({ type: "lay_tile", hex: "J6", tile: "57", rotation: 0 }), ["J6"]);
  assert.deepEqual(touched({ type: "place_token", stop: "G5-1" }), ["G5"]);
  assert.deepEqual(touched({ type: "run_routes", routes }), ["I3", "J4", "I5", "G5"]);
  assert.deepEqual(touched({ type: "pass" }), []);
});

test("a frame keeps its shape, around points that lie in a row or in a column", () => {
  const around = (...points) => frameAround(points, 10, 2);
  assert.deepEqual(around([50, 50]), [30, 40, 40, 20]);
  assert.deepEqual(around([0, 0], [100, 0]), [-10, -30, 120, 60]);
  assert.deepEqual(around([0, 0], [0, 100]), [-120, -10, 240, 120]);
});
