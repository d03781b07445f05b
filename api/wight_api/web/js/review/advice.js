// The best few moves in the position on show, for whoever asks.

/** @import { Api, Child, Table } from "../types.js" */

import { h } from "../dom.js";
import { percent, t, th } from "../language.js";
import { button } from "../widgets.js";
import { answerTo, mayAsk } from "./jobs.js";

/** @param {Table} table */
function isOffered(table) {
  return mayAsk(table) && (table.past ? Boolean(table.past.state.to_act) : table.isOurTurn);
}

/** Advice is asked for one position, and so is not shown unasked in the next. @param {Table} table */
function isOpen(table) {
  return isOffered(table) && table.view.adviceFor === table.game.stamp;
}

/** @param {Table} table */
export function adviceButton(table) {
  const toggle = () => {
    table.arrange({ adviceFor: isOpen(table) ? null : table.game.stamp, foldedOn: null });
    document.querySelector(".turn .body")?.scrollTo(0, 0);
  };
  return isOffered(table) && button(t("Advice"), toggle, { class: "plain ask", "aria-expanded": isOpen(table) });
}

/** @param {Table} table */
export function advice(table) {
  if (!isOpen(table)) return null;
  /** @type {{result?: Api[t("Advice")], waiting?: Child}} */
  const { result, waiting } = answerTo(table, "advice", table.game, t("Thinking it over…"));
  const body = result && [
    h("h3", null, th("{player}’s chance to win after each move", { player: h("bdi", null, table.nameOf(result.player)) })),
    h("ol", null, result.moves.map((move) => advised(table, move, result.player))),
    h("small", null, result.note),
  ];
  return h("section.advice", { "aria-label": t("Advice"), "aria-live": "polite" }, body ?? waiting);
}

/**
 * @param {Table} table
 * @param {Api["RatedMove"]} move
 * @param {string} player
 */
function advised(table, { command, label, chances, reason, error }, player) {
  const props = { "aria-label": t("Play: {move}", { move: label }), "data-command": JSON.stringify(command) };
  const play = table.isOurTurn && button(t("Play"), () => table.send(command), props);
  const margin = error !== undefined && h("small", null, `± ${Math.max(1, Math.round(100 * error))}`);
  const why = reason && h("small", null, reason);
  return h("li", null, h("strong", null, percent(chances[player]), margin), h("span", null, label, why), play);
}
