// The lines of the log that are not moves: who undid what, and the chat.

/** @import { Api, Child, Table } from "../types.js" */
import { h } from "../dom.js";
import { t, tn } from "../language.js";
import { clock, day } from "../times.js";

/**
 * @typedef {{ place: number, at: string, key: string | number, body: Child } & Marks} Line
 * @typedef {{ kind?: string | false, number?: Child }} Marks
 */

/**
 * The undos and messages from version `first` up to the position on show. `place` sorts them among the moves.
 * @param {Table} table
 * @param {number} first
 * @returns {Line[]}
 */
export function remarks(table, first) {
  const last = table.game.version;
  /** @type {Line[]} */
  const lines = [];
  for (let version = first; version <= last; version++) {
    /** @type {Api["Entry"] | undefined} */
    const entry = table.history.entry(version);
    if (entry?.kind !== "rewind") continue;
    lines.push({
      place: version,
      at: entry.at,
      key: version,
      kind: "rewind",
      body: h("p", null, rewindInWords(table, entry)),
    });
  }
  for (const { id, player, text, version, at } of table.messages) {
    if (version < first || (table.past && version > last)) continue;
    const body = h(
      "p",
      null,
      h("b", null, h("bdi", null, player === null ? t("The host") : table.nameOf(player)), ": "),
      h("bdi", null, text),
    );
    lines.push({ place: version + 0.5, at, key: `message ${id}`, kind: "message", body });
  }
  return lines;
}

/**
 * The lines in order, each with its time. The first of each day has the date too.
 * @param {Line[]} lines
 */
export function timed(lines) {
  return lines
    .toSorted((a, b) => a.place - b.place)
    .map(({ at, key, kind, number, body }, index, all) => {
      const isNewDay = !index || new Date(at).toDateString() !== new Date(all[index - 1].at).toDateString();
      const time = h("time", { datetime: at }, isNewDay && [day(at), h("br", null)], clock(at));
      return h("li", { key, class: kind }, number ?? h("span", null), h("div", null, body), time);
    });
}

/** @type {WeakMap<object, Api["Entry"][][]>} What each rewind undid, and what it redid. */
const rewound = new WeakMap();

/**
 * @param {Table} table
 * @param {Api["Entry"]} entry
 */
function rewindInWords(table, entry) {
  if (!rewound.has(entry)) {
    /** @type {Api["Entry"][][]} */
    const [before, after] = [entry.version - 1, entry.version].map((version) => table.history.lineTo(version));
    const shared = before.findLastIndex((each, index) => each.version === after[index]?.version) + 1;
    rewound.set(entry, [before.slice(shared), after.slice(shared)]);
  }
  const [undone, redone] = rewound.get(entry) ?? [];
  const player = entry.player === null ? (entry.by === "players" ? null : t("The host")) : table.nameOf(entry.player);
  const deeds = [undone.length > 0 && undid(player, undone), redone.length > 0 && redid(player, redone)];
  const neither = player
    ? t("{player} went back to the same position.", { player })
    : t("The players went back to the same position.");
  return deeds.filter(Boolean).join(" ") || neither;
}

/**
 * @param {string | null} player Null if all of them agreed.
 * @param {Api["Entry"][]} entries
 */
function undid(player, [first, ...later]) {
  const values = { player, move: quoted(first) };
  const { length } = later;
  if (!length) return player ? t("{player} undid {move}.", values) : t("The players undid {move}.", values);
  return player
    ? tn("{player} undid {move} and {count} later move.", "{player} undid {move} and {count} later moves.", length, values)
    : tn("The players undid {move} and {count} later move.", "The players undid {move} and {count} later moves.", length, values);
}

/** @type {typeof undid} */
function redid(player, [first, ...later]) {
  const values = { player, move: quoted(first) };
  const { length } = later;
  if (!length) return player ? t("{player} redid {move}.", values) : t("The players redid {move}.", values);
  return player
    ? tn("{player} redid {move} and {count} later move.", "{player} redid {move} and {count} later moves.", length, values)
    : tn("The players redid {move} and {count} later move.", "The players redid {move} and {count} later moves.", length, values);
}

/** @param {Api["Entry"]} entry */
function quoted({ events }) {
  return events.length ? `“${events[0].text.replace(/\.$/, "")}”` : t("a move");
}
