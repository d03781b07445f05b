// The game as a whole: its rules, its files, and its end.

import { h } from "../dom.js";
import { proposalChoices } from "../table/proposals.js";
import { forgetGame } from "../wallet.js";
import { button, section } from "../widgets.js";
import { files } from "./files.js";
import { endEarly, hostsSettings, rulesInForce } from "./hosting.js";
import { leaving, timeUsed } from "./leaving.js";

const KEYS = {
  "[ ]": "step through history",
  R: "turn the tile",
  Esc: "go back",
  "Ctrl+Z Ctrl+Y": "undo and redo; while drawing, take back a stop",
};

export function gamePanel(table) {
  const shortcut = ([keys, use]) => h("li", null, keys.split(" ").map((key) => [h("kbd", null, key), " "]), use);
  return [
    files(table),
    rulesInForce(table),
    timeUsed(table),
    leaving(table),
    proposalChoices(table),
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
