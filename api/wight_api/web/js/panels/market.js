import { h } from "../dom.js";
import { badge } from "../widgets.js";

export function market({ parts, game }) {
  const { prices, par, first_share_free: free } = parts.market;
  const { market_order: order, corporations } = game.state;
  const cell = (price) => {
    const markers = order.filter((id) => corporations[id].price === price).map((id) => badge(parts, id));
    const kind = par.includes(price) ? "par" : free.includes(price) && "free";
    return h("li", { class: kind }, h("span", null, price), markers);
  };
  return [
    h("ol.market", { "aria-label": "Share prices, lowest first" }, prices.map(cell)),
    h(
      "ul.market.key",
      null,
      h("li.par", null, "A par price"),
      h("li.free", null, "The first share sold causes no drop"),
    ),
  ];
}
