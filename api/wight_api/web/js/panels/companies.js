import { h } from "../dom.js";
import { money, t } from "../language.js";
import { term } from "../learn/terms.js";
import { badge, grid, section } from "../widgets.js";
import { holdings, isAboutShares } from "./holdings.js";

export function companies(table) {
  const notes = Object.entries(table.parts.privates)
    .filter(([, each]) => each.notes.length > 0)
    .map(([id, each]) => h("p.quiet", null, h("span.badge", null, id), " ", each.notes.join(" ")));
  return [!isAboutShares(table.game.state) && holdings(table), section(t("Private companies"), privates(table), notes)];
}

function privates(table) {
  const { players, state } = table.game;
  const row = ([id, { name, value, income, exchanges_for: share }]) => {
    const owner = players.find((player) => state.players[player].privates.includes(id));
    const unowned = state.bank_privates.includes(id)
      ? t("the bank")
      : state.auction?.items.includes(id)
        ? t("at auction")
        : t("not in play");
    const holder = owner === undefined ? h("span.quiet", null, unowned) : h("bdi", null, table.nameOf(owner));
    return {
      cells: [
        [h("span.badge", null, id), " ", name],
        holder,
        money(value),
        money(income),
        share && badge(table.parts, share),
      ],
    };
  };
  return grid(
    t("Private companies"),
    [
      term(table.parts, "private", t("Company")),
      t("Owner"),
      t("Value"),
      t("Income"),
      term(table.parts, "exchange", t("Exchanges for")),
    ],
    Object.entries(table.parts.privates).map(row),
  );
}
