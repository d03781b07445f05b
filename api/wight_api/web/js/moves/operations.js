// Buying trains.

import { h } from "../dom.js";
import { money, t, th } from "../language.js";
import { badge } from "../widgets.js";
import { control, matching } from "./offers.js";

export function trains(table, offers) {
  const fromDepot = matching(offers, { seller: undefined }).map((each) =>
    control(table, each, each.label, { class: "primary" }),
  );
  const fromOthers = offers.filter(({ offer }) => offer.seller).map((each) => secondHand(table, each));
  const summary = h("summary", null, t("Buy from another corporation"));
  return {
    controls: [
      h("p.quiet", null, depotNews(table.parts, table.live.state)),
      fromDepot.length > 0 && h("div.row", null, fromDepot),
      fromOthers.length > 0 && h("details", null, summary, h("ul.companies", null, fromOthers)),
    ],
  };
}

export function depotNews(parts, { depot: { next, left }, phase: current }) {
  const { price, phase } = parts.trains[next];
  const sale = { train: next, price: money(price), count: left };
  const offer = left
    ? t("The depot sells the {train} at {price}, and has {count} left.", sale)
    : t("The depot sells the {train} at {price}.", sale);
  const warning = phase > current ? [t("The first one starts phase {phase}.", { phase }), ...parts.phases[phase].notes] : [];
  return [offer, ...warning].join(" ");
}

function secondHand(table, sale) {
  const { seller, train } = sale.offer;
  const president = h("bdi", null, table.nameOf(table.live.state.corporations[seller].president));
  const heading = [
    th("{train} from {seller}", { train: h("span.train", null, train), seller: badge(table.parts, seller) }),
    h("small", null, " ", president),
  ];
  return h("li", null, h("p", null, heading), control(table, sale, t("Buy")));
}
