// Laying a tile: pick a hex, pick a tile, turn it, confirm.

import { h } from "../dom.js";
import { money, t } from "../language.js";
import { tilePicture } from "../map/tile.js";
import { button } from "../widgets.js";
import { placeName } from "../words.js";
import { control, matching } from "./offers.js";

export function track(table, offers) {
  const { parts, draft } = table;
  const hexes = distinct(offers, "hex").sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const hex = draft.hex ?? (hexes.length === 1 ? hexes[0] : null);
  const pick = (each) => table.edit({ hex: each, tile: null, turns: 0 });
  const targets = hexes.map((place) => ({
    place,
    label: placeName(parts, place),
    kind: place === hex && "chosen",
    onclick: () => (place === hex ? turn() : pick(place)),
  }));
  if (!hex) {
    const choices = targets.map(({ label, onclick }) => button(label, onclick));
    const help = hexes.length ? t("Pick a marked hex on the map, or here:") : t("No tile can be laid.");
    return {
      targets,
      spotlight: true,
      controls: [h("p.quiet", null, help), h("div.row.chips", { role: "group", "aria-label": t("Hexes") }, choices)],
    };
  }
  const tiles = distinct(matching(offers, { hex }), "tile");
  const tile = draft.tile ?? tiles[0];
  const ways = (each) => unlike(parts, matching(offers, { hex, tile: each }));
  const way = (draft.turns ?? 0) % ways(tile).length;
  const chosen = ways(tile)[way];
  const turn = () => ways(tile).length > 1 && table.edit({ turns: way + 1 });
  const choice = (each) => {
    const left = table.live.state.tile_supply[each];
    const { rotation } = (each === tile ? chosen : ways(each)[0]).offer;
    const onclick = () => (each === tile ? turn() : table.edit({ tile: each, turns: 0 }));
    const lines = [`${t("Tile {tile}", { tile: each })},`, t("{count} left", { count: left })];
    const caption = lines.map((line) => h("small", null, line));
    const props = { class: "tile", "aria-pressed": each === tile };
    return button([tilePicture(parts, each, rotation), caption], onclick, props);
  };
  const back =
    hexes.length > 1 && button(t("Another hex"), () => pick(null), { class: "plain", "aria-keyshortcuts": "Escape" });
  return {
    targets,
    trial: chosen.offer,
    close: true,
    controls: [
      h("p.row.apart", { key: "hex" }, h("strong", null, placeName(parts, hex)), back),
      h("div.row.tiles", { key: "tiles", role: "group", "aria-label": t("Tiles that fit") }, tiles.map(choice)),
    ],
    confirm: [
      control(table, chosen, chosen.cost ? t("Lay for {price}", { price: money(chosen.cost) }) : t("Lay tile"), {
        key: "lay",
        class: "primary",
      }),
      ways(tile).length > 1 &&
        button(t("Rotate {way}/{ways}", { way: way + 1, ways: ways(tile).length }), turn, {
          key: "turn",
          "aria-keyshortcuts": "R",
          title: t("Rotate the tile (R)"),
        }),
    ],
  };
}

function distinct(offers, field) {
  return [...new Set(offers.map(({ offer }) => offer[field]))];
}

/** The lays of one tile, without those that look like an earlier one, so that each turn shows something new. */
function unlike(parts, lays) {
  const looks = lays.map(({ offer: { tile, rotation } }) => {
    const { track: pieces, stops } = parts.tiles[tile];
    const end = ([sort, index]) =>
      sort === "e" ? (Number(index) + rotation) % 6 : stops[index].kind + stops[index].revenue;
    return pieces
      .map((piece) => piece.map(end).sort().join("-"))
      .sort()
      .join();
  });
  return lays.filter((_, index) => looks.indexOf(looks[index]) === index);
}
