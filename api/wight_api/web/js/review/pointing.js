// Showing a suggested move on the map: while it is pointed at, or from a click until the player goes back. Meanwhile
// the map has that move alone, and not the player's own draft.

/** @import { Scene, Suggestion, Table } from "../types.js" */
import { h } from "../dom.js";
import { money, t } from "../language.js";
import { hexesOf, marksOf } from "../map/marks.js";
import { matching, moveButton, offersOf } from "../moves/offers.js";
import { button } from "../widgets.js";
import { placeName } from "../words.js";

/**
 * The move that was clicked, if it belongs to the position on show.
 * @param {Table} table
 * @returns {Suggestion | null}
 */
export function pinned({ view, game, past, isOurTurn }) {
  return view.pinned?.version === game.version && (past || isOurTurn) ? view.pinned.move : null;
}

/**
 * Keeps a move on the map or, given null, takes it off.
 * @param {Table} table
 * @param {Suggestion | null} move
 * @param {number} version
 */
export function pin(table, move, version = table.game.version) {
  table.arrange({ pinned: move && { move, version }, pointed: null });
}

/**
 * The props of a control that shows a move while the mouse or the focus is on it.
 * @param {Table} table
 * @param {Suggestion} move
 * @param {Scene} [scene] The move's position, if that is not the one on show.
 */
export function pointing(table, move, scene) {
  // A control that is taken away under the mouse is never left, so this lapses by itself with the position or the tab.
  const enter = () => table.arrange({ pointed: { move, scene, stamp: table.game.stamp, tab: table.view.tab } });
  const leave = () => table.view.pointed?.move.command === move.command && table.arrange({ pointed: null });
  const onpointerenter = (/** @type {PointerEvent} */ { pointerType }) => pointerType !== "touch" && enter();
  const onfocus = (/** @type {{target: Element}} */ { target }) => target.matches(":focus-visible") && enter();
  return { onpointerenter, onpointerleave: leave, onfocus, onblur: leave };
}

/**
 * The move of the turn panel and the map, with a suggested one in its place if there is one to show.
 * @template {{close?: boolean}} Move
 * @param {Table} table
 * @param {Move} own
 */
export function withSuggestion(table, own) {
  const [held, { pointed, tab }] = [pinned(table), table.view];
  const isPointed = pointed?.stamp === table.game.stamp && pointed.tab === tab;
  /** @type {{move: Suggestion | null, scene?: Scene}} */
  const { move, scene } = isPointed ? pointed : { move: held };
  if (!move) return own;
  const marks = marksOf(move.command, (scene ?? table).game.state);
  const isSmall = Boolean(marks.trial ?? marks.token);
  return {
    ...own,
    // The buttons that confirm the player's own move go, so that none lays a tile other than the one on the map.
    ...(held && table.isOurTurn && { controls: null, confirm: confirmation(table, held) }),
    ...marks,
    scene,
    targets: [],
    fresh: null,
    spotlight: isSmall,
    // Pointing in the review, which lies below the map, must not move the page under the mouse.
    close: scene ? own.close : isSmall,
    caption: h("p.caption", { "aria-hidden": true }, h("strong", null, titleOf(table, move)), move.reason),
  };
}

/**
 * @param {Table} table
 * @param {Suggestion} move
 */
function confirmation(table, { command }) {
  return [
    moveButton(table, t("Play this move"), command, { key: "suggested", class: "primary" }),
    button(t("Back to your own move"), () => pin(table, null), { key: "own", "aria-keyshortcuts": "Escape" }),
  ];
}

/**
 * A tile's label describes its track, which here is seen instead.
 * @param {Table} table
 * @param {Suggestion} move
 */
export function titleOf(table, { command, label }) {
  if (command.type !== "lay_tile") return label;
  const names = { tile: command.tile, place: placeName(table.parts, command.hex) };
  const cost = matching(offersOf(table), command)[0]?.cost;
  return cost ? t("Tile {tile} on {place}, for {cost}", { ...names, cost: money(cost) }) : t("Tile {tile} on {place}", names);
}

/** @param {Suggestion} move */
export function hexesIn({ command }) {
  return hexesOf(marksOf(command));
}
