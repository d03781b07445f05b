import assert from "node:assert/strict";
import { test } from "node:test";
import { announceAll, announceInvitations } from "../../api/wight_api/web/js/notices.js";

const shown = [];
class Notification {
  static permission = "granted";
  static open = new Set();
  constructor(title, { tag }) {
    // A browser lets a notice replace one of the same tag in silence.
    if (!tag || ![...Notification.open].some((each) => each.tag === tag)) shown.push(title);
    Notification.open.add(Object.assign(this, { tag }));
  }

  close() {
    Notification.open.delete(this);
  }
}
Object.assign(globalThis, { Notification, window: { Notification }, isSecureContext: true });
localStorage.setItem("wight.notices", "yes");

test("a proposal and a run of chat are each announced once, and again after they were dealt with", () => {
  const game = { id: "a", name: null, players: ["Ann", "Bob"], version: 3, proposal: "end" };
  const busy = { ...game, your_answer: true, unread: 1 };
  [busy, { ...busy, unread: 2 }, { ...game, unread: 0 }, busy].forEach(announceAll);
  const both = ["A proposal waits for your answer in 1860", "A message for you in 1860"];
  assert.deepEqual(shown.splice(0), [...both, ...both]);
});

test("each new turn alerts again, and takes the place of the last one's notice", () => {
  const game = { id: "b", name: null, players: ["Ann", "Bob"], your_turn: true };
  const before = Notification.open.size;
  [3, 3, 5].forEach((version) => announceAll({ ...game, version }));
  assert.deepEqual(shown.splice(0), ["Your turn in 1860", "Your turn in 1860"]);
  assert.equal(Notification.open.size, before + 1);
});

test("an invitation is announced once", () => {
  const [first, second] = ["a", "b"].map((id) => ({ id, members: [] }));
  [[first], [second, first], [second]].forEach(announceInvitations);
  assert.deepEqual(shown.splice(0), ["An invitation to 1860", "An invitation to 1860"]);
});
