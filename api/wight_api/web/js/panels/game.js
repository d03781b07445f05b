// The game as a whole: its rules, its files, and its end.

import { address } from "../api.js";
import { h } from "../dom.js";
import { forkButton } from "../moves/aside.js";
import { forgetGame } from "../wallet.js";
import { button, section } from "../widgets.js";
import { endEarly, hostsSettings, rulesInForce } from "./hosting.js";

const KEYS = {
  "[ ]": "step through history",
  R: "turn the tile",
  Esc: "go back",
  "Ctrl+Z Ctrl+Y": "undo and redo; while drawing, take back a stop",
};

export function gamePanel(table) {
  const { options } = table.live;
  const shortcut = ([keys, use]) => h("li", null, keys.split(" ").map((key) => [h("kbd", null, key), " "]), use);
  const file = (label, path, query, name) =>
    h("a.button", { href: address(`${table.path}/${path}`, query), download: name }, label);
  return [
    section(
      "Take it with you",
      h(
        "div.row",
        null,
        file("Export", "export", { format: "wight" }, `1860-${table.id}.json`),
        options.includes("site_rules") &&
          file("Export for 18xx.games", "export", { format: "18xx" }, `1860-${table.id}-18xx.json`),
        file("Save the map", "board.svg", { version: table.game.version }, `1860-${table.id}.svg`),
        forkButton(table),
      ),
    ),
    rulesInForce(table),
    section("Keys", h("ul", null, Object.entries(KEYS).map(shortcut))),
    table.hostToken && hostsSettings(table),
    table.hostToken && section("End it", ending(table)),
  ];
}

function ending(table) {
  const token = table.hostToken;
  const abandon = () =>
    confirm("Stop this game for all players?") && table.alter("PATCH", "", { json: { status: "abandoned" }, token });
  const erase = async () => {
    await table.call("DELETE", table.path, { token });
    forgetGame(table.id);
    location.assign("#");
  };
  return h(
    "div.row",
    null,
    table.live.status === "active" && endEarly(table),
    table.live.status === "active" && button("Abandon the game", abandon, { class: "danger" }),
    button("Delete the game", () => confirm("Delete this game and its log for good?") && table.act(erase), {
      class: "danger",
    }),
  );
}
