// Placing a token: one click with a mouse. On a phone, where a tap easily misses, pick a city and confirm.

/** @import { Api, Choice, Table } from "../types.js" */
import { h } from "../dom.js";
import { money, t } from "../language.js";
import { isSuggested } from "../learn/guide.js";
import { isHardToAim } from "../map/map.js";
import { stopPlace } from "../map/places.js";
import { button } from "../widgets.js";
import { hexOf } from "../words.js";
import { control } from "./offers.js";

/** @typedef {Choice<Api["PlaceTokenOffer"]>} Token */

/**
 * @param {Table} table
 * @param {Token[]} offers
 */
export function token(table, offers) {
  const confirms = isHardToAim();
  const chosen = offers.find(({ offer }) => offer.stop === table.draft.stop);
  const pick = (/** @type {Token} */ { offer }) => (confirms ? table.edit({ stop: offer.stop }) : table.send(offer));
  const targets = offers.map((each) => ({
    place: each.offer.stop,
    label: each.label,
    kind: each === chosen ? "chosen" : "near",
    onclick: () => pick(each),
  }));
  const choice = (/** @type {Token} */ each) => {
    const { stop } = each.offer;
    const label = `${hexOf(stop)} ${stopPlace(table, stop)} · ${money(each.cost)}`;
    const props = { "aria-pressed": each === chosen, "data-suggested": !chosen && isSuggested(table, each.offer) };
    return confirms ? button(label, () => pick(each), props) : control(table, each, label);
  };
  const place = chosen && t("Place it for {price}", { price: money(chosen.cost) });
  return {
    targets,
    token: chosen?.offer.stop,
    spotlight: true,
    close: true,
    forgiving: confirms,
    controls: [h("p.quiet", null, t("Pick a ringed city on the map, or here:")), h("div.row", null, offers.map(choice))],
    confirm: chosen && control(table, chosen, place, { key: "place", class: "primary" }),
  };
}
