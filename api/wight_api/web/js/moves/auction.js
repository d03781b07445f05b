import { h } from "../dom.js";
import { money, t, th } from "../language.js";
import { control } from "./offers.js";
import { companyList } from "./shares.js";

export function bid(table, offers) {
  const { bid: highest, bidder, passed, items } = table.live.state.auction;
  const name = (player) => h("bdi", null, table.nameOf(player));
  const standing = h(
    "p",
    null,
    bidder
      ? th("{player} has bid {amount}.", { player: name(bidder), amount: h("strong", null, money(highest)) })
      : t("Nobody has bid yet."),
    passed.map((player) => [" ", th("{player} is out.", { player: name(player) })]),
  );
  return {
    controls: [
      standing,
      h("p.quiet", null, t("The highest bidder takes one, and pays the bid plus its price:")),
      companyList(table, items, []),
    ],
    confirm: offers.map((each) => control(table, each, t("Bid"), { class: "primary" })),
  };
}

export function choose(table, offers) {
  return { controls: companyList(table, table.live.state.auction.items, offers) };
}
