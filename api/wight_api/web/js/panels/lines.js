// A line chart of sums of money, or of chances. Each line has its own dashes in the key, so colour is only a help.

import { h } from "../dom.js";
import { money, t } from "../language.js";
import { picked, readout } from "./readout.js";

const DASHES = ["none", "9 5", "1 5", "10 5 1 5", "4 5", "16 5", "2 4 2 4 2 10", "10 5 1 5 1 5"];
const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [280, 56, 24, 12, 26];
const MOST_STEPS = 6;
const LABEL_WIDTH = 70;

export function playerLines(table) {
  return table.game.players.map((id, seat) => ({ id, name: table.nameOf(id), colour: `var(--series-${seat})` }));
}

/**
 * Each of `series` is {name, colour, values}, with a value, or undefined, for each label. `options` may have the
 * `marks` of the scale and their `format`, `ticks` as [index, text], and `flags` to number, as [index, value, onclick].
 * `here` is the index of the position on show, and `go` is given the index that was clicked.
 */
export function lineChart(table, title, labels, series, options = {}) {
  const { by = "round", format = money, ticks = [...labels.entries()], flags = [], here = -1, go } = options;
  // The panel may be much narrower than the window, and a chart that is scaled down has tiny figures.
  const width = Math.min(880, (document.querySelector("[role=tabpanel]")?.clientWidth ?? innerWidth) - 28);
  const marks =
    options.marks ?? scale(Math.max(10, ...series.flatMap(({ values }) => values.filter(Number.isFinite))));
  const x = (index) => LEFT + (index / Math.max(1, labels.length - 1)) * (width - LEFT - RIGHT);
  const y = (value) => HEIGHT - BOTTOM - (value / marks.at(-1)) * (HEIGHT - TOP - BOTTOM);
  const stroke = (line) => ({ "stroke-dasharray": DASHES[series.indexOf(line)] });
  const painted = (line, ...parts) => h("g.line", { class: line.kind, style: { "--colour": line.colour } }, parts);
  const at = picked(table, { title, labels });
  const latest = (line) => line.values[here] ?? line.values.findLast(Number.isFinite);

  const rule = (value) => [
    h("path.rule", { d: `M${LEFT} ${y(value)}H${width - RIGHT}` }),
    h("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, format(value)),
  ];
  let free = 0;
  const label = ([index, text]) => {
    if (x(index) < free) return null;
    free = x(index) + LABEL_WIDTH;
    return h("text", { x: x(index), y: HEIGHT - 6, "text-anchor": "middle" }, text);
  };
  const flag = ([index, value, onclick], place) =>
    h(
      "g.flag",
      { transform: `translate(${x(index)} ${y(value)})`, onclick },
      h("circle", { r: 9 }),
      h("text", { y: 4, "text-anchor": "middle" }, place + 1),
    );
  const plot = (line) => {
    const points = line.values.flatMap((value, index) => (Number.isFinite(value) ? [[x(index), y(value)]] : []));
    const [cx, cy] = Number.isFinite(line.values[at ?? here]) ? [x(at ?? here), y(line.values[at ?? here])] : points.at(-1);
    return painted(line, h("polyline", { points: points.join(" "), ...stroke(line) }), h("circle", { cx, cy, r: 4 }));
  };
  const entry = (line) => {
    const sample = h(
      "svg.sample",
      { viewBox: "0 -7 34 14", "aria-hidden": true },
      painted(line, h("polyline", { points: "1,0 33,0", ...stroke(line) })),
    );
    return h("li", null, sample, h("bdi", null, line.name), " ", h("strong", null, format(latest(line))));
  };
  const name = by === "move" ? t("{title}, by move", { title }) : t("{title}, by round", { title });
  const frame = { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": name };
  const key = series.toSorted((a, b) => latest(b) - latest(a)).map(entry);
  const cursor = at !== null && h("path.cursor", { d: `M${x(at)} ${TOP}V${HEIGHT - BOTTOM}` });
  const mark = here >= 0 && h("path.here", { d: `M${x(here)} ${HEIGHT - BOTTOM}V${TOP}l-5 -9h10l-5 9` });
  return h(
    "figure.chart",
    { class: by === "move" && "dense" },
    h(
      "div.plot",
      null,
      h("svg", frame, marks.map(rule), ticks.map(label), cursor, mark, series.map(plot), flags.map(flag)),
      readout(table, { title, labels, series, format, here, go, left: LEFT / width, right: 1 - RIGHT / width }),
    ),
    h("ul.row", null, key),
  );
}

/** Round figures from 0 up to the highest value or just above. */
function scale(highest) {
  const magnitude = 10 ** Math.floor(Math.log10(highest / MOST_STEPS));
  const step = [1, 2, 5, 10].map((each) => each * magnitude).find((each) => each * MOST_STEPS >= highest);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}
