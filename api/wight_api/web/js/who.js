// Who plays a seat, as the value of a drop-down list: someone here, someone elsewhere, or a bot.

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
  const bots = Object.keys(parts.bots).map((name) => [asBot(name), t("Bot: {bot}", { bot: name })]);
  return [[HERE, t("Plays at this screen")], [AWAY, t("Joins by a link")], ...bots];
}

/** The opponent that is offered first. */
export function bestBot(parts) {
  return ["expert", "greedy"].find((name) => name in parts.bots);
}
