// Places in a game's history: by move, by round, and in the address.

/** @import { Api, Table } from "../types.js" */

import { t } from "../language.js";
import { briefRoundName, roundName } from "../words.js";

/**
 * The rounds in which someone had to act, each with the number of the move that led into it.
 * @param {Api["Entry"][]} line
 */
export function roundsOf(line) {
  return line.flatMap(({ events }, move) => {
    const started = events.findLast((event) => event.type === "round_started");
    const round = started ?? (move === 0 && { kind: "auction", turn: 0, number: 0 });
    return round ? [{ move, kind: round.kind, name: roundName(round), brief: briefRoundName(round) }] : [];
  });
}

/**
 * "move 47, Operating round 2.1". Moves that were undone have versions, but are not counted.
 * @param {Table} table
 * @param {number} version
 */
export function momentOf(table, version) {
  const line = table.history.lineTo(version);
  const move = line.length - 1;
  // Translators: each follows "from".
  return move > 0 ? t("move {move}, {round}", { move, round: roundsOf(line).at(-1)?.name }) : t("the start");
}

function link() {
  return new URLSearchParams(location.hash.slice(1));
}

/** The version that the address names, or null. */
export function versionInAddress() {
  const text = link().get("version") ?? "";
  return /^\d+$/.test(text) ? Number(text) : null;
}

/**
 * So that a reload, or whoever is sent the address, sees the same position. Null is the present.
 * @param {string} gameId
 * @param {number | null} version
 */
export function keepInAddress(gameId, version) {
  const fields = link();
  if (fields.get("game") !== gameId) return;
  if (version === null) fields.delete("version");
  else fields.set("version", String(version));
  history.replaceState(null, "", `#${fields}`);
}
