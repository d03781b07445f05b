// What has happened, in the server's words, up to the position on show.

import { h } from "../dom.js";
import { button } from "../widgets.js";

const PAGE = 60;
const LANDMARKS = ["round_started", "phase_started", "nationalisation_began", "end_triggered", "game_ended"];

export function logPanel(table) {
  const { version, players } = table.game;
  const line = table.history.lineTo(version);
  const length = table.view.logLength ?? PAGE;
  const first = Math.max(0, line.length - length);
  const more = () => table.arrange({ logLength: length * 3 });
  const ours = line.findLastIndex(({ player, by }) => by !== "order" && table.isHere(players.indexOf(player)));
  const entries = line
    .slice(first)
    .map((entry, index) => item(table, entry, first + index, ours >= 0 && first + index > ours));
  const rewound = table.history.entry(version)?.kind === "rewind";
  const content = [
    first > 0 && button("Show earlier moves", more, { class: "plain" }),
    h("ol", null, entries),
    rewound && h("p.quiet", null, `An undo or a redo took the game to move ${line.length - 1}.`),
  ];
  return h("section.log", { "aria-label": "Log", tabindex: 0 }, h("div", null, content));
}

/** `isNew`: it was made since the last move from this screen. */
function item(table, entry, move, isNew) {
  const look = button(move, () => table.lookAt(entry.version === table.live.version ? null : entry.version), {
    class: "plain",
    // The stepper in the top bar does this for the keyboard, without a stop at every line.
    tabindex: -1,
    "aria-label": `Look at move ${move}`,
  });
  const event = ({ type, text, automatic }, index) => {
    const kind = LANDMARKS.includes(type) ? "landmark" : type === "turn_started" ? "turn-start" : automatic && "quiet";
    return h("p", { class: kind }, text, index === 0 && entry.by === "order" && h("span.tag", null, "standing order"));
  };
  return h("li", { key: entry.version, class: isNew && "new" }, look, h("div", null, entry.events.map(event)));
}
