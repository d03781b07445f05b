import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { bestLanguage } from "../../api/wight_api/web/js/frame.js";
import { allOf, money, t, th, tn, useLanguage } from "../../api/wight_api/web/js/language.js";
import { duration } from "../../api/wight_api/web/js/times.js";

afterEach(() => useLanguage("en", {}));

test("a value is never read as a template", () => {
  useLanguage("de", { "{player} pays {other}.": "{other} bekommt Geld von {player}." });
  for (const player of ["{0}", "%s", "<b>", "{other}", "$&", "$1"]) {
    assert.equal(t("{player} pays {other}.", { player, other: "Bob" }), `Bob bekommt Geld von ${player}.`);
  }
});

test("a view takes the place that the language gives it", () => {
  const name = { name: "bdi" };
  useLanguage("de", { "Waiting for {player}": "{player} ist dran" });
  assert.deepEqual(th("Waiting for {player}", { player: name }), ["", name, " ist dran"]);
});

test("a plural follows the language's own rules, and English where there is no translation", () => {
  const shares = (count) => tn("{count} share", "{count} shares", count);
  assert.deepEqual([0, 1, 1200].map(shares), ["0 shares", "1 share", "1,200 shares"]);
  useLanguage("pl", { "{count} share": { one: "{count} akcja", few: "{count} akcje", many: "{count} akcji" } });
  assert.deepEqual([1, 22, 5].map(shares), ["1 akcja", "22 akcje", "5 akcji"]);
  assert.equal(tn("{count} bot", "{count} bots", 2), "2 bots");
});

test("amounts, lists and times are written as the language writes them", () => {
  const written = () => [money(1000), money(-5), allOf(["a", "b", "c"]), duration(7200)];
  assert.deepEqual(written(), ["£1,000", "−£5", "a, b and c", "2 hours"]);
  useLanguage("nl", {});
  assert.deepEqual(written(), ["£1.000", "−£5", "a, b en c", "2 uur"]);
});

test("the first language of the browser that is spoken wins, whatever its region", () => {
  const spoken = ["en", "nl", "pt-BR"];
  assert.equal(bestLanguage(["", "fy", "nl-BE", "en"], spoken), "nl");
  assert.equal(bestLanguage(["en-US", "nl"], spoken), "en");
  assert.equal(bestLanguage(["pt-br"], spoken), "pt-BR");
  assert.equal(bestLanguage(["ja"], spoken), "en");
});
