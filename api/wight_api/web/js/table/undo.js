// The Undo and Redo buttons.

/** @import { Api, Table } from "../types.js" */
import { h } from "../dom.js";
import { shortened } from "../moves/paths.js";
import { button } from "../widgets.js";
import { propose, proposer } from "./proposals.js";

/** @param {Table} table */
export function undoRedo(table) {
  const { you, status } = table.live;
  if (!you) return null;
  const isOpen = !table.past && status !== "abandoned";
  const isDrawing = table.isOurTurn && Boolean(table.draft.routes);
  /** @type {(label: string, key: string, action: (() => void) | null) => ReturnType<typeof h>} */
  const control = (label, key, action) =>
    button(label, () => isOpen && action?.(), { "aria-disabled": !(isOpen && action), "aria-keyshortcuts": key });
  return h(
    "div.row",
    null,
    control("Undo", "Control+Z", isDrawing ? stopBack(table) : undo(table, you)),
    control("Redo", "Control+Y", isDrawing ? null : redo(table, you)),
  );
}

/**
 * Takes the last stop off the route in hand or, if that has none, off the last route that has.
 * @param {Table} table
 */
function stopBack(table) {
  /** @type {{ train: string, path: string[] }[]} */
  const routes = table.draft.routes;
  const active = routes[table.draft.active]?.path.length
    ? table.draft.active
    : routes.findLastIndex(({ path }) => path.length);
  if (active < 0) return null;
  const { train, path } = routes[active];
  return () => table.sketch({ active, routes: routes.with(active, { train, path: shortened(path, path.at(-1)) }) });
}

/**
 * @param {Table} table
 * @param {Api["You"]} you
 */
function undo(table, { undo_to: to }) {
  if (to !== null) return () => agreed(table, "Take back a move", to) && table.rewind(to);
  if (table.live.control === "players" && !table.hostToken) return proposeUndo(table);
  /** @type {Api["Entry"] | undefined} */
  const last = table.history.lineTo(table.live.version).findLast(({ by }) => by === "host" || by === "seat");
  if (!table.hostToken || last?.by !== "host" || table.live.status !== "active") return null;
  if (last.version <= (table.live.forked_at ?? 0)) return null;
  return () => agreed(table, "Take back a move", last.version - 1) && table.rewind(last.version - 1, table.hostToken);
}

/**
 * Where others have moved since, taking back one's own last move needs their consent.
 * @param {Table} table
 */
function proposeUndo(table) {
  const { version, players, status } = table.live;
  const seat = proposer(table);
  if (seat === undefined || status !== "active") return null;
  /** @type {Api["Entry"] | undefined} */
  const last = table.history.lineTo(version).findLast(({ by, player }) => by === "seat" && player === players[seat]);
  return last ? () => propose(table, seat, { type: "rewind", to: last.version - 1 }) : null;
}

/**
 * @param {Table} table
 * @param {Api["You"]} you
 */
function redo(table, { redo_to: to, host }) {
  if (to !== null) return () => agreed(table, "Reverse an undo", to) && table.rewind(to);
  // A seat's token is not told what the host may redo.
  const { hostToken: token, live } = table;
  // The moves of bots and orders do not end a redo.
  let latest = table.history.entry(live.version);
  while (latest?.by === "bot" || latest?.by === "order") latest = table.history.entry(latest.parent);
  if (host || !token || latest?.kind !== "rewind" || latest.by !== "host") return null;
  const read = () => table.call("GET", table.path, { query: { version: live.version }, token });
  const { value, loading } = table.loads.get("the host's redo", live.stamp, read);
  return loading || !Number.isInteger(value?.you.redo_to) ? null : () => table.rewind(value.you.redo_to, token);
}

/**
 * A host may take back what anyone did, but is asked first if they play elsewhere.
 * @param {Table} table
 * @param {string} deed
 * @param {number} to
 */
function agreed(table, deed, to) {
  const { player } = table.history.entry(to + 1);
  if (!player || table.isHere(table.live.players.indexOf(player))) return true;
  return confirm(`${deed} of ${table.nameOf(player)}'s? The log will say that the host did.`);
}
