// How figures, rounds and places are written.

export const ENDINGS = {
  bank: "The bank broke.",
  nationalisation: "The railways were nationalised.",
  stock_market: "A share price reached the top of the market.",
  turn_limit: "The last turn was played.",
  ended_early: "It was ended with the scores as they stood.",
  resignation: "Everyone else has resigned.",
};

export function money(amount) {
  return `${amount < 0 ? "−" : ""}£${Math.abs(amount).toLocaleString("en-GB")}`;
}

export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** "two_player_map" as "Two player map". */
export function humanise(code) {
  return code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");
}

export function roundName({ kind, turn, number }) {
  return { auction: "Opening auction", stock: `Stock round ${turn}`, operating: `Operating round ${turn}.${number}` }[
    kind
  ];
}

export function earnings({ revenue, subsidy }) {
  return subsidy ? `${money(revenue)} + ${money(subsidy)} subsidy` : money(revenue);
}

export function hexOf(place) {
  return place.split("-")[0];
}

/** "J4 Ryde", for a hex or for a stop on it. */
export function placeName(parts, place) {
  const hex = hexOf(place);
  return [hex, parts.hexes[hex].name].filter(Boolean).join(" ");
}
