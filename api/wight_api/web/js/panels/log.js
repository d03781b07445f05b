// What has happened, in the server's words, up to the position on show.

import { h } from "../dom.js";
import { t } from "../language.js";
import { chatForm } from "../table/chat.js";
import { button } from "../widgets.js";
import { remarks, timed } from "./remarks.js";

const PAGE = 60;
const LANDMARKS = ["round_started", "phase_started", "nationalisation_began", "end_triggered", "game_ended"];

export function logPanel(table) {
  const { version, players } = table.game;
  const line = table.history.lineTo(version);
  const length = table.view.logLength ?? PAGE;
  const first = Math.max(0, line.length - length);
  const more = () => table.arrange({ logLength: length * 3 });
  const ours = line.findLastIndex(({ player, by }) => by !== "order" && table.isHere(players.indexOf(player)));
  const people = new Set(line.filter(({ by }) => by !== "bot").map(({ player }) => player));
  const entries = line
    .slice(first)
    .map((entry, index) => item(table, entry, first + index, ours >= 0 && first + index > ours, people));
  const lines = [...entries, ...remarks(table, first ? line[first].version : 0)];
  const content = [first > 0 && button(t("Show earlier moves"), more, { class: "plain" }), h("ol", null, timed(lines))];
  // The column is reversed, so the form is at its foot.
  return h("section.log", { "aria-label": t("Log"), tabindex: 0 }, chatForm(table), h("div", null, content));
}

/** The moves of an imported file count as the host's, and need no tag. Nor do those of a seat that was always a bot's. */
function maker(table, { by, at, player }, people) {
  const { created_at: created, seats } = table.live;
  if (at <= created) return null;
  const seat = seats.find((each) => each.player === player);
  const standsIn = by === "bot" && (!seat.bot || seat.handed_over || seat.resigned || people.has(player));
  return { order: t("standing order"), host: t("by the host"), bot: standsIn && t("by a bot") }[by];
}

/** `isNew`: it was made since the last move from this screen. `people` have made a move themselves. */
function item(table, entry, move, isNew, people) {
  const look = button(move, () => table.lookAt(entry.version === table.live.version ? null : entry.version), {
    class: "plain",
    // The stepper in the top bar does this for the keyboard, without a stop at every line.
    tabindex: -1,
    "aria-label": t("Look at move {move}", { move }),
  });
  const tag = maker(table, entry, people);
  const event = ({ type, text, automatic }, index) => {
    const kind = LANDMARKS.includes(type) ? "landmark" : type === "turn_started" ? "turn-start" : automatic && "quiet";
    return h("p", { class: kind }, text, index === 0 && tag && h("span.tag", null, tag));
  };
  const { version, at, events } = entry;
  return { place: version, at, key: version, kind: isNew && "new", number: look, body: events.map(event) };
}
