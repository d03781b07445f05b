// The companies on sale, each with the offers that concern it.

import { h } from "../dom.js";
import { sharePrice, statusTags } from "../panels/holdings.js";
import { badge, trainList } from "../widgets.js";
import { count, money } from "../words.js";
import { chooser, control, matching } from "./offers.js";

export function trade(table, offers) {
  const { state } = table.live;
  const offered = new Set(offers.map(({ offer }) => offer.corporation ?? offer.private));
  // Always in the printed order, so that a button is where it was last turn.
  const corporations = Object.keys(table.parts.corporations).filter(
    (id) => offered.has(id) || state.market_order.includes(id),
  );
  const privates = Object.keys(table.parts.privates).filter((id) => offered.has(id));
  const { cash, certificates } = state.players[state.to_act.player];
  const limit = state.certificate_limit ? ` of at most ${state.certificate_limit}` : "";
  const purse = h(
    "p",
    null,
    "You have ",
    h("strong", null, money(cash)),
    ` and ${count(certificates, "certificate")}${limit}.`,
  );
  return { controls: [purse, companyList(table, [...corporations, ...privates], offers)] };
}

export function companyList(table, ids, offers) {
  const item = (id) => (id in table.parts.privates ? privateItem : corporationItem)(table, id, offers);
  return h("ul.companies", null, ids.map(item));
}

function company(kind, id, heading, details, controls) {
  const row = controls.flat().length > 0 && h("div.row", null, controls);
  const group = h(
    "div.company",
    { role: "group", "aria-label": id, class: kind },
    h("p.name", null, heading),
    h("small", null, details),
    row,
  );
  return h("li", { key: id }, group);
}

function privateItem(table, id, offers) {
  const { name, value, income, exchanges_for: share, notes } = table.parts.privates[id];
  const labels = {
    buy_private: (cost) => `Buy for ${money(cost)}`,
    sell_private: (cost) => `Sell for ${money(-cost)}`,
    exchange_private: () => `Exchange for a share of ${share}`,
  };
  return company(
    "private",
    id,
    [h("span.badge", null, id), h("span.title", null, name), h("strong", null, money(value))],
    [`Pays ${money(income)} a round`, share && ` · exchanges for ${share}`, notes.length > 0 && `. ${notes.join(" ")}`],
    matching(offers, { private: id }).map((each) => control(table, each, labels[each.offer.type]?.(each.cost))),
  );
}

function corporationItem(table, id, offers) {
  const { parts } = table;
  const corporation = table.live.state.corporations[id];
  const own = (type) => matching(offers, { type, corporation: id });
  const start = chooser(table, own("par"), {
    field: "price",
    name: `Par price of ${id}`,
    option: ({ offer }) => `Par ${money(offer.price)}`,
    label: ({ cost }) => `Start for ${money(cost)}`,
  });
  const buy = own("buy_share").map((each) =>
    control(table, each, `Buy ${each.offer.source === "ipo" ? "IPO" : "market"} ${money(each.cost)}`, { class: "buy" }),
  );
  const sell = chooser(table, own("sell_shares"), {
    field: "count",
    name: `Shares of ${id} to sell`,
    option: ({ offer }) => offer.count,
    label: ({ offer, cost }) => `Sell ${offer.count} for ${money(-cost)}`,
  });
  const started = corporation.price !== null;
  return company(
    "corporation",
    id,
    [
      badge(parts, id),
      h("span.title", null, parts.corporations[id].name),
      started && sharePrice(corporation),
    ],
    started
      ? holdings(table, id)
      : [`Home: ${parts.hexes[parts.corporations[id].home].name} `, statusTags(corporation)],
    [sell, start, buy],
  );
}

function holdings({ live: { state } }, id) {
  const { player } = state.to_act;
  const corporation = state.corporations[id];
  const held = state.players[player].shares[id];
  return [
    held && h("b", null, `Yours ${held}${player === corporation.president ? "★" : ""} · `),
    `IPO ${corporation.ipo} · market ${corporation.market} `,
    corporation.status.includes("floated") && [`· ${money(corporation.cash)} `, trainList(corporation.trains)],
    statusTags(corporation),
  ];
}
