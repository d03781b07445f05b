// The game as a whole: its rules, its files, and its end.

import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { proposalChoices } from "../table/proposals.js";
import { forgetGame } from "../wallet.js";
import { button, section } from "../widgets.js";
import { files } from "./files.js";
import { endEarly, hostsSettings, rulesInForce } from "./hosting.js";
import { leaving, timeUsed } from "./leaving.js";

export function gamePanel(table) {
  const uses = {
    "[ ]": t("step through history"),
    R: t("rotate the tile"),
    Esc: t("go back"),
    "Ctrl+Z Ctrl+Y": t("undo and redo the last thing that you did"),
  };
  const shortcut = ([keys, use]) => h("li", null, keys.split(" ").map((key) => [h("kbd", null, key), " "]), use);
  return [
    files(table),
    rulesInForce(table),
    timeUsed(table),
    leaving(table),
    proposalChoices(table),
    section(t("Keys"), h("ul", null, Object.entries(uses).map(shortcut))),
    table.hostToken && hostsSettings(table),
    table.hostToken && section(t("End it"), waysToEnd(table)),
  ];
}

function waysToEnd(table) {
  const token = table.hostToken;
  const abandon = async () =>
    (await confirmed({ question: t("Stop this game for all players?"), yes: t("Abandon it"), danger: true })) &&
    table.alter("PATCH", "", { json: { status: "abandoned" }, token });
  const erase = async () => {
    await table.call("DELETE", table.path, { token });
    forgetGame(table.id);
    location.assign("#");
  };
  const remove = async () =>
    (await confirmed({ question: t("Delete this game and its log for good?"), yes: t("Delete it"), danger: true })) &&
    table.act(erase);
  return h(
    "div.row",
    null,
    table.live.status === "active" && endEarly(table),
    table.live.status === "active" && button(t("Abandon the game"), abandon, { class: "danger" }),
    button(t("Delete the game"), remove, { class: "danger" }),
  );
}
