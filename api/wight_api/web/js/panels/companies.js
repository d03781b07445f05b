import { h } from "../dom.js";
import { badge, grid, section } from "../widgets.js";
import { money } from "../words.js";
import { holdings, isAboutShares } from "./holdings.js";

export function companies(table) {
  const notes = Object.entries(table.parts.privates)
    .filter(([, each]) => each.notes.length > 0)
    .map(([id, each]) => h("p.quiet", null, h("span.badge", null, id), " ", each.notes.join(" ")));
  return [!isAboutShares(table.game.state) && holdings(table), section("Private companies", privates(table), notes)];
}

function privates(table) {
  const { players, state } = table.game;
  const row = ([id, { name, value, income, exchanges_for: share }]) => {
    const owner = players.find((player) => state.players[player].privates.includes(id));
    const unowned = state.bank_privates.includes(id)
      ? "the bank"
      : state.auction?.items.includes(id)
        ? "at auction"
        : "not in play";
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
    "Private companies",
    ["Company", "Owner", "Value", "Income", "Exchanges for"],
    Object.entries(table.parts.privates).map(row),
  );
}
