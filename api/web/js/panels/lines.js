// A line chart of sums of money. Each line has its own dashes and is named at its end, so colour is only a help.

import { h } from "../dom.js";
import { money } from "../words.js";

const DASHES = ["none", "9 5", "1 5", "10 5 1 5"];
const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 56, 116, 12, 26];
const NAME_LENGTH = 8;
const LINE_HEIGHT = 15;

/** Each of `series` is {name, colour, values}, with a value, or undefined, for each label. */
export function lineChart(title, labels, series) {
  const width = Math.min(880, innerWidth - 48);
  const highest = Math.max(10, ...series.flatMap(({ values }) => values.filter(Number.isFinite)));
  const magnitude = 10 ** Math.floor(Math.log10(highest / 5));
  const step = [1, 2, 5, 10].map((each) => each * magnitude).find((each) => each * 5 >= highest);
  const steps = Math.ceil(highest / step);
  const x = (index) => LEFT + (index / Math.max(1, labels.length - 1)) * (width - LEFT - RIGHT);
  const y = (value) => HEIGHT - BOTTOM - (value / (steps * step)) * (HEIGHT - TOP - BOTTOM);

  const rules = Array.from({ length: steps + 1 }, (_, index) => index * step).map((value) => [
    h("path.rule", { d: `M${LEFT} ${y(value)}H${width - RIGHT}` }),
    h("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, money(value)),
  ]);
  const every = Math.ceil(labels.length / ((width - LEFT - RIGHT) / 70));
  const rounds = labels.map(
    (label, index) => index % every === 0 && h("text", { x: x(index), y: HEIGHT - 6, "text-anchor": "middle" }, label),
  );
  const lines = series.map(({ colour, values }, number) => {
    const points = values.flatMap((value, index) => (Number.isFinite(value) ? [[x(index), y(value)]] : []));
    const [cx, cy] = points.at(-1);
    const line = h("polyline", {
      points: points.join(" "),
      stroke: colour,
      "stroke-dasharray": DASHES[number % DASHES.length],
    });
    return [line, h("circle", { cx, cy, r: 4, fill: colour })];
  });
  const ends = series
    .map((line) => ({ ...line, value: line.values.findLast(Number.isFinite) }))
    .sort((a, b) => b.value - a.value);
  let above = -Infinity;
  const names = ends.map(({ name, colour, value }, rank) => {
    above = Math.min(Math.max(y(value), above + LINE_HEIGHT), HEIGHT - (ends.length - rank) * LINE_HEIGHT);
    const short = [...name].length > NAME_LENGTH ? `${[...name].slice(0, NAME_LENGTH - 1).join("")}…` : name;
    return h(
      "text.name",
      { x: width - RIGHT + 8, y: above + 4 },
      h("tspan", { fill: colour }, "● "),
      `${short} ${money(value)}`,
    );
  });
  const summary = `${title}, by round. Latest: ${ends.map(({ name, value }) => `${name} ${money(value)}`).join(", ")}`;
  return h(
    "svg.chart",
    { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": summary },
    rules,
    rounds,
    lines,
    names,
  );
}
