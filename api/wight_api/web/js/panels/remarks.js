// The lines of the log that are not moves: who undid what, and the chat.

/** @import { Api, Child, Table } from "../types.js" */
import { h } from "../dom.js";
import { clock, day } from "../times.js";
import { count } from "../words.js";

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
      h("b", null, h("bdi", null, player === null ? "The host" : table.nameOf(player)), ": "),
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

/** @type {WeakMap<object, string>} */
const worded = new WeakMap();

/**
 * @param {Table} table
 * @param {Api["Entry"]} entry
 */
function rewindInWords(table, entry) {
  if (!worded.has(entry)) {
    /** @type {Api["Entry"][][]} */
    const [before, after] = [entry.version - 1, entry.version].map((version) => table.history.lineTo(version));
    const shared = before.findLastIndex((each, index) => each.version === after[index]?.version) + 1;
    const deeds = [moves("undid", before.slice(shared)), moves("redid", after.slice(shared))].filter(Boolean);
    worded.set(entry, deeds.join(" and ") || "went back to the same position");
  }
  const nobodys = entry.by === "players" ? "The players" : "The host";
  return [h("bdi", null, entry.player === null ? nobodys : table.nameOf(entry.player)), ` ${worded.get(entry)}.`];
}

/**
 * @param {string} verb
 * @param {Api["Entry"][]} entries
 */
function moves(verb, [first, ...later]) {
  if (!first) return "";
  const quoted = first.events.length ? `“${first.events[0].text.replace(/\.$/, "")}”` : "a move";
  return `${verb} ${quoted}${later.length ? ` and ${count(later.length, "later move")}` : ""}`;
}
