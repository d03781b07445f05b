// What the turn panel says when it is nobody's turn: in the past, and after the end.

import { h } from "../dom.js";
import { finalScores } from "../panels/scores.js";
import { forkButton } from "../review/fork.js";
import { reviewButton } from "../review/review.js";
import { propose, proposer } from "../table/proposals.js";
import { button } from "../widgets.js";
import { ENDINGS, roundName } from "../words.js";

/** {title, subtitle, body}, or null while the game on show is being played. */
export function aside(table) {
  if (table.past) return past(table);
  if (table.live.state.result) return result(table);
  if (table.live.status !== "abandoned") return null;
  return { title: "This game was abandoned", subtitle: "A fork can carry it on.", body: forkButton(table) };
}

function past(table) {
  const { version, state } = table.past;
  const host = table.hostToken;
  const seat = host || table.live.status === "abandoned" ? undefined : proposer(table);
  const rewind = () => confirm("Take back every later move, for all players? Redo brings them back.") && table.rewind(version, host);
  return {
    title: "Looking at an earlier position",
    subtitle: [
      roundName(state.round),
      state.to_act && [", ", h("bdi", null, table.nameOf(state.to_act.player)), " to act"],
    ],
    body: h(
      "div.row",
      null,
      button("Back to the present", () => table.lookAt(null), { class: "primary", "aria-keyshortcuts": "Escape" }),
      forkButton(table),
      host && table.live.status !== "abandoned" && button("Rewind to here", rewind),
      seat !== undefined && button("Propose to rewind to here", () => propose(table, seat, { type: "rewind", to: version })),
    ),
  };
}

function result(table) {
  const { winners, reason } = table.live.state.result;
  const names = new Intl.ListFormat("en-GB").format(winners.map((player) => table.nameOf(player)));
  return {
    title: [h("bdi", null, names), winners.length > 1 ? " share the win" : " wins"],
    subtitle: `Game over. ${ENDINGS[reason] ?? ""}`,
    body: [reviewButton(table), finalScores(table, table.live.state.result)],
  };
}
