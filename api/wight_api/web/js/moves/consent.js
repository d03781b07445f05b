// Answering an offer for a train, with what the seller has now and would have after the sale.

/** @import { Api, Choice, Table } from "../types.js" */
import { h } from "../dom.js";
import { money, t, th } from "../language.js";
import { badge, grid, trainList } from "../widgets.js";
import { control } from "./offers.js";
import { depotNews } from "./operations.js";

/**
 * @param {Table} table
 * @param {Choice[]} offers
 */
export function consent(table, offers) {
  const { parts, live } = table;
  const { buyer, seller, train, price } = /** @type {Api["Consent"]} */ (live.state.consent);
  const { cash, trains } = live.state.corporations[seller];
  const terms = { buyer: badge(parts, buyer), seller: badge(parts, seller), train, price: h("strong", null, money(price)) };
  const rows = [
    { cells: [t("Treasury"), money(cash), money(cash + price)] },
    { cells: [t("Trains"), trainList(trains), trainList(trains.toSpliced(trains.indexOf(train), 1))] },
  ];
  return {
    controls: [
      h("p", null, th("{buyer} offers {price} for the {train} of {seller}.", terms)),
      grid(t("The seller"), [badge(parts, seller), t("Now"), t("After the sale")], rows),
      h("p.quiet", null, depotNews(parts, live.state)),
    ],
    confirm: offers.map((each) => control(table, each)),
  };
}
