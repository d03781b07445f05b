// The home page's lists: your games, and the lobbies that have a seat free.

/** @import { Api, Home } from "../types.js" */
/** @import { Listed } from "./shelf.js" */
import { me, pageLink } from "../account.js";
import { h } from "../dom.js";
import { hasStandIn } from "../notices.js";
import { powersInBrief } from "../powers.js";
import { ago, deadlineInWords } from "../times.js";
import { forgetGame, linkTo } from "../wallet.js";
import { button } from "../widgets.js";
import { count, roundName } from "../words.js";
import { rulesInWords } from "./rules.js";

/** @param {Listed} game */
const isOver = ({ status, isGone }) => Boolean(isGone) || (status !== undefined && status !== "active");

/** @param {Listed} game */
const needsYou = (game) => Boolean(game.your_turn || game.your_answer || hasStandIn(game));

/** @param {Home} home */
export function yourGames(home) {
  /** @type {Listed[]} */
  const games = home.shelf.games;
  if (!games.length) return null;
  const playing = games
    .filter((game) => !isOver(game))
    .sort((a, b) => Number(needsYou(b)) - Number(needsYou(a)));
  const over = games.filter(isOver);
  /** @param {Listed[]} some */
  const list = (some) =>
    h(
      "ul.games",
      null,
      some.map((game) => gameItem(home, game)),
    );
  return h(
    "section.card",
    { key: "games", class: "first", "aria-label": "Your games" },
    h("h2", null, "Your games"),
    playing.length > 0 && list(playing),
    over.length > 0 &&
      h("details", { open: !playing.length }, h("summary", null, `Finished (${over.length})`), list(over)),
  );
}

/**
 * @param {Home} home
 * @param {Listed} game
 */
function gameItem(home, game) {
  const { id, name, players, seats = [], wallet, round, updated_at: updated } = game;
  const everyone = players.map((player, seat) => [
    seat > 0 && ", ",
    h("bdi", { class: seats.includes(seat) && "you" }, player),
  ]);
  const facts = [name && everyone, round && !isOver(game) && roundName(round), updated && ago(updated)].filter(Boolean);
  const content = [
    h("span.title", null, name ? h("bdi", null, name) : everyone),
    h("span.standing", null, standing(game)),
    h(
      "small",
      null,
      facts.map((fact, index) => [index > 0 && " · ", fact]),
    ),
  ];
  const forget = () => {
    const held = wallet?.host ? "the host's link to" : Object.keys(wallet?.seats ?? {}).length > 0 && "your seat in";
    if (held && !confirm(`This browser holds ${held} that game. Without it you cannot get back in. Forget it?`)) return;
    forgetGame(id);
    home.change();
  };
  return h(
    "li",
    { key: id, class: needsYou(game) && "your-turn" },
    game.isGone ? h("div", null, content) : h("a", { href: linkTo(id) }, content),
    !game.isPersons &&
      button("×", forget, { class: "plain", "aria-label": `Forget the game of ${players.join(", ")}` }),
  );
}

/** @param {Listed} game */
function standing(game) {
  const { isGone, status, result, your_turn: isYours, to_act: player } = game;
  if (isGone) return "No longer on this server";
  if (game.your_answer) return `Asked to ${game.proposal} it`;
  if (status === "abandoned") return "Abandoned";
  if (result) return [h("bdi", null, result.winners.join(" and ")), " won"];
  if (hasStandIn(game) && !isYours) return "A bot is playing for you";
  return isYours ? "Your turn" : player && ["Waiting for ", h("bdi", null, player)];
}

/** @param {Home} home */
export function openLobbies(home) {
  /** @param {Api["Lobby"]} lobby */
  const item = (lobby) => {
    const { id, members, bots, size, deadline } = lobby;
    const isIn = members.some((member) => member.id === me()?.id);
    const rules = [...rulesInWords(home.parts, lobby).map(([title]) => title), deadline && deadlineInWords(deadline)];
    const names = members.map(({ name }) => name).join(", ");
    const facts = [`${size} players`, names, ...rules, powersInBrief(lobby)].filter(Boolean);
    const content = [
      h("bdi.title", null, lobbyName(lobby)),
      h("span.standing", null, isIn && "Joined · ", `${count(size - members.length - bots.length, "seat")} free`),
      h("small", null, facts.join(" · ")),
    ];
    return h("li", { key: id }, h("a", { href: pageLink({ lobby: id }) }, content));
  };
  const { lobbies } = home.shelf;
  return h(
    "section.card",
    { key: "lobbies", class: lobbies.length > 0 && "first", "aria-label": "Open lobbies" },
    h("h2", null, "Open lobbies"),
    lobbies.length
      ? h("ul.games", null, lobbies.map(item))
      : h("p.quiet", null, "Nobody is looking for players just now."),
  );
}

/** @param {Api["Lobby"]} lobby */
export function lobbyName({ name, members }) {
  return name ?? (members.length ? `${members[0].name}'s table` : "An empty table");
}
