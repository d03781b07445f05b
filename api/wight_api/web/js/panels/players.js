import { h } from "../dom.js";
import { money, t } from "../language.js";
import { AMONG_CONTROLS, term } from "../learn/terms.js";
import { numberedName, seatTag } from "../names.js";
import { seatsRating } from "../ratings/ratings.js";
import { duration } from "../times.js";
import { badge } from "../widgets.js";

export function playerCards(table) {
  return h(
    "ol.players",
    { "aria-label": t("Players") },
    table.game.players.map((player, seat) => card(table, player, seat)),
  );
}

function card(table, player, seat) {
  const { parts, game } = table;
  const { cash, value, shares, privates, certificates } = game.state.players[player];
  const limit = game.state.certificate_limit;
  const used = table.live.metadata.guided ? 0 : game.time_used?.[player];
  const acting = seat === table.seatToAct;
  const once = { tabindex: seat ? -1 : null };
  const tags = [
    table.seating.isHeld(seat) && table.seating.here.length === 1 && t("you"),
    seatTag(table.live.seats[seat]),
    player === game.state.priority && term(parts, "priority", t("priority")),
  ];
  const holding = (id) => {
    const named = { ...AMONG_CONTROLS, "aria-label": t("president") };
    const star = game.state.corporations[id].president === player && term(parts, "president", "★", named);
    return h("span.holding", null, badge(parts, id), shares[id], star);
  };
  return h(
    "li",
    { "aria-current": acting },
    h(
      "p.name",
      { "data-acting": acting ? t("To act:") : null },
      numberedName(table, player),
      seatsRating(table, seat),
      tags.map((tag) => tag && h("span.tag", null, tag)),
    ),
    h(
      "p.purse",
      null,
      h("strong", null, money(cash)),
      h("small", null, term(parts, "worth", t("worth {value}", { value: money(value) }), once)),
      h("small", null, certificates, limit && `/${limit}`, " ", term(parts, "certificate", t("certs"), once)),
      used >= 60 && h("small", { title: t("Time used") }, t("{time} used", { time: duration(used) })),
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
