// Playing on from a position in a new game, and telling such a game from the one that it came from.

/** @import { Table } from "../types.js" */

import { me } from "../account.js";
import { create } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { momentOf } from "../table/moments.js";
import { enterNewGame, linkTo, updateWallet } from "../wallet.js";
import { asBot, AWAY, botOf, HERE, whoChoices } from "../who.js";
import { button, form, select } from "../widgets.js";

const LONGEST_NAME = 80;

/**
 * Makes a fork and goes to it. `who` has a value of `whoChoices` for each seat.
 * @param {Table} table
 * @param {number} version
 * @param {string[]} who
 */
export function fork(table, version, who) {
  const { name, players, forked_at: forkedAt } = table.live;
  const json = {
    at: version,
    bots: Object.fromEntries(players.map((player, seat) => [player, botOf(who[seat])]).filter(([, bot]) => bot)),
    name: [...(name && forkedAt !== null ? name : t("Fork of {game}", { game: table.title }))].slice(0, LONGEST_NAME).join(""),
  };
  return table.act(async () => {
    const game = await create(`${table.path}/forks`, { json, token: me()?.token ?? table.token });
    // Only this browser links back: the original's id would let the fork's guests read it.
    updateWallet(game.id, { original: table.id });
    enterNewGame(game, [...who.keys()].filter((seat) => who[seat] === AWAY));
  });
}

/**
 * A button that opens into the question of who plays. `place` tells the page's buttons apart.
 * @param {Table} table
 * @param {string} place
 */
export function forkButton(table, place = "turn") {
  const isOpen = table.view.forking?.place === place;
  const toggle = () => table.arrange({ forking: isOpen ? null : { place, who: likelyPlayers(table) } });
  const props = { title: t("Play on from this position, in a new game"), "aria-expanded": isOpen };
  return [button(t("Fork from here"), toggle, props), isOpen && question(table, toggle)];
}

/**
 * Bots stay, and so do the people at this screen. Someone who is watching gets every other seat.
 * @param {Table} table
 */
function likelyPlayers(table) {
  const { seats, advice } = table.live;
  const isWatching = !seats.some((_, seat) => table.isHere(seat));
  const absent = advice ? asBot("expert") : AWAY;
  return seats.map(({ bot }, seat) => (bot ? asBot(bot) : isWatching || table.isHere(seat) ? HERE : absent));
}

/**
 * @param {Table} table
 * @param {() => void} cancel
 */
function question(table, cancel) {
  /** @type {{place: string, who: string[]}} */
  const { place, who } = table.view.forking;
  const { version } = table.game;
  const seats = table.live.seats.map(({ player, bot }, seat) => {
    const choices = whoChoices(table.parts);
    if (bot && !(bot in table.parts.bots)) choices.push([asBot(bot), t("Bot: {bot}", { bot })]);
    const choose = (/** @type {string} */ value) => table.arrange({ forking: { place, who: who.with(seat, value) } });
    const name = table.nameOf(player);
    const list = select(choices, who[seat], choose, { "aria-label": t("{player} in the fork", { player: name }) });
    return h("label", null, h("bdi", null, name), list);
  });
  return form(
    { class: "forking" },
    () => fork(table, version, who),
    h(
      "fieldset",
      null,
      h("legend", null, t("Who plays in the fork?")),
      h("small", null, t("It is a new game from {moment}. This one stays as it is.", { moment: momentOf(table, version) })),
      seats,
      h("div.row", null, h("button.primary", { type: "submit" }, t("Start the fork")), button(t("Cancel"), cancel)),
    ),
  );
}

/** @param {Table} table */
export function forkNotice(table) {
  const { forked_at: version } = table.live;
  if (version === null) return null;
  const { original } = table.wallet;
  const link = original && h("a", { href: `${linkTo(original)}&version=${version}` }, t("Back to the original"));
  const words = t("This game is a fork, from {moment}.", { moment: momentOf(table, version) });
  return h("p.forked", null, h("strong", null, words), " ", link);
}
