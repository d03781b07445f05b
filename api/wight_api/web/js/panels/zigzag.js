// The stock market as it is printed: one line of prices that zigzags over its rows.

/** @import { Api, Table } from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { badge } from "../widgets.js";

// Where the whole market does not fit, it is cut into bands of this many cells.
const BAND = 14;

/** @param {Table} table */
export function zigzag({ parts, game }) {
  const { prices, rows } = parts.market;
  const { market_order: order, corporations } = game.state;
  const kinds = {
    bankruptcy: t("Bankruptcy"),
    par: t("A par price"),
    free: t("The first share sold causes no drop"),
    end: t("The game ends"),
  };
  /** @type {(price: number, index: number) => unknown} */
  const cell = (price, index) => {
    const markers = order.filter((id) => corporations[id].price === price).map((id) => badge(parts, id));
    const kind = kindOf(parts.market, price);
    const style = {
      "--column": index + 1,
      "--row": (index % rows) + 1,
      "--band-column": (index % BAND) + 1,
      "--band-row": Math.floor(index / BAND) * (rows + 1) + (index % rows) + 1,
    };
    return h("li", { class: kind, title: kind && kinds[kind], style }, h("span", null, price), markers);
  };
  const key = Object.entries(kinds).map(([kind, meaning]) => h("li", null, h("span", { class: kind }), meaning));
  return h(
    "div.market",
    { style: { "--rows": rows, "--cells": prices.length + rows - 1, "--band": BAND + rows - 1 } },
    h("ol", { "aria-label": t("Share prices, lowest first") }, prices.map(cell)),
    h("ul.key", null, key),
  );
}

/**
 * @param {Api["Market"]} market
 * @param {number} price
 */
function kindOf(market, price) {
  if (price === market.bankruptcy) return "bankruptcy";
  if (price === market.end) return "end";
  if (market.par.includes(price)) return "par";
  return market.first_share_free.includes(price) ? "free" : null;
}
