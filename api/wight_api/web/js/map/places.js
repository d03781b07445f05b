// Where a stop lies in its hex, and how to tell it from a twin there.

/** @import { Table } from "../types.js" */

import { t } from "../language.js";

/**
 * The stops of a hex as it now is, and the rotation of its tile.
 * @param {Pick<Table, "parts" | "game">} table
 * @param {string} hex
 */
export function faceOf({ parts, game }, hex) {
  const laid = game.state.tiles[hex];
  return { stops: (laid ? parts.tiles[laid.tile] : parts.hexes[hex]).stops, rotation: laid?.rotation ?? 0 };
}

/**
 * "Newport south", where a hex has another stop of the same kind; otherwise just the name of the place.
 * @param {Table} table
 * @param {string} id
 */
export function stopPlace(table, id) {
  const [hex, index] = id.split("-");
  const { stops, rotation } = faceOf(table, hex);
  const stop = stops[Number(index)];
  const twin = stops.find((other) => other !== stop && other.kind === stop.kind);
  const place = table.parts.hexes[hex].name ?? hex;
  if (!twin) return place;
  const turns = Math.atan2(stop.at[1] - twin.at[1], stop.at[0] - twin.at[0]) / (2 * Math.PI) + rotation / 6;
  // Clockwise from the east, as angles go on the map.
  const sides = [
    t("{place} east", { place }),
    t("{place} south-east", { place }),
    t("{place} south", { place }),
    t("{place} south-west", { place }),
    t("{place} west", { place }),
    t("{place} north-west", { place }),
    t("{place} north", { place }),
    t("{place} north-east", { place }),
  ];
  return sides.at(Math.round(turns * sides.length) % sides.length);
}
