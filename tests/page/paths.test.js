import assert from "node:assert/strict";
import { test } from "node:test";

import { continuations, extensions, shortened } from "../../api/wight_api/web/js/moves/paths.js";

const LINKS = [
  { from: "A1-0", to: "C1-0", via: ["B2"] },
  { from: "D2-0", to: "C1-0", via: [] },
  { from: "D2-0", to: "E1-0", via: [] },
];
const WHOLE = ["A1-0", "B2", "C1-0", "D2-0", "E1-0"];

test("a path goes on over track that no route has, in either direction", () => {
  assert.deepEqual(extensions(LINKS, ["C1-0"], []), [
    ["C1-0", "B2", "A1-0"],
    ["C1-0", "D2-0"],
  ]);
  assert.deepEqual(extensions(LINKS, ["C1-0"], [["A1-0", "B2", "C1-0"]]), [["C1-0", "D2-0"]]);
});

test("a far stop is joined to whichever end leads there", () => {
  const found = continuations(LINKS, ["C1-0", "D2-0"], [["C1-0", "D2-0"]]);
  assert.deepEqual(found.get("E1-0"), ["C1-0", "D2-0", "E1-0"]);
  assert.deepEqual(found.get("A1-0"), ["D2-0", "C1-0", "B2", "A1-0"]);
});

test("an end is taken off, and any other stop becomes the end", () => {
  assert.deepEqual(shortened(WHOLE, "A1-0"), ["C1-0", "D2-0", "E1-0"]);
  assert.deepEqual(shortened(WHOLE, "E1-0"), ["A1-0", "B2", "C1-0", "D2-0"]);
  assert.deepEqual(shortened(WHOLE, "C1-0"), ["A1-0", "B2", "C1-0"]);
  assert.deepEqual(shortened(["A1-0"], "A1-0"), []);
});
