import { h } from "../dom.js";
import { money } from "../words.js";
import { control } from "./offers.js";
import { companyList } from "./shares.js";

export function bid(table, offers) {
  const { bid: highest, bidder, passed, items } = table.live.state.auction;
  const name = (player) => h("bdi", null, table.nameOf(player));
  const standing = h(
    "p",
    null,
    bidder ? [name(bidder), " has bid ", h("strong", null, money(highest)), ". "] : "Nobody has bid yet. ",
    passed.map((player) => [name(player), " is out. "]),
  );
  return {
    controls: [
      standing,
      h("p.quiet", null, "The winner takes one of these, and pays for it too:"),
      companyList(table, items, []),
    ],
    confirm: offers.map((each) => control(table, each, "Bid", { class: "primary" })),
  };
}

export function choose(table, offers) {
  return { controls: companyList(table, table.live.state.auction.items, offers) };
}
