// The best few moves in the position on show, for whoever asks.

/** @import { Api, Child, Table } from "../types.js" */

import { h } from "../dom.js";
import { t, th } from "../language.js";
import { button } from "../widgets.js";
import { answerTo, mayAsk } from "./jobs.js";
import { hexesIn, pin, titleOf } from "./pointing.js";
import { chanceAfter, howToShow, showButton } from "./suggestions.js";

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
    pin(table, null);
    document.querySelector(".turn .body")?.scrollTo(0, 0);
  };
  return isOffered(table) && button(t("Advice"), toggle, { class: "plain ask", "aria-expanded": isOpen(table) });
}

/** @param {Table} table */
export function advice(table) {
  if (!isOpen(table)) return null;
  /** @type {{result?: Api["Advice"], waiting?: Child}} */
  const { result, waiting } = answerTo(table, "advice", table.game, t("Thinking it over…"));
  const isOnMap = Boolean(result?.moves.some((move) => hexesIn(move).length));
  const body = result && [
    h("h3", null, th("{player}’s chance to win after each move", { player: h("bdi", null, table.nameOf(result.player)) })),
    h("ol", null, result.moves.map((move) => advised(table, move, result.player, isOnMap))),
    isOnMap && howToShow(),
    h("small", null, result.note, " ", t("± shows how uncertain each is, in percentage points.")),
  ];
  return h("section.advice", { "aria-label": t("Advice"), "aria-live": "polite" }, body ?? waiting);
}

/**
 * @param {Table} table
 * @param {Api["RatedMove"]} move
 * @param {string} player
 * @param {boolean} isOnMap Whether any of the advised moves changes the map.
 */
function advised(table, move, player, isOnMap) {
  const { command, label, reason } = move;
  const props = { "aria-label": t("Play: {move}", { move: label }), "data-command": JSON.stringify(command) };
  const play = table.isOurTurn && button(t("Play"), () => table.send(command), props);
  const words = [titleOf(table, move), reason && h("small", null, reason)];
  return h("li", null, chanceAfter(move, player), isOnMap ? showButton(table, move, words) : h("span", null, words), play);
}
