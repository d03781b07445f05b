// Who plays a seat, as the value of a drop-down list: someone here, someone elsewhere, or a bot.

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
  const bots = Object.keys(parts.bots).map((name) => [asBot(name), `Bot: ${name}`]);
  return [[HERE, "Plays at this screen"], [AWAY, "Joins by a link"], ...bots];
}

/** The opponent that is offered first. */
export function bestBot(parts) {
  return ["expert", "greedy"].find((name) => name in parts.bots);
}
