/** A line graph that fills its parent's width. The page must link `css/graph.css`. */

import { nameEl } from "./controls.js";
import { h, svg } from "./dom.js";
import { points } from "./i18n.js";

/** @typedef {{name: string, values: number[]}} Series */

const LOOKS = 4; // in graph.css, each a colour and a dash
const MOST_DOTS = 40;
const MOST_LABELS = 5; // as many as fit on a phone

/**
 * Each series has a value for each of the `labels`, which run along the bottom.
 * `baseline` is a level to stress, such as the starting score, and `format` writes a value.
 * @param {{title: string, series: Series[], labels: string[], baseline?: number, format?: (value: number) => string}} graph
 */
export function lineGraph({ title, series, labels, baseline = 0, format = points }) {
  const levels = roundLevels([baseline, ...series.flatMap((one) => one.values)]);
  const [low, high] = [levels[0], levels[levels.length - 1]];
  /** @param {number} place */
  const x = (place) => (labels.length > 1 ? (100 * place) / (labels.length - 1) : 50);
  /** @param {number} value */
  const y = (value) => (100 * (high - value)) / (high - low);
  /** @type {(value: number, look: string) => SVGElement} */
  const rule = (value, look) => svg("line", { class: look, x1: 0, x2: "100%", y1: `${y(value)}%`, y2: `${y(value)}%` });

  /** @type {(one: Series, nth: number) => SVGElement} */
  const line = ({ name, values }, nth) =>
    svg(
      "g",
      { class: `series look-${nth % LOOKS}` },
      // Only the lines are stretched, so that dots stay round and text keeps its size.
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polyline", { points: values.map((value, place) => `${x(place)},${y(value)}`).join(" ") }),
      ),
      values.length <= MOST_DOTS &&
        values.map((value, place) =>
          svg(
            "circle",
            { cx: `${x(place)}%`, cy: `${y(value)}%`, r: 3.5 },
            svg("title", null, `${name} · ${labels[place]} · ${format(value)}`),
          ),
        ),
    );

  const stride = Math.ceil(labels.length / MOST_LABELS);
  /** @param {number} place */
  const isLabelled = (place) => place % stride === 0 && labels[place] !== labels[place - stride];
  const latest = series.map(({ name, values }) => `${name} ${format(values.at(-1) ?? baseline)}`);
  return h(
    "figure",
    { class: "graph" },
    svg(
      "svg",
      { class: "plot", role: "img", "aria-label": `${title}: ${latest.join(", ")}` },
      levels.map((level) => [
        rule(level, "grid"),
        svg("text", { class: "level", x: -8, y: `${y(level)}%` }, format(level)),
      ]),
      rule(baseline, "baseline"),
      labels.map((label, place) => isLabelled(place) && svg("text", { x: `${x(place)}%`, y: "100%", dy: 20 }, label)),
      series.map(line),
    ),
    series.length > 1 && h("figcaption", null, series.map(legend)),
  );
}

/**
 * @param {Series} series
 * @param {number} nth
 */
function legend({ name }, nth) {
  const sample = svg("polyline", { points: "0,5 30,5" });
  return h(
    "span",
    null,
    svg("svg", { class: `series look-${nth % LOOKS}`, width: 30, height: 10, "aria-hidden": true }, sample),
    nameEl(name),
  );
}

/**
 * A few round numbers, evenly spaced, that span these values.
 * @param {number[]} values
 */
function roundLevels(values) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const rough = Math.max((most - least || Math.abs(most)) / 5, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const margin = least === most ? 1 : 0;
  const [first, last] = [Math.floor(least / step) - margin, Math.ceil(most / step) + margin];
  return Array.from({ length: last - first + 1 }, (_, nth) => (first + nth) * step);
}
