import assert from "node:assert/strict";
import { test } from "node:test";

import { briefNames, gameTitle } from "../../api/wight_api/web/js/names.js";

test("short names stay whole, and long ones lose their end", () => {
  assert.deepEqual(briefNames(["Ann", "Robert", "Christopher"], 6), ["Ann", "Robert", "Chris…"]);
});

test("names that begin alike keep the part that differs", () => {
  assert.deepEqual(briefNames(["Alexander", "Alexandra"], 6), ["Al…der", "Al…dra"]);
  for (const names of [
    ["Player 1", "Player 2", "Player 3", "Player 4"],
    ["Expert", "Expert 2", "Expert 3", "Expert 4"],
    ["Christopher Adams", "Christopher Brown", "Christina", "Christine"],
  ]) {
    const briefs = briefNames(names, 6);
    assert.equal(new Set(briefs).size, 4, briefs.join());
    assert.ok(briefs.every((brief) => brief.length <= 6));
  }
});

test("a name is not cut inside a letter", () => {
  assert.deepEqual(briefNames(["👩‍👩‍👧".repeat(7)], 6), [`${"👩‍👩‍👧".repeat(5)}…`]);
});

test("a game without a name goes by its players, as they are called now", () => {
  const game = { name: null, players: ["constructor", "Bob"], display_names: { Bob: "Robert" } };
  assert.equal(gameTitle(game), "constructor, Robert");
  assert.equal(gameTitle({ ...game, name: "Friday" }), "Friday");
});
