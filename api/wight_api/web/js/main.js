// Shows the lobby or a game, as the address says: "#game=ID", with "&token=…" in an invitation.

import { render } from "./dom.js";
import { Lobby } from "./lobby/lobby.js";
import { lobbyPage } from "./lobby/page.js";
import { afterDrawing, tablePage } from "./table/page.js";
import { Table } from "./table/table.js";

const page = document.getElementById("page");
let screen;

function open() {
  const link = new URLSearchParams(location.hash.slice(1));
  screen?.close();
  render(page);
  scrollTo(0, 0);
  screen = link.get("game") ? new Table(link.get("game"), drawTable) : new Lobby(drawLobby);
  screen.open(link.get("token"));
}

function drawLobby(lobby) {
  document.title = "wight · 1860";
  render(page, lobbyPage(lobby));
}

function drawTable(table) {
  const focused = document.activeElement;
  render(page, tablePage(table));
  afterDrawing(table, focused);
}

// A control declares its own shortcut, and so has it only while it is on the page.
function pressShortcut(event) {
  if (event.altKey || event.shiftKey || event.repeat || event.target.closest("input:not([type=range]), select")) return;
  const keys = (event.ctrlKey || event.metaKey ? "Control+" : "") + event.key;
  const control = page.querySelector(`[aria-keyshortcuts="${CSS.escape(keys)}" i]`);
  if (!control) return;
  event.preventDefault();
  control.click();
}

// The second half of a double click, or an Enter key that is held down, would make a move in the next position.
function dropEcho(event) {
  const isEcho = event.detail === 2 || (event.repeat && event.key === "Enter");
  if (!isEcho || !event.target.closest("[data-command]")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", dropEcho, { capture: true });
addEventListener("keydown", dropEcho, { capture: true });
addEventListener("hashchange", open);
addEventListener("keydown", pressShortcut);
open();
