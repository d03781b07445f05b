// A line chart of sums of money. Each line has its own dashes in the key, so colour is only a help.

import { h } from "../dom.js";
import { money } from "../words.js";

const DASHES = ["none", "9 5", "1 5", "10 5 1 5", "4 5", "16 5", "2 4 2 4 2 10", "10 5 1 5 1 5"];
const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [280, 56, 24, 12, 26];
const MOST_STEPS = 6;
const LABEL_WIDTH = 70;

/** Each of `series` is {name, colour, values}, with a value, or undefined, for each label. */
export function lineChart(title, labels, series) {
  const width = Math.min(880, innerWidth - 48);
  const marks = scale(Math.max(10, ...series.flatMap(({ values }) => values.filter(Number.isFinite))));
  const x = (index) => LEFT + (index / Math.max(1, labels.length - 1)) * (width - LEFT - RIGHT);
  const y = (value) => HEIGHT - BOTTOM - (value / marks.at(-1)) * (HEIGHT - TOP - BOTTOM);
  const stroke = (line) => ({ stroke: line.colour, "stroke-dasharray": DASHES[series.indexOf(line)] });
  const latest = (line) => line.values.findLast(Number.isFinite);

  const rule = (value) => [
    h("path.rule", { d: `M${LEFT} ${y(value)}H${width - RIGHT}` }),
    h("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, money(value)),
  ];
  const every = Math.ceil((labels.length * LABEL_WIDTH) / (width - LEFT - RIGHT));
  const label = (text, index) =>
    index % every === 0 && h("text", { x: x(index), y: HEIGHT - 6, "text-anchor": "middle" }, text);
  const plot = (line) => {
    const points = line.values.flatMap((value, index) => (Number.isFinite(value) ? [[x(index), y(value)]] : []));
    const [cx, cy] = points.at(-1);
    return [
      h("polyline", { points: points.join(" "), ...stroke(line) }),
      h("circle", { cx, cy, r: 4, fill: line.colour }),
    ];
  };
  const entry = (line) => {
    const sample = h(
      "svg.sample",
      { viewBox: "0 -7 34 14", "aria-hidden": true },
      h("polyline", { points: "1,0 33,0", ...stroke(line) }),
    );
    return h("li", null, sample, h("bdi", null, line.name), " ", h("strong", null, money(latest(line))));
  };
  const frame = { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": `${title}, by round` };
  const key = series.toSorted((a, b) => latest(b) - latest(a)).map(entry);
  return h(
    "figure.chart",
    null,
    h("svg", frame, marks.map(rule), labels.map(label), series.map(plot)),
    h("ul.row", null, key),
  );
}

/** Round figures from 0 up to the highest value or just above. */
function scale(highest) {
  const magnitude = 10 ** Math.floor(Math.log10(highest / MOST_STEPS));
  const step = [1, 2, 5, 10].map((each) => each * magnitude).find((each) => each * MOST_STEPS >= highest);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}
