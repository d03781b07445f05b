import { fromSvg } from "../dom.js";

const pictures = new Map();

/** The view of a tile's picture from the components, turned, with its figures upright. */
export function tilePicture(parts, tile, rotation = 0) {
  const key = `${tile} ${rotation}`;
  const angles = { turned: 60 * rotation, upright: -60 * rotation };
  const turn = (view) => {
    if (view.props.class in angles) view.props.transform = `rotate(${angles[view.props.class]})`;
    if (view.name === "svg") view.props["aria-hidden"] = true;
    return view;
  };
  if (!pictures.has(key)) pictures.set(key, fromSvg(parts.tiles[tile].picture, turn));
  return pictures.get(key);
}
