// Who plays a seat, as the value of a drop-down list: someone here, someone elsewhere, or a bot.

import { h } from "./dom.js";
import { t } from "./language.js";

export const HERE = "here";
export const AWAY = "away";
const BOT = "bot:";

export function asBot(name) {
  return BOT + name;
}

/** The bot's name, or null for a person. */
export function botOf(who) {
  return who.startsWith(BOT) ? who.slice(BOT.length) : null;
}

export function whoChoices(parts) {
  const bots = parts.opponents.map((each) => [asBot(each.bot), titleOf(each)]);
  return [[HERE, t("Plays at this screen")], [AWAY, t("Joins by a link")], ...bots];
}

/** The options of a list of bots alone, with the one that `suits` chosen. */
export function botOptions(parts, suits) {
  return parts.opponents.map((each) => h("option", { value: each.bot, selected: each.suits === suits }, titleOf(each)));
}

/** The name of the bot that suits a "first_game", a "usual" one, or a "challenge". */
export function botFor(parts, suits) {
  return parts.opponents.find((each) => each.suits === suits).bot;
}

function titleOf({ bot, strength }) {
  return strength ? t("{strength}: the {bot} bot", { strength, bot }) : t("Bot: {bot}", { bot });
}
