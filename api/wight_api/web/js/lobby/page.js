import { me } from "../account.js";
import { h } from "../dom.js";
import { t, tn } from "../language.js";
import { learnCard } from "../learn/invitation.js";
import { tilePicture } from "../map/tile.js";
import { ladderCard } from "../ratings/pages.js";
import { HERE, botOf, whoChoices } from "../who.js";
import { button, checkbox, form, notice, select } from "../widgets.js";
import { connectedBots } from "./bots.js";
import { openLobbies, yourGames } from "./games.js";
import { yourInvitations } from "./invitations.js";
import { ruleFields } from "./rules.js";
import { youCard } from "./you.js";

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
  const learn = lobby.parts && learnCard(lobby, refusal(lobby, "learn"));
  return h(
    "main.lobby",
    { "aria-busy": lobby.busy },
    h(
      "header",
      null,
      lobby.parts ? ornament(lobby.parts) : h("div.ornament"),
      h("div", null, h("h1", null, "1860"), h("p", { lang: "en", translate: "no" }, "Railways on the Isle of Wight")),
    ),
    notice(lobby.trouble) || lobby.noticeAt("top"),
    lobby.welcome && h("p.welcome", { role: "status" }, lobby.welcome),
    lobby.needsKey && !["learn", "start", "import"].includes(lobby.place) && apiKey(lobby),
    lobby.parts &&
      h(
        "div.columns",
        null,
        h("div", null, yourInvitations(lobby), yourGames(lobby), learn, openLobbies(lobby), youCard(lobby), importGame(lobby)),
        h("div", null, newGame(lobby), connectedBots(lobby), ladderCard(lobby)),
      ),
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
  const field = h("input", { type: "password", autocomplete: "off", value: lobby.apiKey, oninput });
  return h("label.row", null, t("API key"), field);
}

function refusal(lobby, place) {
  return [lobby.noticeAt(place), lobby.needsKey && lobby.place === place && apiKey(lobby)];
}

function newGame(lobby) {
  const { opening } = lobby;
  const way = (label, chosen, fields) => button(label, () => lobby.change(fields), { "aria-pressed": chosen });
  const oninput = (event) => lobby.change({ name: event.target.value });
  return form(
    { class: "card" },
    () => (opening ? lobby.openLobby() : lobby.start()),
    h("h2", null, t("Start a game")),
    h(
      "div.row.choices",
      { role: "group", "aria-label": t("Opponents") },
      way(t("Friends or bots"), !opening, { opening: null }),
      way(t("Find players"), Boolean(opening), { opening: opening ?? { size: lobby.seats.length, public: true } }),
    ),
    h("div.wide", { key: `opening ${Boolean(opening)}` }, opening ? lobbyFields(lobby) : seatFields(lobby)),
    h("input.wide", {
      value: lobby.name,
      placeholder: t("A name for the game (optional)"),
      "aria-label": t("Name of the game"),
      oninput,
    }),
    ruleFields(lobby),
    refusal(lobby, "start"),
    h("button.primary.large", null, opening ? t("Open the lobby") : t("Start the game")),
  );
}

function seatFields(lobby) {
  const full = lobby.seats.length >= lobby.seatCounts.at(-1);
  const rows = lobby.seats.map((seat, index) => seatRow(lobby, seat, index));
  return [h("ol.seats", null, rows), !full && button(t("Add a player"), () => lobby.addSeat(), { class: "plain" })];
}

function lobbyFields(lobby) {
  const { opening, seats } = lobby;
  const edit = (fields) => lobby.change({ opening: { ...opening, ...fields } });
  const oninput = (event) => lobby.change({ seats: seats.with(0, { ...seats[0], name: event.target.value }) });
  const sizes = lobby.seatCounts.map((size) => [size, tn("{count} player", "{count} players", size)]);
  return [
    h(
      "div.row",
      null,
      !me()?.name && h("label", null, t("Your name"), " ", h("input", { value: seats[0].name, required: true, size: 12, oninput })),
      select(sizes, opening.size, (size) => edit({ size: Number(size) }), { "aria-label": t("Number of players") }),
    ),
    checkbox([t("Anyone may join"), h("small", null, t("Otherwise only those who have the link."))], opening.public, (on) =>
      edit({ public: on }),
    ),
    checkbox(
      [t("Rated"), h("small", null, t("The result counts for the ladder. There is no advice, and a late player resigns."))],
      Boolean(opening.rated),
      (on) => edit({ rated: on, control: "players" }),
    ),
    !opening.rated &&
      checkbox(
        [t("I control the game, as its host"), h("small", null, t("You could move for anyone, and end it. They are told so."))],
        opening.control === "host",
        (on) => edit({ control: on ? "host" : "players" }),
      ),
  ];
}

function seatRow(lobby, seat, index) {
  const edit = (fields) => lobby.change({ seats: lobby.seats.with(index, { ...seat, ...fields }) });
  const remove = () => lobby.change({ seats: lobby.seats.toSpliced(index, 1) });
  const bot = botOf(seat.who);
  const placeholder = index === 0 && seat.who === HERE ? t("Your name") : lobby.seatNames[index];
  const oninput = (event) => edit({ name: event.target.value });
  const place = { number: index + 1 };
  return h(
    "li",
    null,
    h("input", { value: seat.name, placeholder, "aria-label": t("Name of player {number}", place), oninput }),
    select(whoChoices(lobby.parts), seat.who, (who) => edit({ who }), { "aria-label": t("Who is player {number}", place) }),
    lobby.seats.length > lobby.seatCounts[0] &&
      button("×", remove, { class: "plain", "aria-label": t("Remove player {number}", place) }),
    bot && h("small", null, lobby.parts.opponents.find((each) => each.bot === bot).description),
  );
}

function importGame(lobby) {
  const onchange = ({ target }) => {
    if (target.files.length) lobby.importFile(target.files[0]);
    target.value = "";
  };
  return h(
    "section.card",
    null,
    h("h2", null, t("Import a game")),
    h("p.quiet", null, t("A file saved from wight or from 18xx.games. Look through it, or play on from any move.")),
    // The input's own words are in the browser's language, whichever the page is in.
    h("label.button", null, t("Choose a game file"), h("input.unseen", { type: "file", onchange })),
    refusal(lobby, "import"),
  );
}
