// The companies on sale, each with the offers that concern it.

import { h } from "../dom.js";
import { money, t, th, tn } from "../language.js";
import { AMONG_CONTROLS, questionMark, term } from "../learn/terms.js";
import { aboutShares } from "../learn/why.js";
import { sharePrice, statusTags } from "../panels/holdings.js";
import { badge, trainList } from "../widgets.js";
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
  const has = { cash: h("strong", null, money(cash)), limit: state.certificate_limit };
  has.certificates = tn("{count} certificate", "{count} certificates", certificates);
  has.certificates = term(table.parts, "certificate", has.certificates, AMONG_CONTROLS);
  const purse = h(
    "p",
    null,
    has.limit
      ? th("You have {cash} and {certificates} of at most {limit}.", has)
      : th("You have {cash} and {certificates}.", has),
  );
  return { controls: [purse, companyList(table, [...corporations, ...privates], offers)] };
}

export function companyList(table, ids, offers) {
  const item = (id) => (id in table.parts.privates ? privateItem : corporationItem)(table, id, offers);
  return h("ul.companies", null, ids.map(item));
}

function company(kind, id, heading, details, controls, reasons) {
  const row = controls.flat().length > 0 && h("div.row", null, controls);
  const group = h(
    "div.company",
    { role: "group", "aria-label": id, class: kind },
    h("p.name", null, heading),
    h("small", null, details),
    row,
  );
  return h("li", { key: id }, group, reasons);
}

function privateItem(table, id, offers) {
  const { name, value, income, exchanges_for: share, notes } = table.parts.privates[id];
  const labels = {
    buy_private: (cost) => t("Buy for {price}", { price: money(cost) }),
    sell_private: (cost) => t("Sell for {price}", { price: money(-cost) }),
    exchange_private: () => t("Exchange for a share of {corporation}", { corporation: share }),
  };
  const pays = term(table.parts, "private", t("Pays {income} a round", { income: money(income) }), AMONG_CONTROLS);
  const swap = share && t("exchanges for {corporation}", { corporation: share });
  return company(
    "private",
    id,
    [h("span.badge", null, id), h("span.title", null, name), h("strong", null, money(value))],
    [pays, swap && [" · ", term(table.parts, "exchange", swap, AMONG_CONTROLS)], notes.length > 0 && `. ${notes.join(" ")}`],
    matching(offers, { private: id }).map((each) => control(table, each, labels[each.offer.type]?.(each.cost))),
  );
}

function corporationItem(table, id, offers) {
  const { parts } = table;
  const corporation = table.live.state.corporations[id];
  const own = (type) => matching(offers, { type, corporation: id });
  const start = chooser(table, own("par"), {
    field: "price",
    name: t("Par price of {corporation}", { corporation: id }),
    option: ({ offer }) => t("Par {price}", { price: money(offer.price) }),
    label: ({ cost }) => t("Start for {price}", { price: money(cost) }),
  });
  const buy = own("buy_share").map((each) => {
    const price = money(each.cost);
    const label = each.offer.source === "ipo" ? t("Buy IPO {price}", { price }) : t("Buy market {price}", { price });
    return control(table, each, label, { class: "buy" });
  });
  const sell = chooser(table, own("sell_shares"), {
    field: "count",
    name: t("Shares of {corporation} to sell", { corporation: id }),
    option: ({ offer }) => offer.count,
    label: ({ offer, cost }) => t("Sell {count} for {price}", { count: offer.count, price: money(-cost) }),
  });
  const started = corporation.price !== null;
  return company(
    "corporation",
    id,
    [
      badge(parts, id),
      h("span.title", null, parts.corporations[id].name),
      started && sharePrice(parts, corporation),
    ],
    started
      ? holdings(table, id)
      : [t("Home: {place}", { place: parts.hexes[parts.corporations[id].home].name }), " ", statusTags(parts, corporation, AMONG_CONTROLS)],
    [sell, start.length > 0 && questionMark(parts, "par", AMONG_CONTROLS), start, buy].filter(Boolean),
    aboutShares(table, id),
  );
}

function holdings({ parts, live: { state } }, id) {
  const { player } = state.to_act;
  const corporation = state.corporations[id];
  const held = state.players[player].shares[id];
  const star = term(parts, "president", "★", { ...AMONG_CONTROLS, "aria-label": t("President") });
  const cash = term(parts, "treasury", t("treasury {cash}", { cash: money(corporation.cash) }), AMONG_CONTROLS);
  return [
    held && h("b", null, t("Yours {count}", { count: held }), player === corporation.president && star, " · "),
    term(parts, "ipo", t("IPO {ipo}", corporation), AMONG_CONTROLS),
    " · ",
    term(parts, "market", t("market {market}", corporation), AMONG_CONTROLS),
    " ",
    corporation.status.includes("floated") && ["· ", cash, " · ", trainList(corporation.trains)],
    statusTags(parts, corporation, AMONG_CONTROLS),
  ];
}
