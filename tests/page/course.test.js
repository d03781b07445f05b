import assert from "node:assert/strict";
import { test } from "node:test";

import { fits, lessonsDone, tipFor } from "../../api/wight_api/web/js/learn/course.js";

const PARTS = {
  corporations: { "C&N": { home: "F2" }, IOW: { home: "I3" } },
  hexes: { F2: { track: [] }, I3: { track: [["e5", "s0"]] } },
};
const PASS = { type: "pass" };
const par = (corporation) => ({ type: "par", corporation, price: 74 });
const share = (corporation) => ({ type: "buy_share", corporation, source: "ipo" });
const mine = (fields) => ({ IOW: { president: "Ann", status: [], trains: [], ...fields } });
const FLOATED = mine({ status: ["floated"] });

function position(step, corporations = {}, auction = null) {
  const corporation = ["bid", "choose", "trade"].includes(step) ? null : "IOW";
  return { to_act: { player: "Ann", step, corporation }, corporations, market_order: Object.keys(corporations), auction };
}

const tip = (state, legal, ...done) => tipFor(PARTS, { state, legal }, new Set(done));

test("the learner bids only while they lack a corporation and one is on sale", () => {
  const legal = [{ type: "bid", amount: { min: 5 } }, PASS];
  assert.equal(tip(position("bid", {}, { items: ["BHC", "IOW"] }), legal).situation, "bid");
  assert.deepEqual(tip(position("bid", {}, { items: ["BHC"] }), legal).move, PASS);
  assert.deepEqual(tip(position("bid", mine(), { items: ["C&N"] }), legal).move, PASS);
  assert.deepEqual(tip(position("bid", {}, { items: ["IOW"] }), [PASS]).move, PASS);
});

test("the corporation to start is one with track at home, at any par, or else what is left", () => {
  const { move } = tip(position("choose"), [par("C&N"), par("IOW")]);
  assert.ok(fits(move, { ...par("IOW"), price: 100 }));
  assert.ok(!fits(move, par("C&N")));
  assert.equal(tip(position("trade"), [par("C&N"), PASS]).corporation, "C&N");
  assert.equal(tip(position("choose", mine()), [{ type: "buy_private" }, par("C&N")]).situation, "take_private");
});

test("a stock round has a tip for a learner who is short of cash, has lost the corporation, or must sell", () => {
  assert.deepEqual(tip(position("trade", mine()), [share("C&N"), share("IOW"), PASS]).move, share("IOW"));
  assert.equal(tip(position("trade", mine()), [share("C&N"), PASS]).situation, "cannot_buy");
  assert.equal(tip(position("trade", mine({ president: "Bob" })), [share("IOW"), PASS]).situation, "cannot_start");
  assert.equal(tip(position("trade", FLOATED), [share("IOW"), PASS]).situation, "invest");
  assert.equal(tip(position("trade", FLOATED), [share("C&N"), PASS]).situation, "floated");
  assert.equal(tip(position("trade", FLOATED), [{ type: "sell_shares" }]).move, undefined);
});

test("one token and one train from the depot are enough", () => {
  const token = { type: "place_token", stop: "J4-0" };
  const train = { type: "buy_train", train: "2+1" };
  const used = { ...train, seller: "C&N" };
  assert.deepEqual(tip(position("token", FLOATED), [token, PASS]).move, token);
  assert.deepEqual(tip(position("token", FLOATED), [token, PASS], "token").move, PASS);
  const { move } = tip(position("trains", FLOATED), [used, train]);
  assert.deepEqual([fits(move, train), fits(move, used)], [true, false]);
  assert.equal(tip(position("trains", FLOATED), [used, PASS]).situation, "no_money");
  assert.equal(tip(position("trains", mine({ trains: ["2+1"] })), [train, PASS]).situation, "end_turn");
});

test("only the learner's own moves count as lessons, and withholding is no dividend", () => {
  const line = [
    { kind: "creation" },
    { player: "Bob", command: { type: "place_token" } },
    { player: "Ann", command: { type: "run_routes" } },
    { player: "Ann", command: { type: "dividend", kind: "withhold" } },
  ];
  assert.deepEqual([...lessonsDone(position("trade", FLOATED), line, "Ann")], ["auction", "float", "run"]);
  line.push({ player: "Ann", command: { type: "dividend", kind: "payout" } });
  assert.ok(lessonsDone(position("trade", FLOATED), line, "Ann").has("dividend"));
});
