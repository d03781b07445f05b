// The top of the page: the round, stepping through history, and undo.

import { h } from "../dom.js";
import { t } from "../language.js";
import { term } from "../learn/terms.js";
import { button } from "../widgets.js";
import { roundName } from "../words.js";
import { jump } from "./jump.js";
import { undoRedo } from "./undo.js";

const ROUNDS = { auction: "auction", stock: "stock_round", operating: "operating_round" };

export function brand() {
  return h(
    "a.brand",
    { href: "#", "aria-label": t("1860: all games") },
    h("img", { src: "web/icon.svg", alt: "" }),
    "1860",
  );
}

export function topBar(table) {
  const { round, phase, operating_rounds: rounds, nationalisation } = table.game.state;
  const colour = table.parts.phases[phase].colour;
  const tiles = { yellow: t("Tiles up to yellow"), green: t("Tiles up to green"), brown: t("Tiles up to brown") };
  const isOneOfSeveral = round.kind === "operating" && !nationalisation && rounds > 1;
  return h(
    "header.bar",
    null,
    brand(),
    h("p.game-name", { title: table.title }, h("bdi", null, table.title)),
    h(
      "h1",
      null,
      term(table.parts, ROUNDS[round.kind], roundName(round)),
      isOneOfSeveral && h("small", null, " ", t("({number} of {rounds})", { number: round.number, rounds })),
    ),
    h("span.phase", { class: colour }, term(table.parts, "phase", t("Phase {phase}", { phase }), { title: tiles[colour] })),
    stepper(table),
    undoRedo(table),
  );
}

function stepper(table) {
  const line = table.history.lineTo(table.live.version);
  const versions = line.map((entry) => entry.version);
  const last = versions.length - 1;
  // Counted from the move asked for, not the one on show, so that no quick step is lost.
  const at = table.wanted === null ? last : versions.findLastIndex((version) => version <= table.wanted);
  const go = (move) => table.lookAt(move >= last ? null : versions[Math.max(move, 0)]);
  const step = (label, name, key, move, possible) =>
    button(label, () => possible && go(move), {
      "aria-label": name,
      title: name,
      "aria-keyshortcuts": key,
      "aria-disabled": !possible,
    });
  const onchange = (event) => go(Number(event.target.value));
  return h(
    "div.stepper",
    { role: "group", "aria-label": t("History") },
    step("‹", t("Previous move"), "[", at - 1, at > 0),
    h("input", { type: "range", min: 0, max: last, value: at, "aria-label": t("Move to look at"), onchange }),
    step("›", t("Next move"), "]", at + 1, at < last),
    jump(line, at, go),
  );
}
