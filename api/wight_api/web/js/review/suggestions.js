// A move with its chance to win, as advice and turning points list it.

/** @import { Api, Child, Table } from "../types.js" */
import { h } from "../dom.js";
import { percent, t } from "../language.js";
import { tilePicture } from "../map/tile.js";
import { button } from "../widgets.js";
import { pin, pinned, pointing, titleOf } from "./pointing.js";

/**
 * @param {Api["RatedMove"]} move
 * @param {string} player
 */
export function chanceAfter({ chances, error }, player) {
  const margin = error !== undefined && h("small", null, `± ${Math.max(1, Math.round(100 * error))}`);
  return h("strong.chance", null, percent(chances[player]), margin);
}

/**
 * A move of the position on show, as a button that puts it on the map.
 * @param {Table} table
 * @param {Api["RatedMove"]} move
 * @param {Child} words
 */
export function showButton(table, move, words) {
  const { command } = move;
  const isPinned = pinned(table)?.command === command;
  const tile = command.type === "lay_tile" && tilePicture(table.parts, command.tile, command.rotation);
  return button([tile, h("span", null, words)], () => pin(table, isPinned ? null : move), {
    class: "suggestion",
    "aria-pressed": isPinned,
    ...described(table, move),
    ...pointing(table, move),
  });
}

/**
 * Whoever cannot see the picture is given the words that it stands for.
 * @param {Table} table
 * @param {Api["RatedMove"]} move
 */
export function described(table, move) {
  return { "aria-description": titleOf(table, move) === move.label ? null : move.label };
}

export function howToShow() {
  return h("small", null, t("Point at a move, or tap it, to see it on the map."));
}
