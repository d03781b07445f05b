import { h } from "../dom.js";
import { badge, grid, section, trainList } from "../widgets.js";
import { money } from "../words.js";

export function companies(table) {
  return [
    corporations(table),
    h("p.quiet", null, "★ marks the president."),
    section("Private companies", privates(table)),
  ];
}

/** What is out of the ordinary about a corporation. */
export function statusTags({ status, price }) {
  const unusual = status.filter((each) => !["floated", "operated"].includes(each));
  if (price !== null && !status.includes("floated")) unusual.push("not floated");
  return unusual.map((each) => h("span.tag", null, each));
}

function corporations(table) {
  const { parts, game } = table;
  const { state } = game;
  const ids = new Set([...state.market_order, ...Object.keys(parts.corporations)]);
  const row = (id) => {
    const corporation = state.corporations[id];
    const { layer, token_costs: tokenCosts } = parts.corporations[id];
    const started = corporation.price !== null;
    const inUse = started || corporation.tokens.length > 0;
    const held = (player) => `${player === corporation.president ? "★ " : ""}${state.players[player].shares[id] ?? ""}`;
    const waiting = !started && h("small", null, ` layer ${layer}${layer > state.open_layer ? ", not open" : ""}`);
    const cells = [
      [badge(parts, id), waiting, statusTags(corporation)],
      started && h("strong", null, money(corporation.price)),
      started && money(corporation.par),
      ...game.players.map(held),
      started && corporation.ipo,
      started && corporation.market,
      inUse && money(corporation.cash),
      inUse && trainList(corporation.trains),
      tokenCosts.length - corporation.tokens.length,
      corporation.status.includes("operated") && money(corporation.revenue),
    ];
    return { key: id, "aria-current": id === state.to_act?.corporation, cells };
  };
  const names = game.players.map((player) => h("bdi", null, table.nameOf(player)));
  const headings = [
    "Corporation",
    "Price",
    "Par",
    ...names,
    "IPO",
    "Market",
    "Treasury",
    "Trains",
    "Tokens left",
    "Last run",
  ];
  return grid("Corporations", headings, [...ids].map(row));
}

function privates(table) {
  const { players, state } = table.game;
  const row = ([id, { name, value, income, exchanges_for: share }]) => {
    const owner = players.find((player) => state.players[player].privates.includes(id));
    const unowned = state.bank_privates.includes(id)
      ? "the bank"
      : state.auction?.items.includes(id)
        ? "at auction"
        : "out of play";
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
