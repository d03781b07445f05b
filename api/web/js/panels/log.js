// What has happened, in the server's words, up to the position on show.

import { h } from "../dom.js";
import { button } from "../widgets.js";

const PAGE = 60;
const LANDMARKS = ["round_started", "phase_started", "nationalisation_began", "end_triggered", "game_ended"];

export function logPanel(table) {
  const { version } = table.game;
  const line = table.history.lineTo(version);
  const length = table.view.logLength ?? PAGE;
  const first = Math.max(0, line.length - length);
  const earlier =
    first > 0 && button("Show earlier moves", () => table.arrange({ logLength: length * 3 }), { class: "plain" });
  const rewound =
    table.history.entry(version)?.kind === "rewind" &&
    h("p.quiet", null, `The game was taken to move ${line.length - 1} by an undo or a redo.`);
  const entries = h(
    "ol",
    null,
    line.slice(first).map((entry, index) => item(table, entry, first + index)),
  );
  return h("section.log", { "aria-label": "Log", tabindex: 0 }, h("div", null, earlier, entries, rewound));
}

function item(table, entry, move) {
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
  return h("li", { key: entry.version }, look, h("div", null, entry.events.map(event)));
}
