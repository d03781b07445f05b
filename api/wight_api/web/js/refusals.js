// Refusals in a player's words. Most are written so already, but some speak of fields, keys and rates.

/** @import { Api } from "./types.js" */
import { codeOf } from "./account.js";

/** @type {Record<string, string>} */
const SENTENCES = {
  key_required: "This server is not open to all. Enter the API key that its owner gave you.",
  unknown_key: "This server does not know that API key.",
  unknown_token: "That link no longer works. Ask for a new one.",
  unknown_code: "That code signs nobody in. Check each digit: only the newest recovery code works.",
  rate_limited: "That was too much at once. Wait a minute, and try again.",
  too_many_tokens: "You are signed in on too many devices. Sign one out, and try again.",
  forbidden_address: "The server only sends notices to public addresses.",
};

/** @type {Record<string, string>} */
const FIELDS = {
  players: "A player's name",
  bots: "A bot's name",
  name: "The name",
  display_name: "The name",
  text: "The message",
  url: "The address",
};

/**
 * @param {Error} error
 * @param {Api["Catalogue"] | null} [parts]
 */
export function plainly(error, parts) {
  const code = codeOf(error) ?? "";
  const { message } = error;
  if (code === "stale_version") return `Someone moved first, so nothing was done. ${message}`;
  if (code === "bad_options") return message.replace(/\w+/g, (word) => optionTitle(word, parts));
  if (code === "bad_house_rules") return message.replace(/`(.+?)`/g, (_, path) => ruleTitle(path, parts));
  if (code !== "invalid_request") return SENTENCES[code] ?? message;
  return message.replace(/^([a-z_]+)\S*: /, (whole, field) =>
    field in FIELDS ? `${FIELDS[field]} will not do. ` : whole,
  );
}

/**
 * @param {string} word
 * @param {Api["Catalogue"] | null} [parts]
 */
function optionTitle(word, parts) {
  return parts && Object.hasOwn(parts.option_details, word) ? `“${parts.option_details[word].title}”` : word;
}

/**
 * @param {string} path
 * @param {Api["Catalogue"] | null} [parts]
 */
function ruleTitle(path, parts) {
  const key = parts?.house_rule_keys.find((each) => each.path.join(".") === path);
  return key ? `“${key.group}: ${key.title}”` : path;
}
