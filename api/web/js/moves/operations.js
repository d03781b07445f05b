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
    controls: [h("p.quiet", null, "Pick a ringed city on the map, or here:"), h("div.row", null, choices)],
  };
}

export function dividend(table, offers) {
  const earned = h("p", null, "The run earned ", h("strong", null, earnings(table.live.state.earnings)), ".");
  const choice = (each) => control(table, each, each.text, { class: each.offer.kind === "payout" && "primary" });
  return { controls: earned, confirm: offers.map(choice) };
}

export function trains(table, offers) {
  const fromDepot = matching(offers, { seller: undefined });
  const fromOthers = offers.filter(({ offer }) => offer.seller);
  const { corporations, depot } = table.live.state;
  const secondHand = (each) => {
    const { seller, train } = each.offer;
    const president = h("bdi", null, table.nameOf(corporations[seller].president));
    const heading = h(
      "p",
      null,
      h("span.train", null, train),
      " from ",
      badge(table.parts, seller),
      h("small", null, " ", president),
    );
    return h("li", null, heading, control(table, each, "Buy"));
  };
  const next = `The depot's next train is a ${depot.next}, at ${money(table.parts.trains[depot.next].price)}.`;
  return {
    controls: [
      fromDepot.length
        ? h(
            "div.row",
            null,
            fromDepot.map((each) => control(table, each, each.text, { class: "primary" })),
          )
        : h("p.quiet", null, next),
      fromOthers.length > 0 &&
        h(
          "details",
          null,
          h("summary", null, "Buy from another corporation"),
          h("ul.companies", null, fromOthers.map(secondHand)),
        ),
    ],
  };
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
