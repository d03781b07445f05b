// What belongs to no player: the bank, the depot and the phase; and, when shares matter most, all the shares.

/** @import { Child, Table } from "../types.js" */
import { h } from "../dom.js";
import { money, t } from "../language.js";
import { term } from "../learn/terms.js";
import { trainList } from "../widgets.js";
import { holdings, isAboutShares } from "./holdings.js";
import { zigzag } from "./zigzag.js";

/** @param {Table} table */
export function commons({ parts, game: { state } }) {
  const { bank_cash: cash, depot, train_limit: limit } = state;
  const { price, phase } = parts.trains[depot.next];
  const [consequence] = phase > state.phase ? parts.phases[phase].notes : [];
  const then = consequence && [" · ", t("Then: {consequence}", { consequence })];
  /** @type {[Child, Child][]} */
  const facts = [
    [term(parts, "bank", t("Bank")), state.ending === "bank" ? t("broken") : money(cash)],
    [term(parts, "train_limit", t("Train limit")), limit],
    [
      term(parts, "depot", t("Next train")),
      [
        trainList([depot.next]),
        ` ${money(price)} `,
        h("small", null, depot.left !== null && t("{count} left", { count: depot.left }), then),
      ],
    ],
  ];
  const fact = (/** @type {[Child, Child]} */ [name, value]) =>
    h("div", null, h("dt", null, name), h("dd", null, value));
  return h("dl.commons", null, facts.map(fact));
}

/** @param {Table} table */
export function ledger(table) {
  return isAboutShares(table.game.state) && h("section.ledger", null, holdings(table), zigzag(table));
}
