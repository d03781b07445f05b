// A chart's values at one place along it, picked by mouse, finger or arrow keys.

/** @import { Table } from "../types.js" */

import { h } from "../dom.js";
import { t } from "../language.js";

const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/**
 * @typedef {MouseEvent & {currentTarget: Element}} Pointing
 * @typedef {object} Plot
 * @property {string} title
 * @property {string[]} labels
 * @property {{name: string, values: (number | undefined)[]}[]} series
 * @property {(value: number) => string} format
 * @property {number} here The index of the position on show, or -1.
 * @property {(index: number) => void} [go] Shows another.
 * @property {number} left Where the first label is, as a share of the chart's width.
 * @property {number} right The same for the last.
 */

/**
 * The index of the label that is picked in this chart, or null.
 * @param {Table} table
 * @param {Pick<Plot, "title" | "labels">} plot
 * @returns {number | null}
 */
export function picked({ view: { pick } }, { title, labels }) {
  return pick?.title === title && pick.index < labels.length ? pick.index : null;
}

/**
 * What lies over a chart: a slider that takes the pointer and the keys, and a box with the values.
 * @param {Table} table
 * @param {Plot} plot
 */
export function readout(table, plot) {
  const { title, labels, here, go, left, right } = plot;
  const [at, last] = [picked(table, plot), labels.length - 1];
  const shown = at ?? (here < 0 ? last : here);
  const nearest = (/** @type {number} */ wanted) => Math.min(Math.max(Math.round(wanted), 0), last);
  const pick = (/** @type {number} */ index) => {
    if (index !== at) table.arrange({ pick: { title, index } });
  };
  const clear = () => at !== null && table.arrange({ pick: null });
  const under = (/** @type {Pointing} */ { currentTarget, clientX }) => {
    const { x, width } = currentTarget.getBoundingClientRect();
    return nearest((((clientX - x) / width - left) / (right - left)) * last);
  };
  const point = (/** @type {Pointing} */ event) => pick(under(event));
  const press = (/** @type {KeyboardEvent} */ event) => {
    const leap = Math.ceil(last / 10);
    /** @type {Record<string, number>} */
    const steps = { ...ARROWS, PageDown: -leap, PageUp: leap, Home: -last, End: last };
    if (event.key === "Enter") go?.(shown);
    if (!(event.key in steps)) return;
    event.preventDefault();
    pick(nearest(shown + steps[event.key]));
  };
  const values = valuesAt(plot, shown);
  const slider = h("div.picker", {
    role: "slider",
    tabindex: 0,
    "aria-label": t("Read the chart: {title}", { title }),
    "aria-valuemin": 0,
    "aria-valuemax": last,
    "aria-valuenow": shown,
    "aria-valuetext": `${labels[shown]}: ${values.map((each) => each.join(" ")).join(", ")}`,
    "data-leads": Boolean(go),
    onclick: (/** @type {Pointing} */ event) => go?.(under(event)),
    onpointerdown: point,
    onpointermove: point,
    // A finger leaves as soon as it is lifted, which is when the values are to be read.
    onpointerleave: (/** @type {PointerEvent} */ { pointerType }) => pointerType === "mouse" && clear(),
    onfocus: () => pick(shown),
    onblur: clear,
    onkeydown: press,
  });
  if (at === null) return [slider];
  const across = left + ((right - left) * at) / Math.max(1, last);
  const side = across > 0.5 ? "before" : "after";
  const props = { class: side, style: { "--across": `${across * 100}%` }, "aria-hidden": true };
  const rows = values.map(([name, value]) => [h("bdi", null, name), h("strong", null, value)]);
  return [slider, h("div.readout", props, h("p", null, labels[at]), rows)];
}

/**
 * [name, value] for each line that has a value there, the highest first.
 * @param {Plot} plot
 * @param {number} index
 */
function valuesAt({ series, format }, index) {
  return series
    .flatMap(({ name, values: { [index]: value } }) => (value === undefined ? [] : [{ name, value }]))
    .sort((a, b) => b.value - a.value)
    .map(({ name, value }) => [name, format(value)]);
}
