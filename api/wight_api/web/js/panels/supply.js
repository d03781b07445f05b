// The trains and the tiles that are still to be had.

import { h } from "../dom.js";
import { tilePicture } from "../map/tile.js";
import { grid, section, trainList } from "../widgets.js";
import { humanise, money } from "../words.js";

const COLOURS = ["yellow", "green", "brown"];

export function supply({ parts, game: { state } }) {
  const { discarded } = state.depot;
  return [
    trains(parts, state),
    discarded.length > 0 && h("p", null, "Discarded, and for sale: ", trainList(discarded)),
    section("What each phase brings", phases(parts, state)),
    section("Tiles left", tiles(parts, state)),
  ];
}

function trains(parts, { depot }) {
  const types = Object.keys(parts.trains).sort((a, b) => parts.trains[a].phase - parts.trains[b].phase);
  const next = types.indexOf(depot.next);
  const row = (type, index) => {
    const { price, count, rusted_by: rustedBy, phase } = parts.trains[type];
    const { colour, train_limit: limit, operating_rounds: rounds } = parts.phases[phase];
    const left = index < next ? 0 : ((index === next ? depot.left : count) ?? "any number");
    const name = [h("span.train", null, type), index === next && h("span.tag", null, "next")];
    const cells = [
      name,
      money(price),
      left,
      rustedBy ?? "never",
      phase,
      h("span.phase", { class: colour }, colour),
      limit,
      rounds,
    ];
    return { "aria-current": index === next, cells };
  };
  const headings = ["Train", "Price", "Left", "Rusted by", "Phase", "Tiles", "Train limit", "Operating rounds"];
  return grid("Trains and phases", headings, types.map(row));
}

function phases(parts, state) {
  const item = ([number, { colour, notes }], index, all) => {
    const news = [index > 0 && colour !== all[index - 1][1].colour && `${humanise(colour)} tiles may be laid.`, ...notes];
    const name = h("span.phase", { class: colour }, `Phase ${number}`);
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
      h("small", null, `#${tile} · ${left[tile] ?? 0} left`),
    );
  const names = Object.keys(parts.tiles);
  return COLOURS.map((colour) =>
    h(
      "ul.row.tiles",
      { "aria-label": `Tiles: ${colour}` },
      names.filter((tile) => parts.tiles[tile].colour === colour).map(item),
    ),
  );
}
