import assert from "node:assert/strict";
import { test } from "node:test";

import { firstUnknown } from "../../api/wight_api/web/js/learn/firsts.js";

const move = (player, ...events) => ({ player, events });
const topic = (line, ...known) => firstUnknown(line, ({ player }) => player === "Ann", known)?.topic;

test("events explain themselves in order, until they are known", () => {
  const line = [move("Bob", { type: "passed" }, { type: "trains_rusted" }), move("Bob", { type: "insolvency_began" })];
  assert.equal(topic(line), "rust");
  assert.equal(topic(line, "rust"), "insolvency");
  assert.equal(topic(line, "rust", "insolvency"), undefined);
});

test("a change of president is news only if nobody is left", () => {
  assert.equal(topic([move("Bob", { type: "president_changed", president: "Bob" })]), undefined);
  assert.equal(topic([move("Bob", { type: "president_changed", president: null })]), "receivership");
});

test("news outlasts any number of others' moves, but only two of one's own", () => {
  const line = [move("Bob", { type: "nationalisation_began" }), ...Array(9).fill(move("Bob")), move("Ann"), move("Ann")];
  assert.equal(topic(line), "nationalisation");
  assert.equal(topic([...line, move("Ann")]), undefined);
});
