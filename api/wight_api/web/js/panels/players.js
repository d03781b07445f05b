import { h } from "../dom.js";
import { duration } from "../times.js";
import { badge } from "../widgets.js";
import { money } from "../words.js";

export function playerCards(table) {
  return h(
    "ol.players",
    { "aria-label": "Players" },
    table.game.players.map((player, seat) => card(table, player, seat)),
  );
}

function card(table, player, seat) {
  const { parts, game } = table;
  const { cash, value, shares, privates, certificates } = game.state.players[player];
  const limit = game.state.certificate_limit;
  const used = game.time_used?.[player];
  const acting = seat === table.seatToAct;
  const tags = [
    table.seating.isHeld(seat) && table.seating.here.length === 1 && "you",
    table.live.seats[seat].resigned ? "resigned" : table.live.seats[seat].bot && "bot",
    player === game.state.priority && "priority",
  ];
  const holding = (id) => {
    const star = game.state.corporations[id].president === player && h("abbr", { title: "president" }, "★");
    return h("span.holding", null, badge(parts, id), shares[id], star);
  };
  return h(
    "li",
    { "aria-current": acting },
    h(
      "p.name",
      null,
      h("bdi", null, table.nameOf(player)),
      tags.map((tag) => tag && h("span.tag", null, tag)),
    ),
    h(
      "p.purse",
      null,
      h("strong", null, money(cash)),
      h("small", null, `worth ${money(value)}`),
      h("small", null, certificates, limit && `/${limit}`, h("abbr", { title: "certificates" }, " certs")),
      used >= 60 && h("small", { title: "Time used" }, `${duration(used)} used`),
    ),
    h(
      "p.holdings",
      null,
      Object.keys(parts.corporations)
        .filter((id) => shares[id])
        .map(holding),
      privates.map((id) => h("abbr.badge", { title: parts.privates[id].name }, id)),
    ),
  );
}
