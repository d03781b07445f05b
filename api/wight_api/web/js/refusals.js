// Errors in a player's words. The rules' refusals are written so already, but others speak of fields, keys and stores.

/** @import { Api, Child } from "./types.js" */
import { h } from "./dom.js";
import { anyOf, money, t } from "./language.js";

/** @typedef {Error & { status?: number, code?: string, problem?: Partial<Api["Problem"]> }} Failure */

/**
 * @param {Failure} error
 * @param {Api["Catalogue"] | null} [parts]
 */
export function plainly({ name, message, status = 0, code = "", problem = {} }, parts) {
  // Such as a TypeError: the browser's words, about a fault of the page.
  if (name !== "Error") return t("Something went wrong on this page. Reload it, and try again.");
  if (code === "invalid_request") return badField(Object.keys(problem.errors ?? {})[0] ?? "");
  return badRules(code, problem.params ?? {}, parts) ?? byCode(code) ?? byStatus(status, code) ?? message;
}

/**
 * The same, and for a file that cannot be used also the server's own account, folded away.
 * @param {Failure} error
 * @param {Api["Catalogue"] | null} [parts]
 * @returns {Child}
 */
export function explained(error, parts) {
  const words = plainly(error, parts);
  if (!["unreadable_file", "invalid_file", "unsupported_format"].includes(error.code ?? "")) return words;
  return [words, h("details", null, h("summary", null, t("What exactly is wrong")), error.message)];
}

/** @param {string} code */
function byCode(code) {
  return {
    key_required: t("This server is not open to all. Enter the API key that its owner gave you."),
    unknown_key: t("This server does not know that API key."),
    unknown_token: t("That link no longer works. Ask for a new one."),
    unknown_code: t("That code signs nobody in. Check each digit: only the newest recovery code works."),
    too_many_tokens: t("You are signed in on too many devices. Sign one out, and try again."),
    forbidden_address: t("The server only sends notices to public addresses."),
    stale_version: t("Someone moved first, so nothing was done."),
    not_found: t("This server has no such game, or has it no longer."),
    unreadable_request: t("That did not reach the server whole. Try again."),
    unreadable_file: t("That file cannot be read as a game. It may be cut off, packed, or of another kind."),
    invalid_file: t("A part of that game is missing or damaged."),
    unsupported_format: t("That file is not a game from wight or from 18xx.games."),
    store_full: t("The server has no room for anything new just now."),
    damaged_game: t("This game is damaged. Tell whoever runs the server."),
  }[code];
}

/**
 * @param {number} status
 * @param {string} code Empty if it was not the API that answered, but something in front of it.
 */
function byStatus(status, code) {
  if (status === 413) return t("That is too large for this server.");
  if (status === 429) return t("That was too much at once. Wait a minute, and try again.");
  if (status > 500 && !code) return t("The server cannot be reached.");
  return status >= 500 || (status > 0 && !code) ? t("The server is in trouble just now.") : undefined;
}

/** @param {string} path Such as "players.0". */
function badField(path) {
  const [field] = path.split(".");
  if (["players", "bots", "name", "display_name"].includes(field)) {
    return t("That name will not do. It must not be blank or very long, or hold signs that cannot be seen.");
  }
  return (
    {
      text: t("That message will not do. It must not be very long, or hold signs that cannot be seen."),
      url: t("That address will not do. It must start with https://, and hold no name or password."),
      code: byCode("unknown_code"),
    }[field] ?? t("The server cannot use that. Check what you entered, and try again.")
  );
}

/**
 * @param {string} code
 * @param {Record<string, any>} params
 * @param {Api["Catalogue"] | null} [parts]
 */
function badRules(code, { option, others, bank, cash }, parts) {
  if (code === "bad_options" && others && parts) {
    const title = (/** @type {string} */ name) => `“${parts.option_details[name].title}”`;
    return t("{option} cannot be combined with {others}.", { option: title(option), others: anyOf(others.map(title)) });
  }
  if (code !== "bad_house_rules") return undefined;
  if (cash === undefined) return t("Those house rules make no game. Check their numbers.");
  return t("The bank holds {bank}, but the players would start with {cash} in all.", { bank: money(bank), cash: money(cash) });
}
