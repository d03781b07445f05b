// The Undo and Redo buttons. Undo takes back the last thing done: a step of the draft while it has one, then a move.

/** @import { Api, Table } from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { pin, pinned } from "../review/pointing.js";
import { button } from "../widgets.js";
import { redone, undone } from "./drafts.js";
import { propose, proposer } from "./proposals.js";

/** @param {Table} table */
export function undoRedo(table) {
  const { you, status } = table.live;
  if (!you) return null;
  const isOpen = !table.past && status !== "abandoned";
  /** @type {(label: string, key: string, action: (() => void) | null) => ReturnType<typeof h>} */
  const control = (label, key, action) =>
    button(label, () => isOpen && action?.(), { "aria-disabled": !(isOpen && action), "aria-keyshortcuts": key });
  return h(
    "div.row",
    null,
    control(t("Undo"), "Control+Z", unpin(table) ?? step(table, undone) ?? undo(table, you)),
    control(t("Redo"), "Control+Y Control+Shift+Z", step(table, redone) ?? redo(table, you)),
  );
}

/** @param {Table} table */
function unpin(table) {
  return table.isOurTurn && pinned(table) ? () => pin(table, null) : null;
}

/**
 * @param {Table} table
 * @param {typeof undone} backOrOn
 */
function step(table, backOrOn) {
  const draft = table.isOurTurn && !pinned(table) && backOrOn(table.draft);
  return draft ? () => table.redraft(draft) : null;
}

/**
 * @param {Table} table
 * @param {Api["You"]} you
 */
function undo(table, { undo_to: to }) {
  if (to !== null) return async () => (await agreed(table, "undo", to)) && table.rewind(to);
  if (table.live.control === "players" && !table.hostToken) return proposeUndo(table);
  /** @type {Api["Entry"] | undefined} */
  const last = table.history.lineTo(table.live.version).findLast(({ by }) => by === "host" || by === "seat");
  if (!table.hostToken || !last || table.live.status !== "active") return null;
  if (last.version <= (table.live.forked_at ?? 0)) return null;
  return async () => (await agreed(table, "undo", last.version - 1)) && table.rewind(last.version - 1, table.hostToken);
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
  if (to !== null) return async () => (await agreed(table, "redo", to)) && table.rewind(to);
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
 * @param {"undo" | "redo"} deed
 * @param {number} to
 */
function agreed(table, deed, to) {
  const { player } = table.history.entry(to + 1);
  if (!player || table.isHere(table.live.players.indexOf(player))) return true;
  const whose = { player: table.nameOf(player) };
  const [question, yes] =
    deed === "undo"
      ? [t("Take back a move of {player}'s?", whose), t("Take it back")]
      : [t("Reverse an undo of {player}'s?", whose), t("Reverse it")];
  return table.agrees({ question, details: [t("The log will say that the host did.")], yes });
}
