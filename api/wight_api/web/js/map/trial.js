// What is being tried on the map: a tile, with the tokens that it would carry, or a token.

/** @import { Api, Scene, Table, View } from "../types.js" */
import { fromSvg, h } from "../dom.js";
import { hexOf } from "../words.js";
import { faceOf } from "./places.js";
import { tilePicture } from "./tile.js";

const TOKEN_RADIUS = 14.5;
const MOST_PARSED = 8;
/** @type {Map<string, Document>} */
const parsed = new Map();

/**
 * The children of the tile's picture.
 * @param {Table} table
 * @param {Scene} scene
 * @param {Api["LayTileCommand"]} offer
 * @returns {View[]}
 */
export function trialPicture(table, { game, svg }, offer) {
  const cities = table.parts.tiles[offer.tile].stops.flatMap(({ kind }, index) => (kind === "city" ? [index] : []));
  const pieces = piecesOn(svg, offer.hex);
  const after = pieces.length > 0 && cities.length > 1 ? preview(table, game, offer) : undefined;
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
 * @param {Api["HostedGame"]} game
 * @param {Api["LayTileCommand"]} offer
 * @returns {Api["State"]["corporations"] | undefined}
 */
function preview(table, { version, stamp }, offer) {
  const { value, loading } = table.loads.get(`trial ${version} ${JSON.stringify(offer)}`, stamp, () =>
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
  return [...documentOf(board).querySelectorAll(`[data-hex="${hex}"] [data-corporation]`)].map((node) => ({
    corporation: node.getAttribute("data-corporation") ?? "",
    view: /** @type {View} */ (fromSvg(new XMLSerializer().serializeToString(node))),
  }));
}

/**
 * The acting corporation's token, in a city's first free slot, about the centre of its hex.
 * @param {Table} table
 * @param {Scene} scene
 * @param {string} stop
 */
export function trialToken({ parts }, { game, svg }, stop) {
  const corporation = game.state.to_act?.corporation ?? "";
  const slots = [...documentOf(svg).querySelectorAll(`[data-stop="${stop}"] .upright`)];
  const slot = slots.find((each) => !each.querySelector("[data-corporation]")) ?? slots.at(-1);
  const angle = 60 * faceOf({ parts, game }, hexOf(stop)).rotation;
  const transform = `rotate(${angle}) ${slot?.parentElement?.getAttribute("transform") ?? ""} rotate(${-angle})`;
  const { colour, ink } = parts.corporations[corporation];
  const letters = { y: 3.5, fill: ink, "font-size": Math.min(10.5, 36 / corporation.length), "font-weight": 700 };
  return h(
    "g.token",
    { transform },
    h("circle", { r: TOKEN_RADIUS, fill: colour }),
    h("text", letters, corporation),
    h("circle.frame", { r: TOKEN_RADIUS + 3.5 }),
  );
}

/**
 * The page is drawn again at each move of the mouse along a chart, and a review has several maps.
 * @param {string} board
 */
function documentOf(board) {
  const known = parsed.get(board) ?? new DOMParser().parseFromString(board, "image/svg+xml");
  if (parsed.size > MOST_PARSED) parsed.clear();
  parsed.set(board, known);
  return known;
}
