// The trains and the tiles that are still to be had.

import { h } from "../dom.js";
import { money, t, th } from "../language.js";
import { term } from "../learn/terms.js";
import { tilePicture } from "../map/tile.js";
import { grid, section, trainList } from "../widgets.js";
import { colourName } from "../words.js";

const COLOURS = ["yellow", "green", "brown"];

export function supply({ parts, game: { state } }) {
  const { discarded } = state.depot;
  return [
    trains(parts, state),
    discarded.length > 0 && h("p", null, th("Discarded, and for sale: {trains}", { trains: trainList(discarded) })),
    section(t("What each phase brings"), phases(parts, state)),
    section(t("Tiles left"), tiles(parts, state)),
  ];
}

function trains(parts, { depot }) {
  const types = Object.keys(parts.trains).sort((a, b) => parts.trains[a].phase - parts.trains[b].phase);
  const next = types.indexOf(depot.next);
  const row = (type, index) => {
    const { price, count, rusted_by: rustedBy, phase } = parts.trains[type];
    const { colour, train_limit: limit, operating_rounds: rounds } = parts.phases[phase];
    const left = index < next ? 0 : ((index === next ? depot.left : count) ?? t("any number"));
    const name = [h("span.train", null, type), index === next && h("span.tag", null, t("next"))];
    const cells = [
      name,
      money(price),
      left,
      rustedBy ?? t("never"),
      phase,
      h("span.phase", { class: colour }, colourName(colour)),
      limit,
      rounds,
    ];
    return { "aria-current": index === next, cells };
  };
  const headings = [
    term(parts, "train", t("Train")),
    t("Cost"),
    // Translators: how many are still for sale.
    t("Left"),
    term(parts, "rust", t("Rusted by")),
    term(parts, "phase", t("Phase")),
    term(parts, "track", t("Tiles")),
    term(parts, "train_limit", t("Train limit")),
    term(parts, "operating_round", t("Operating rounds")),
  ];
  return grid(t("Trains and phases"), headings, types.map(row));
}

function phases(parts, state) {
  const allowed = { green: t("Green tiles may be laid."), brown: t("Brown tiles may be laid.") };
  const item = ([number, { colour, notes }], index, all) => {
    const news = [index > 0 && colour !== all[index - 1][1].colour && allowed[colour], ...notes];
    const name = h("span.phase", { class: colour }, t("Phase {phase}", { phase: number }));
    const text = news.filter(Boolean).join(" ");
    return text && h("li", { "aria-current": Number(number) === state.phase }, name, h("span", null, text));
  };
  return h("ul.phases", null, Object.entries(parts.phases).map(item));
}

function tiles(parts, { tile_supply: left }) {
  const item = (tile) =>
    h(
      "li.tile",
      { class: !left[tile] && "gone" },
      tilePicture(parts, tile),
      h("small", null, `#${tile} · `, t("{count} left", { count: left[tile] ?? 0 })),
    );
  const names = Object.keys(parts.tiles);
  return COLOURS.map((colour) =>
    h(
      "ul.row.tiles",
      { "aria-label": t("Tiles: {colour}", { colour: colourName(colour) }) },
      names.filter((tile) => parts.tiles[tile].colour === colour).map(item),
    ),
  );
}
