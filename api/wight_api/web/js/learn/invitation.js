// The home page's card for someone who is new to the game.

/** @import { Child, Home } from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { button } from "../widgets.js";
import { topicOf } from "./terms.js";

/**
 * @param {Home} home
 * @param {Child} refusal
 */
export function learnCard(home, refusal) {
  return h(
    "section.card.learn",
    { key: "learn", class: !home.shelf.games.length && "first", "aria-labelledby": "learn-heading" },
    h("h2", { id: "learn-heading" }, t("New to 1860?")),
    h("p", null, topicOf(home.parts, "goal").summary),
    h(
      "div.row",
      null,
      button(t("Learn to play"), () => home.learn(), { class: "primary" }),
      h("a.button", { href: "#rules" }, t("Read the rules")),
    ),
    h("small", null, t("A guided game against a gentle opponent. It takes about ten minutes.")),
    refusal,
  );
}
