// The map: the server's board.svg, with routes marked on its track and the move's overlay on top.

import { h } from "../dom.js";
import { t } from "../language.js";
import { missedHex } from "../learn/guide.js";
import { button } from "../widgets.js";
import { overlay } from "./overlay.js";
import { boardWithRoutes } from "./routes.js";
import { tapNearest } from "./tapping.js";

// As in the style sheets.
const narrow = matchMedia("(max-width: 900px), (max-height: 500px)");
const coarse = matchMedia("(pointer: coarse)");
let drawn = {};
let revealed = null;

/** Whether the map is small, or is touched with a finger. */
export function isHardToAim() {
  return narrow.matches || coarse.matches;
}

/**
 * `move` has the `routes` to mark, what `overlay` takes, `close` if it needs a close look at the map, and
 * `forgiving` if a tap that misses a target should count for the nearest. A suggested move also has a `caption` and,
 * if it is made in another position, that `scene`.
 */
export function mapPanel(table, move) {
  const { state, version } = table.game;
  const tokens = Object.values(state.corporations).map((each) => [each.tokens, each.status.includes("bankrupt")]);
  const key = JSON.stringify([state.tiles, tokens]);
  const svg = table.loads.get("board", key, () => table.call("GET", `${table.path}/board.svg`, { query: { version } }));
  const zoomed = table.view.zoomed ?? (narrow.matches && Boolean(move.close));
  const zoom = button(zoomed ? t("Whole map") : t("Zoom in"), () => table.arrange({ zoomed: !zoomed }), { class: "zoom" });
  let picture = h("p.quiet", null, svg.error ?? t("Drawing the map…"));
  if (svg.value) {
    const scene = move.scene ?? { game: table.game, svg: svg.value };
    const { props, children } = markedBoard(table.parts, scene.svg, move.routes);
    const marks = overlay(table, scene, props.viewBox, move);
    const onclick = move.forgiving ? tapNearest : missedHex(table);
    picture = h("svg", { ...props, role: "group", "aria-label": t("Map"), onclick }, children, marks);
  }
  const props = { class: zoomed && "zoomed", "aria-busy": svg.loading, "data-scene": move.scene?.game.version };
  return h("section.map", props, h("div.viewport", { tabindex: zoomed ? 0 : null }, picture), zoom, move.caption);
}

/** On a screen too small for all of it, brings the part of the map that matters into sight, once per choice. */
export function revealTargets(table) {
  const map = document.querySelector(".map");
  // The review shows other positions from below the map, and the page must stay where it is.
  if (map.dataset.scene) return;
  const zoomed = map.classList.contains("zoomed");
  const suggested = map.querySelector(".caption")?.textContent;
  const mark = [".trial", ".target.chosen", ".target.near", ".target", suggested && ".route"]
    .map((each) => each && map.querySelector(each))
    .find(Boolean);
  const key = mark && [table.game.stamp, zoomed, mark.dataset.place, table.draft.hex, suggested].join();
  if (key === revealed) return;
  revealed = key;
  if (!mark) return;
  if (narrow.matches) map.scrollIntoView();
  else if (suggested) map.scrollIntoView({ block: "nearest" });
  const viewport = map.querySelector(".viewport");
  const [inner, outer] = [mark, viewport].map((each) => each.getBoundingClientRect());
  viewport.scrollBy(
    inner.x - outer.x + (inner.width - outer.width) / 2,
    inner.y - outer.y + (inner.height - outer.height) / 2,
  );
}

function markedBoard(parts, svg, routes) {
  const key = JSON.stringify(routes.map((route) => route.path));
  if (drawn.svg !== svg || drawn.key !== key) drawn = { svg, key, view: boardWithRoutes(parts, svg, routes) };
  return drawn.view;
}
