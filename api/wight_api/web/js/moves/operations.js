// The short steps of a corporation's turn: tokens, dividends and trains.

import { h } from "../dom.js";
import { badge } from "../widgets.js";
import { earnings, money, placeName } from "../words.js";
import { control, matching } from "./offers.js";

export function token(table, offers) {
  const targets = offers.map(({ offer, text }) => ({
    place: offer.stop,
    label: text,
    kind: "near",
    onclick: () => table.send(offer),
  }));
  const label = ({ offer, cost }) => `${placeName(table.parts, offer.stop)} · ${money(cost)}`;
  const choices = offers.map((each) => control(table, each, label(each)));
  return {
    targets,
    spotlight: true,
    controls: [h("p.quiet", null, "Pick a ringed city on the map, or here:"), h("div.row", null, choices)],
  };
}

export function dividend(table, offers) {
  const { version, stamp, state } = table.live;
  const { corporation } = state.to_act;
  const earned = h("p", null, "The run earned ", h("strong", null, earnings(state.earnings)), ".");
  // What a choice does to the price is a rule, so the server is asked to try each.
  const priceAfter = async ({ offer }) => {
    const { events } = await table.call("POST", `${table.path}/previews`, { json: { version, commands: [offer] } });
    return events.find((event) => event.type === "price_moved" && event.corporation === corporation)?.to;
  };
  const prices = table.loads.get("prices", stamp, () => Promise.all(offers.map(priceAfter)));
  const outlook = (index) => {
    if (prices.loading || prices.error) return "…";
    return prices.value[index] === undefined ? "The price stays" : `The price goes to ${money(prices.value[index])}`;
  };
  const choice = (each, index) =>
    control(table, each, [each.text, h("small", null, outlook(index))], {
      class: each.offer.kind === "payout" && "primary",
    });
  return { controls: earned, confirm: offers.map(choice) };
}

export function trains(table, offers) {
  const fromDepot = matching(offers, { seller: undefined }).map((each) =>
    control(table, each, each.text, { class: "primary" }),
  );
  const fromOthers = offers.filter(({ offer }) => offer.seller).map((each) => secondHand(table, each));
  const summary = h("summary", null, "Buy from another corporation");
  return {
    controls: [
      h("p.quiet", null, depotNews(table.parts, table.live.state.depot)),
      fromDepot.length > 0 && h("div.row", null, fromDepot),
      fromOthers.length > 0 && h("details", null, summary, h("ul.companies", null, fromOthers)),
    ],
  };
}

function depotNews(parts, { next, left }) {
  const { price, count } = parts.trains[next];
  const rusted = Object.keys(parts.trains).find((type) => parts.trains[type].rusted_by === next);
  const warning = rusted && left === count ? ` The first one rusts every ${rusted}.` : "";
  return `The depot sells the ${next} at ${money(price)}${left ? `, and has ${left} left` : ""}.${warning}`;
}

function secondHand(table, sale) {
  const { seller, train } = sale.offer;
  const president = h("bdi", null, table.nameOf(table.live.state.corporations[seller].president));
  const heading = [
    h("span.train", null, train),
    " from ",
    badge(table.parts, seller),
    h("small", null, " ", president),
  ];
  return h("li", null, h("p", null, heading), control(table, sale, "Buy"));
}

export function consent(table, offers) {
  const { buyer, seller, train, price } = table.live.state.consent;
  const { parts } = table;
  const question = h(
    "p",
    null,
    badge(parts, buyer),
    " offers ",
    h("strong", null, money(price)),
    ` for the ${train} of `,
    badge(parts, seller),
    ".",
  );
  return { controls: question, confirm: offers.map((each) => control(table, each)) };
}
