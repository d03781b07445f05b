// What the turn panel says when it is nobody's turn: in the past, and after the end.

import { h } from "../dom.js";
import { allOf, t, th } from "../language.js";
import { finalScores } from "../panels/scores.js";
import { ratingChanges } from "../ratings/ratings.js";
import { forkButton } from "../review/fork.js";
import { reviewButton } from "../review/review.js";
import { propose, proposer } from "../table/proposals.js";
import { rematchButton } from "../table/rematch.js";
import { button } from "../widgets.js";
import { ending, roundName } from "../words.js";

/** {title, subtitle, body, confirm}, or null while the game on show is being played. */
export function aside(table) {
  if (table.past) return past(table);
  if (table.live.state.result) return result(table);
  if (table.live.status !== "abandoned") return null;
  return { title: t("This game was abandoned"), subtitle: t("A fork can carry it on."), body: [forkButton(table), rematchButton(table)] };
}

function past(table) {
  const { version, state } = table.past;
  const host = table.hostToken;
  const seat = host || table.live.status === "abandoned" ? undefined : proposer(table);
  const question = t("Take back every later move, for all players?");
  const rewind = async () =>
    (await table.agrees({ question, details: [t("Redo brings them back.")], yes: t("Rewind") })) &&
    table.rewind(version, host);
  const round = roundName(state.round);
  const player = state.to_act && h("bdi", null, table.nameOf(state.to_act.player));
  return {
    title: t("Looking at an earlier position"),
    subtitle: player ? th("{round}, {player} to act", { round, player }) : round,
    body: h(
      "div.row",
      null,
      forkButton(table),
      host && table.live.status !== "abandoned" && button(t("Rewind to here"), rewind),
      seat !== undefined && button(t("Propose to rewind to here"), () => propose(table, seat, { type: "rewind", to: version })),
    ),
    confirm: [button(t("Back to the present"), () => table.lookAt(null), { class: "primary", "aria-keyshortcuts": "Escape" })],
  };
}

function result(table) {
  const { winners, reason } = table.live.state.result;
  const names = h("bdi", null, allOf(winners.map((player) => table.nameOf(player))));
  return {
    title: winners.length > 1 ? th("{players} share the win", { players: names }) : th("{player} wins", { player: names }),
    subtitle: [t("Game over."), " ", ending(reason)],
    body: [reviewButton(table), rematchButton(table), finalScores(table, table.live.state.result), ratingChanges(table)],
  };
}
