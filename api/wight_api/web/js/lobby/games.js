// The home page's lists: your games, and the lobbies that have a seat free.

/** @import { Api, Home } from "../types.js" */
/** @import { Listed } from "./shelf.js" */
import { me, pageLink } from "../account.js";
import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { allOf, t, th, tn } from "../language.js";
import { gameTitle, listedName } from "../names.js";
import { hasStandIn } from "../notices.js";
import { powersInBrief } from "../powers.js";
import { nameWithRating } from "../ratings/ratings.js";
import { ago, deadlineInWords } from "../times.js";
import { forgetGame, linkTo } from "../wallet.js";
import { button } from "../widgets.js";
import { roundName } from "../words.js";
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
    .filter((game) => !isOver(game) || game.unread || game.your_answer)
    .sort((a, b) => Number(needsYou(b)) - Number(needsYou(a)));
  const over = games.filter((game) => !playing.includes(game));
  /** @param {Listed[]} some */
  const list = (some) =>
    h(
      "ul.games",
      null,
      some.map((game) => gameItem(home, game)),
    );
  return h(
    "section.card",
    { key: "games", class: "first", "aria-label": t("Your games") },
    h("h2", null, t("Your games")),
    playing.length > 0 && list(playing),
    over.length > 0 &&
      h("details", { open: !playing.length }, h("summary", null, t("Finished ({count})", { count: over.length })), list(over)),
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
    h("bdi", { class: seats.includes(seat) && "you" }, listedName(game, player)),
    tagged(game, player),
  ]);
  const times = [round && !isOver(game) && roundName(round), updated && ago(updated)];
  const unread = game.unread && h("b.unread", null, tn("{count} unread message", "{count} unread messages", game.unread));
  const facts = [unread, name && everyone, game.rated && t("Rated"), ...times].filter(Boolean);
  const content = [
    h("span.title", null, name ? h("bdi", null, name) : everyone),
    h("span.standing", null, standing(game)),
    h(
      "small",
      null,
      facts.map((fact, index) => [index > 0 && " · ", fact]),
    ),
  ];
  const forget = async () => {
    const held = wallet?.host
      ? t("This browser holds the host's link to that game.")
      : Object.keys(wallet?.seats ?? {}).length > 0 && t("This browser holds your seat in that game.");
    const details = [held, t("Without it you cannot get back in.")];
    if (held && !(await confirmed({ question: t("Forget the game?"), details, yes: t("Forget it"), danger: true }))) return;
    forgetGame(id);
    home.change();
  };
  return h(
    "li",
    { key: id, class: needsYou(game) && "your-turn" },
    game.isGone ? h("div", null, content) : h("a", { href: linkTo(id) }, content),
    !game.isPersons &&
      button("×", forget, { class: "plain", "aria-label": t("Forget the game of {players}", { players: gameTitle({ ...game, name: null }) }) }),
  );
}

/** @param {Listed} game */
function standing(game) {
  const { isGone, status, result, your_turn: isYours, to_act: player } = game;
  if (isGone) return t("No longer on this server");
  if (game.your_answer) return asked(game.proposal);
  if (status === "abandoned") return t("Abandoned");
  if (result) {
    const players = h("bdi", null, allOf(result.winners.map((winner) => listedName(game, winner))));
    return result.winners.length > 1 ? th("{players} won", { players }) : th("{player} won", { player: players });
  }
  if (hasStandIn(game) && !isYours) return t("A bot is playing for you");
  return isYours ? t("Your turn") : player && th("Waiting for {player}", { player: h("bdi", null, listedName(game, player)) });
}

/**
 * @param {Listed} game
 * @param {string} player
 */
function tagged({ bots = [], stand_ins: late = [] }, player) {
  const tag = bots.includes(player) ? t("bot") : late.includes(player) && t("bot stands in");
  return tag && h("span.tag", null, tag);
}

/** @param {Listed["proposal"]} proposal */
function asked(proposal) {
  /** @type {Record<string, string>} */
  const words = {
    end: t("Asked to end it"),
    abandon: t("Asked to abandon it"),
    rewind: t("Asked to rewind it"),
    delete: t("Asked to delete it"),
  };
  return proposal && words[proposal];
}

/** @param {Home} home */
export function openLobbies(home) {
  /** @param {Api["Lobby"]} lobby */
  const item = (lobby) => h("li", { key: lobby.id }, lobbyItem(home, lobby));
  const { lobbies } = home.shelf;
  return h(
    "section.card",
    { key: "lobbies", class: lobbies.length > 0 && "first", "aria-label": t("Open lobbies") },
    h("h2", null, t("Open lobbies")),
    lobbies.length
      ? h("ul.games", null, lobbies.map(item))
      : h("p.quiet", null, t("Nobody is looking for players just now.")),
  );
}

/**
 * @param {Home} home
 * @param {Api["Lobby"]} lobby
 * @param {string} [state] In place of its free seats.
 */
export function lobbyItem(home, lobby, state) {
  const { id, members, bots, size, deadline } = lobby;
  const isIn = members.some((member) => member.id === me()?.id);
  const rules = [...rulesInWords(home.parts, lobby).map(([title]) => title), deadline && deadlineInWords(deadline)];
  const names = members.map((member) => (lobby.rated ? nameWithRating(home, member) : member.name)).join(", ");
  const table = [lobby.rated && t("Rated"), tn("{count} player", "{count} players", size), names];
  const facts = [...table, ...rules, powersInBrief(lobby)].filter(Boolean);
  const free = size - members.length - bots.length;
  const content = [
    h("bdi.title", null, lobbyName(lobby)),
    h("span.standing", null, state ?? [isIn && [t("Joined"), " · "], tn("{count} seat free", "{count} seats free", free)]),
    h("small", null, facts.join(" · ")),
  ];
  return h("a", { href: pageLink({ lobby: id }) }, content);
}

/** @param {Api["Lobby"]} lobby */
export function lobbyName({ name, members }) {
  return name ?? (members.length ? t("{name}'s table", { name: members[0].name }) : t("An empty table"));
}
