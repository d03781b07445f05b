// Where the server's explanations stand: why a button is missing, and why a corporation has no turn or no run.

/** @import { Api, Table } from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { AMONG_CONTROLS, questionMark } from "./terms.js";

/** @type {Record<string, Api["TopicId"]>} */
const TOPICS = {
  not_floated: "float",
  pass_leaves_unfloated: "float",
  no_train: "depot",
  no_route: "stops",
  receivership: "receivership",
  insolvency: "insolvency",
  bankruptcy: "bankruptcy",
  nationalised: "nationalised",
  short_runs: "nationalisation",
  building_closed: "building_closed",
  over_train_limit: "train_limit",
  share_reserved: "exchange",
  layer_closed: "layer",
  certificate_limit: "certificate",
  must_sell: "certificate",
  must_buy_train: "depot",
};
// These would surprise even a regular, and so stand where the button would.
const BESIDE_THE_SHARES = ["share_reserved", "sold_this_round", "bankrupt_twice"];
const IDLE = ["not_floated", "pass_leaves_unfloated", "no_train", "no_route", "bankruptcy", "nationalised"];

/**
 * What holds up the corporation that acts, and any unfloated one of the players here.
 * @param {Table} table
 */
export function circumstances(table) {
  const { round, to_act: toAct, corporations } = table.game.state;
  /** @param {Api["Explanation"]} each */
  const matters = ({ code, corporation, refused }) => {
    if (refused || !corporation || code === "no_token_to_place") return false;
    if (code !== "not_floated") return round.kind === "operating" && corporation === toAct?.corporation;
    return round.kind !== "auction" && table.isHere(table.live.players.indexOf(corporations[corporation].president ?? ""));
  };
  return reasons(table, matters);
}

/**
 * What a pass would leave undone, or why there is none.
 * @param {Table} table
 */
export function aboutPassing(table) {
  const matters = (/** @type {Api["Explanation"]} */ each) =>
    each.code === "pass_leaves_unfloated" || each.refused?.type === "pass";
  return table.isOurTurn && reasons(table, matters);
}

/**
 * @param {Table} table
 * @param {string} id
 */
export function aboutShares(table, id) {
  return reasons(table, ({ code, corporation }) => corporation === id && BESIDE_THE_SHARES.includes(code));
}

/**
 * Every other missing move, for whoever asks.
 * @param {Table} table
 */
export function missingMoves(table) {
  const list = reasons(table, ({ code, refused }) =>
    refused ? refused.type !== "pass" && !BESIDE_THE_SHARES.includes(code) : code === "no_token_to_place",
  );
  return table.isOurTurn && list && h("details.missing", null, h("summary", null, t("Why is a move missing?")), list);
}

/** @param {Table} table */
export function idleCorporations(table) {
  const list = reasons(table, ({ code }) => IDLE.includes(code), {});
  return list && h("details.missing", null, h("summary", null, t("Why has a corporation no turn, or no run?")), list);
}

/**
 * @param {Table} table
 * @param {(explanation: Api["Explanation"]) => boolean} matters
 * @param {object} [markProps]
 */
function reasons({ game, parts }, matters, markProps = AMONG_CONTROLS) {
  const codes = new Map(game.explanations?.filter(matters).map(({ text, code }) => [text, code]));
  const items = [...codes].map(([text, code]) =>
    h("li", { "data-code": code }, text, TOPICS[code] && questionMark(parts, TOPICS[code], markProps)),
  );
  return items.length > 0 && h("ul.why", null, items);
}
