// What a move sets off: said beside its button, and asked about first if the server calls it serious.

/** @import { Api, Table } from "../types.js" */
import { ask } from "../account.js";
import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { withTerms } from "../learn/terms.js";

/** @typedef {Pick<Api["Hint"], "effects" | "serious">} Outlook */
/** @typedef {{ type: string } & Record<string, unknown>} Command */

/**
 * @param {Table} table
 * @param {Command} command
 */
function offerFor({ live }, command) {
  // Both ways, or a train from a rival would pass for the depot's.
  const fits = (/** @type {object} */ offer) =>
    Object.keys(command).every((name) => name === "routes" || name in offer) &&
    Object.entries(offer).every(([name, value]) => typeof value === "object" || command[name] === value);
  const index = live.legal.findIndex(fits);
  const range = Object.values(live.legal[index] ?? {}).find((value) => typeof value === "object");
  return { hint: live.hints?.[index], hasRange: Boolean(range) };
}

/**
 * A hint cannot know the routes or the price that the player will choose. A preview does.
 * @param {Table} table
 * @param {Command} command
 * @returns {Promise<Outlook | null>}
 */
function previewed({ path, live }, command) {
  const json = { version: live.version, commands: [command] };
  return ask("POST", `${path}/previews`, { json, query: { hints: true, names: "display" } }).catch(() => null);
}

/**
 * @param {Table} table
 * @param {Command} command
 * @returns {{ value?: Outlook | null, loading: boolean }}
 */
function outlookOfRun(table, command) {
  const name = JSON.stringify(command);
  return table.loads.get(`effects of ${name}`, table.live.stamp, () => previewed(table, command));
}

/**
 * @param {Table} table
 * @param {Command} command
 */
export function effectsOf(table, command) {
  const { hint, hasRange } = offerFor(table, command);
  const run = command.type === "run_routes" && outlookOfRun(table, command);
  const outlook = run ? !run.loading && run.value : hint;
  if (!hint || !outlook) return null;
  // The buttons for a dividend give the new price themselves.
  const effects = outlook.effects.filter(({ type }) => command.type !== "dividend" || type !== "price_moved");
  const move = (hint.label.length > 20 && verb(command)) || hint.label;
  const words = [
    h("b", null, hasRange ? t("{move} at the lowest price", { move }) : move, ": "),
    withTerms(table.parts, effects.map(({ text }) => text).join(" "), ["share"]),
  ];
  return effects.length > 0 && h("small.effects", { class: outlook.serious && "serious", "data-warning": t("Warning:") }, words);
}

/**
 * Stands for a label that is too long to say again.
 * @param {Command} command
 */
function verb({ type, kind }) {
  if (type === "dividend") return kind === "payout" ? t("Pay out") : t("Withhold");
  if (["buy_private", "buy_share", "buy_train"].includes(type)) return t("Buy");
  if (["sell_private", "sell_shares", "accept"].includes(type)) return t("Sell");
  return { par: t("Start"), exchange_private: t("Exchange"), lay_tile: t("Lay tile") }[type];
}

/**
 * Whether the player goes ahead.
 * @param {Table} table
 * @param {Command} command
 */
export async function goesAhead(table, command) {
  const { hint, hasRange } = offerFor(table, command);
  /** @type {Outlook | null | undefined} */
  let outlook = hint;
  if (command.type === "run_routes") {
    const { value, loading } = outlookOfRun(table, command);
    outlook = loading ? await previewed(table, command) : value;
  } else if (hasRange && hint?.serious) {
    outlook = (await previewed(table, command)) ?? hint;
  }
  if (!outlook?.serious) return true;
  const question = hint && !hasRange ? t("{move}?", { move: hint.label }) : t("Make this move?");
  return confirmed({ question, details: outlook.effects.map(({ text }) => text), yes: t("Make the move") });
}
