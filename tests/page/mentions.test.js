import assert from "node:assert/strict";
import { test } from "node:test";

import { useLanguage } from "../../api/wight_api/web/js/language.js";
import { mentions } from "../../api/wight_api/web/js/learn/mentions.js";

const marked = (...given) =>
  mentions(...given)
    .map(({ words, topic }) => (topic ? `[${words}=${topic}]` : words))
    .join("");

test("a term is marked once, as a whole word and by its longest form", () => {
  assert.equal(
    marked("Shares depart: the share price of a corporation's share, at par."),
    "[Shares=share] depart: the [share price=price] of a corporation's share, at [par=par].",
  );
});

test("a topic does not point at itself", () => {
  assert.equal(marked("A corporation floats.", ["float"]), "A [corporation=corporation] floats.");
});

test("the forms are the language's own, whatever signs they have", () => {
  useLanguage("nl", { "private, privates": "privé, privés,", "rust, rusts": "roest (oud" });
  assert.equal(marked("Privébezit, een privé en roest (oud"), "Privébezit, een [privé=private] en [roest (oud=rust]");
  useLanguage("en", {});
});
