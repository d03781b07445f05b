// A tile that is being tried on the map, with the tokens that it would carry.

/** @import { Api, Table, View } from "../types.js" */
import { fromSvg, h } from "../dom.js";
import { tilePicture } from "./tile.js";

/**
 * The children of the tile's picture.
 * @param {Table} table
 * @param {string} board The map as it stands, in SVG.
 * @param {Api["LayTileOffer"]} offer
 * @returns {View[]}
 */
export function trialPicture(table, board, offer) {
  const cities = table.parts.tiles[offer.tile].stops.flatMap(({ kind }, index) => (kind === "city" ? [index] : []));
  const pieces = piecesOn(board, offer.hex);
  const after = pieces.length > 0 && cities.length > 1 ? preview(table, offer) : undefined;
  const inCity = cities.map((index) =>
    pieces
      .filter(({ corporation }) => cities.length === 1 || after?.[corporation].tokens.includes(`${offer.hex}-${index}`))
      .map(({ view }) => view),
  );
  /** @type {(view: View, waiting?: View[]) => View} */
  const fill = (view, waiting) => {
    if (!view?.name) return view;
    if (waiting && view.props.class === "upright") return h("g", view.props, view.children, waiting.shift());
    const within = view.props.class === "stop city" ? inCity.shift() : waiting;
    return { ...view, children: view.children.map((child) => fill(child, within)) };
  };
  return fill(tilePicture(table.parts, offer.tile, offer.rotation)).children;
}

/**
 * Which of several cities a token goes to is a rule, so the server is asked to try the tile.
 * @param {Table} table
 * @param {Api["LayTileOffer"]} offer
 * @returns {Api["State"]["corporations"] | undefined}
 */
function preview(table, offer) {
  const { version, stamp } = table.live;
  const { value, loading } = table.loads.get("trial", stamp + JSON.stringify(offer), () =>
    table.call("POST", `${table.path}/previews`, { json: { version, commands: [offer] } }),
  );
  return loading ? undefined : value?.state.corporations;
}

/**
 * The tokens and reservations of a hex, as the server drew them.
 * @param {string} board
 * @param {string} hex
 */
function piecesOn(board, hex) {
  const picture = new DOMParser().parseFromString(board, "image/svg+xml");
  return [...picture.querySelectorAll(`[data-hex="${hex}"] [data-corporation]`)].map((node) => ({
    corporation: node.getAttribute("data-corporation") ?? "",
    view: /** @type {View} */ (fromSvg(new XMLSerializer().serializeToString(node))),
  }));
}
