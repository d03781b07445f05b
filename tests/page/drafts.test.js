import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { edited, keepDraft, keptDraft, redone, undone } from "../../api/wight_api/web/js/table/drafts.js";

const HERE = { position: "game move-7", stamp: "move-7" };
const BACK_BY_AN_UNDO = { ...HERE, stamp: "undo-9" };

const routes = (...paths) => ({ routes: paths.map((path) => ({ train: "2+1", path })) });
const after = (...steps) => steps.reduce(edited, {});
const paths = (draft) => draft.routes?.map(({ path }) => path);

beforeEach(() => localStorage.clear());

test("undo takes back a whole step, however many stops it added or removed", () => {
  const drawn = after(routes(["a", "b", "c", "d"], ["x", "y"]));
  for (const mistake of [routes(["a", "b"], ["x", "y"]), routes([], ["x", "y"]), { routes: null }]) {
    assert.deepEqual(paths(undone(edited(drawn, mistake))), paths(drawn));
  }
});

test("undo goes back to the train whose route it changes", () => {
  const drawn = after({ ...routes(["a"], []), active: 0 }, routes(["a", "b"], []));
  assert.equal(undone({ ...drawn, active: 1 }).active, 0);
});

test("every step can be undone and redone, and then there is no more", () => {
  const tried = after({ hex: "J6" }, { tile: "57" }, { turns: 1 });
  const start = undone(undone(undone(tried)));
  assert.deepEqual([start.hex, undone(start)], [undefined, null]);
  const again = redone(redone(redone(start)));
  assert.deepEqual([again.hex, again.tile, again.turns, redone(again)], ["J6", "57", 1, null]);
});

test("a new step ends what could be redone, and one that changes nothing is no step", () => {
  const back = undone(after({ hex: "J6" }, { hex: "J4" }));
  assert.equal(redone(edited(back, { hex: "G5" })), null);
  assert.equal(edited(back, { hex: "J6" }), back);
});

test("a long history forgets its oldest steps", () => {
  const long = after(...Array.from({ length: 1000 }, (_, turns) => ({ turns })));
  assert.equal(undone(long).turns, 998);
  assert.ok(long.before.length < 1000);
});

test("a reload brings back a draft with its history, in its own position only", () => {
  const draft = undone(after(routes(["a"]), routes(["a", "b"]), routes([])));
  keepDraft(HERE, draft);
  assert.deepEqual(keptDraft(HERE), draft);
  assert.deepEqual(keptDraft({ position: "game move-8", stamp: "move-8" }), {});
});

test("undoing a run brings back its routes as one step, and undoing a tile brings back nothing", () => {
  keepDraft(HERE, after(routes(["a"]), routes(["a", "b"])));
  assert.deepEqual(paths(keptDraft(BACK_BY_AN_UNDO)), [["a", "b"]]);
  assert.equal(undone(undone(keptDraft(BACK_BY_AN_UNDO))), null);
  keepDraft(HERE, after({ hex: "J6" }));
  assert.equal(undone(keptDraft(BACK_BY_AN_UNDO)), null);
});

test("one undo too many can be redone, and the routes after it", () => {
  keepDraft(HERE, undone(after(routes(["a", "b"]))));
  assert.deepEqual(paths(redone(keptDraft(BACK_BY_AN_UNDO))), [["a", "b"]]);
});

test("only the latest drafts are kept, and damaged ones count as none", () => {
  keepDraft(HERE, after({ hex: "J6" }));
  for (let move = 0; move < 50; move++) keepDraft({ position: `other ${move}`, stamp: "" }, {});
  assert.deepEqual(keptDraft(HERE), {});
  localStorage.setItem("wight.drafts", "{");
  assert.deepEqual(keptDraft(HERE), {});
});
