// Shows what the address says: "#game=ID", with "&token=…" in an invitation, "#lobby=ID", "#ladder", "#profile=ID",
// "#rules", or else the home page.

import { resume } from "./account.js";
import { keepingChartStill, noteUse, revealingNews } from "./attention.js";
import { claimRemembered } from "./claims.js";
import { render } from "./dom.js";
import { setUpLanguage } from "./frame.js";
import { listenToKeys } from "./keys.js";
import { t } from "./language.js";
import { Rules, rulesPage } from "./learn/rules.js";
import { lobbyName } from "./lobby/games.js";
import { Lobby } from "./lobby/lobby.js";
import { lobbyPage } from "./lobby/page.js";
import { Room, roomPage } from "./lobby/room.js";
import { watchForTurns } from "./notices.js";
import { Standings, standingsPage } from "./ratings/pages.js";
import { afterDrawing, tablePage } from "./table/page.js";
import { Table } from "./table/table.js";
import { wordComplaints } from "./validity.js";

const page = document.getElementById("page");
let screen;

function open() {
  const link = new URLSearchParams(location.hash.slice(1));
  screen?.close();
  render(page);
  scrollTo(0, 0);
  if (link.get("game")) screen = new Table(link.get("game"), drawTable);
  else if (link.has("ladder") || link.get("profile")) screen = new Standings(link.get("profile"), drawStandings);
  else if (link.has("rules")) screen = new Rules(drawRules);
  else screen = link.get("lobby") ? new Room(link.get("lobby"), drawRoom) : new Lobby(drawLobby);
  screen.open(link.get("token"), link);
}

function drawLobby(lobby) {
  const waiting = lobby.shelf.games.filter((game) => game.your_turn).length;
  document.title = waiting ? `● ${t("Your turn")} (${waiting}) · 1860` : "wight · 1860";
  revealingNews(() => render(page, lobbyPage(lobby)));
}

function drawRoom(room) {
  document.title = `${room.lobby ? lobbyName(room.lobby) : t("Lobby")} · 1860`;
  revealingNews(() => render(page, roomPage(room)));
}

function drawStandings(standings) {
  document.title = `${standings.title} · 1860`;
  render(page, standingsPage(standings));
}

function drawRules(rules) {
  document.title = `${t("How to play")} · 1860`;
  render(page, rulesPage(rules));
}

function drawTable(table) {
  const focused = document.activeElement;
  revealingNews(() => keepingChartStill(() => render(page, tablePage(table))));
  afterDrawing(table, focused);
}

// A screen that holds no work of the player's has no `reword`, and is simply opened again.
await Promise.all([resume(), setUpLanguage(() => (screen.reword ? screen.reword() : open()))]);
for (const type of ["click", "change", "submit", "keydown"]) addEventListener(type, noteUse, { capture: true });
addEventListener("hashchange", open);
listenToKeys();
wordComplaints();
watchForTurns();
open();
claimRemembered();
