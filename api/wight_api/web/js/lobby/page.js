import { h } from "../dom.js";
import { tilePicture } from "../map/tile.js";
import { forgetGame, knownGames, linkTo } from "../wallet.js";
import { botOf, whoChoices } from "../who.js";
import { button, checkbox, form, notice, select } from "../widgets.js";
import { humanise } from "../words.js";

// A little railway for the top of the page: each tile, its rotation, and whether it is the lower of its neighbours.
const ORNAMENT = [
  ["115", 4, 1],
  ["742", 5, 0],
  ["8", 2, 1],
  ["748", 5, 0],
  ["769", 2, 1],
  ["8", 5, 0],
  ["759", 2, 1],
];

export function lobbyPage(lobby) {
  return h(
    "main.lobby",
    { "aria-busy": lobby.busy },
    h(
      "header",
      null,
      lobby.parts ? ornament(lobby.parts) : h("div.ornament"),
      h("h1", null, "1860"),
      h("p", null, "Railways on the Isle of Wight"),
    ),
    notice(lobby.trouble ?? lobby.notice),
    lobby.needsKey && apiKey(lobby),
    lobby.parts && h("div.columns", null, newGame(lobby), h("div", null, yourGames(lobby), importGame(lobby))),
  );
}

function ornament(parts) {
  const { radius } = parts.drawing;
  const tiles = ORNAMENT.map(([tile, rotation, low], column) => {
    const transform = `translate(${column * radius * 1.5} ${low * radius * Math.cos(Math.PI / 6)})`;
    return h("g", { transform }, tilePicture(parts, tile, rotation).children);
  });
  const viewBox = [-1, -1, 11, 3].map((each) => each * radius).join(" ");
  return h("svg.ornament", { viewBox, "aria-hidden": true, "text-anchor": "middle" }, tiles);
}

function apiKey(lobby) {
  const oninput = (event) => lobby.change({ apiKey: event.target.value });
  const field = h("input", { type: "password", autocomplete: "off", oninput });
  return h("label.card.row", null, "This server asks for an API key", field);
}

function newGame(lobby) {
  const full = lobby.seats.length >= lobby.seatCounts.at(-1);
  return form(
    { class: "card" },
    () => lobby.start(),
    h("h2", null, "Start a game"),
    h(
      "ol.seats",
      null,
      lobby.seats.map((seat, index) => seatRow(lobby, seat, index)),
    ),
    !full && button("Add a player", () => lobby.addSeat()),
    h(
      "details",
      null,
      h("summary", null, "Optional rules"),
      Object.keys(lobby.parts.options).map((each) => option(lobby, each)),
    ),
    h("button.primary.large", null, "Start the game"),
  );
}

function seatRow(lobby, seat, index) {
  const edit = (fields) => lobby.change({ seats: lobby.seats.with(index, { ...seat, ...fields }) });
  const remove = () => lobby.change({ seats: lobby.seats.toSpliced(index, 1) });
  const bot = botOf(seat.who);
  const oninput = (event) => edit({ name: event.target.value });
  return h(
    "li",
    null,
    h("input", { value: seat.name, required: true, "aria-label": `Name of player ${index + 1}`, oninput }),
    select(whoChoices(lobby.parts), seat.who, (who) => edit({ who }), { "aria-label": `Who is player ${index + 1}` }),
    lobby.seats.length > lobby.seatCounts[0] &&
      button("×", remove, { class: "plain", "aria-label": `Remove player ${index + 1}` }),
    bot && h("small", null, lobby.parts.bots[bot]),
  );
}

function option(lobby, name) {
  const toggle = (on) => {
    lobby.options[on ? "add" : "delete"](name);
    lobby.change();
  };
  return checkbox([humanise(name), h("small", null, lobby.parts.options[name])], lobby.options.has(name), toggle);
}

function importGame(lobby) {
  const onchange = ({ target }) => {
    if (target.files.length) lobby.importFile(target.files[0]);
    target.value = "";
  };
  return h(
    "section.card",
    null,
    h("h2", null, "Import a game"),
    h("p.quiet", null, "A file saved from wight or from 18xx.games. Look through it, or play on from any move."),
    h("input", { type: "file", "aria-label": "Game file", onchange }),
  );
}

function yourGames(lobby) {
  const games = knownGames();
  const item = ({ id, players, seen, host }) => {
    const forget = () => {
      if (host && !confirm("This browser holds the host's link to that game. Forget it?")) return;
      forgetGame(id);
      lobby.change();
    };
    const when = new Date(seen).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      { key: id },
      h("a", { href: linkTo(id) }, players.join(", "), h("small", null, when)),
      button("×", forget, { class: "plain", "aria-label": `Forget the game of ${players.join(", ")}` }),
    );
  };
  return games.length > 0 && h("section.card", null, h("h2", null, "Your games"), h("ul.games", null, games.map(item)));
}
