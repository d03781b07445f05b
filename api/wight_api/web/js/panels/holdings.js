// Every corporation, and who holds its shares, on one sheet.

/** @import { Api, Child, Table } from "../types.js" */
import { h } from "../dom.js";
import { money, t } from "../language.js";
import { AMONG_CONTROLS, term } from "../learn/terms.js";
import { idleCorporations } from "../learn/why.js";
import { playerColumns } from "../names.js";
import { badge, grid, trainList } from "../widgets.js";

/**
 * Whether the shares matter more than the map just now.
 * @param {Api["State"]} state
 */
export function isAboutShares(state) {
  return state.round.kind === "stock" || state.result !== null;
}

/** @param {Table} table */
export function holdings(table) {
  const { parts, game } = table;
  const { state } = game;
  const ids = [...new Set([...state.market_order, ...Object.keys(parts.corporations)])];
  const headings = [
    term(parts, "corporation", t("Corporation")),
    term(parts, "price", t("Price")),
    ...playerColumns(table),
    term(parts, "ipo", t("IPO")),
    term(parts, "market", t("Market")),
    term(parts, "par", t("Par")),
    term(parts, "treasury", t("Treasury")),
    term(parts, "train", t("Trains")),
    term(parts, "token", t("Tokens left")),
    term(parts, "revenue", t("Last run")),
  ];
  const rows = ids.map((id) => ({
    key: id,
    "aria-current": id === state.to_act?.corporation,
    cells: cells(table, id),
  }));
  const halved = Object.values(state.corporations).some(isHalved);
  const half = term(parts, "half_value", t("What a share sells for and scores while there is no train"));
  return h(
    "div.sheet",
    null,
    grid(t("Corporations"), headings, rows),
    h("small", null, "★ ", term(parts, "president", t("President")), halved && [" · ½ ", half]),
    idleCorporations(table),
  );
}

/**
 * What is out of the ordinary about a corporation.
 * @param {Api["Catalogue"]} parts
 * @param {Api["CorporationState"]} corporation
 * @param {object} [props] Of each tag's term.
 */
export function statusTags(parts, { status, price }, props) {
  /** @type {Record<string, [Api["TopicId"], string]>} */
  const words = {
    bankrupt: ["bankruptcy", t("bankrupt")],
    insolvent: ["insolvency", t("insolvent")],
    nationalised: ["nationalised", t("nationalised")],
    receivership: ["receivership", t("receivership")],
    "not-floated": ["float", t("not floated")],
  };
  const unfloated = price !== null && !status.includes("floated") ? ["not-floated"] : [];
  const shown = [...status, ...unfloated].filter((each) => each in words);
  return shown.map((each) => h("span.tag", { class: each }, term(parts, ...words[each], props)));
}

/**
 * A share's price, and what it fetches if that is less.
 * @param {Api["Catalogue"]} parts
 * @param {Api["CorporationState"]} corporation
 */
export function sharePrice(parts, corporation) {
  const { price, sale_price: fetches } = corporation;
  if (price === null || fetches === null) return null;
  const half = isHalved(corporation) && h("small.half", null, term(parts, "half_value", `½ ${money(fetches)}`, AMONG_CONTROLS), " ");
  return h("span.price", null, half, h("strong", null, money(price)));
}

/** @param {Api["CorporationState"]} corporation */
function isHalved({ price, sale_price: fetches }) {
  return fetches !== price;
}

/**
 * @param {Table} table
 * @param {string} id
 * @returns {Child[]}
 */
function cells({ parts, game }, id) {
  const { players, corporations, open_layer: open } = game.state;
  const corporation = corporations[id];
  const { layer, token_costs: tokenCosts } = parts.corporations[id];
  const started = corporation.price !== null;
  const inUse = started || corporation.tokens.length > 0;
  /** @param {string} player */
  const held = (player) => {
    const shares = players[player].shares[id];
    return player === corporation.president ? h("strong.president", null, `★ ${shares}`) : shares;
  };
  const when = layer > open ? t("layer {layer}, not open", { layer }) : t("layer {layer}", { layer });
  const waiting = !inUse && h("small", null, " ", term(parts, "layer", when, AMONG_CONTROLS));
  return [
    [badge(parts, id), waiting, statusTags(parts, corporation)],
    sharePrice(parts, corporation),
    ...game.players.map(held),
    started && corporation.ipo,
    started && corporation.market,
    corporation.par !== null && money(corporation.par),
    inUse && money(corporation.cash),
    inUse && trainList(corporation.trains),
    tokenCosts.length - corporation.tokens.length,
    corporation.status.includes("operated") && money(corporation.revenue),
  ];
}
