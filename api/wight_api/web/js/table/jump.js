// Going straight to a round, or to a move by its number.

/** @import { Api } from "../types.js" */

import { h } from "../dom.js";
import { t } from "../language.js";
import { form, select } from "../widgets.js";
import { roundsOf } from "./moments.js";

/**
 * A button that says which move is on show, and opens the ways to another.
 * @param {Api["Entry"][]} line
 * @param {number} at
 * @param {(move: number) => void} go
 */
export function jump(line, at, go) {
  const last = line.length - 1;
  const rounds = roundsOf(line);
  const current = rounds.findLast(({ move }) => move <= at)?.move;
  const choices = [...rounds.map(({ move, name }) => [move, name]), ["now", t("The present")]];
  const toRound = (/** @type {string} */ move) => go(move === "now" ? last : Number(move));
  const toMove = (/** @type {{move: string}} */ { move }) => {
    document.getElementById("jump")?.hidePopover();
    go(Number(move));
  };
  const range = { min: 0, max: last, placeholder: t("{least} to {most}", { least: 0, most: last }) };
  const number = h("input", { name: "move", type: "number", required: true, ...range });
  const round = select(choices, at < last ? current : "now", toRound, { "aria-label": t("Round to look at") });
  const where = at < last ? t("Move {move} of {last}", { move: at, last }) : t("Move {move}", { move: last });
  const opener = { type: "button", popovertarget: "jump", "aria-label": t("{move}: go to…", { move: where }) };
  return [
    h("button.where", opener, h("span", null, where)),
    h(
      "div.jump",
      { id: "jump", popover: "auto" },
      h("label", null, t("Round"), round),
      form({}, toMove, h("label", null, t("Move number"), number), h("button", { type: "submit" }, t("Go"))),
    ),
  ];
}
