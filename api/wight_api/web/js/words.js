// How earnings, rounds and places are written.

import { money, t } from "./language.js";

export function ending(reason) {
  return {
    bank: t("The bank broke."),
    nationalisation: t("The railways were nationalised."),
    stock_market: t("A share price reached the top of the market."),
    turn_limit: t("The last turn was played."),
    ended_early: t("It was ended with the scores as they stood."),
    resignation: t("Everyone else has resigned."),
  }[reason];
}

export function roundName({ kind, turn, number }) {
  if (kind === "auction") return t("Opening auction");
  return kind === "stock" ? t("Stock round {turn}", { turn }) : t("Operating round {turn}.{number}", { turn, number });
}

export function briefRoundName({ kind, turn, number }) {
  if (kind === "auction") return t("Auction");
  return kind === "stock" ? t("SR {turn}", { turn }) : t("OR {turn}.{number}", { turn, number });
}

export function earnings({ revenue, subsidy }) {
  const amounts = { revenue: money(revenue), subsidy: money(subsidy) };
  return subsidy ? t("{revenue} + {subsidy} subsidy", amounts) : amounts.revenue;
}

export function colourName(colour) {
  return { yellow: t("yellow"), green: t("green"), brown: t("brown") }[colour];
}

export function hexOf(place) {
  return place.split("-")[0];
}

/** "J4 Ryde", for a hex or for a stop on it. */
export function placeName(parts, place) {
  const hex = hexOf(place);
  return [hex, parts.hexes[hex].name].filter(Boolean).join(" ");
}
