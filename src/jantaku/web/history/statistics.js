/** A player's figures at one size of table, and a graph of their running total. */

import { h } from "../lib/dom.js";
import { lineGraph } from "../lib/graph.js";
import { points, signed, t } from "../lib/i18n.js";

const RATES = /** @type {const} */ (["win_rate", "deal_in_rate", "riichi_rate", "call_rate"]);

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

/**
 * @param {import("./types.js").Statistics} statistics
 * @param {import("../lib/dom.js").Child} title
 */
export function statisticsEl(statistics, title) {
  const { games, places, mean_place, result, deals, running } = statistics;
  const figures = [
    ["games", points(games)],
    ["deals", points(deals)],
    ["mean_place", mean_place.toFixed(2)],
    ["result", signed(result)],
    ...RATES.map((name) => [name, percent(statistics[name])]),
  ];
  return h(
    "section",
    { class: "card statistics" },
    title,
    h(
      "dl",
      { class: "figures" },
      figures.map(([name, value]) => h("div", null, h("dt", null, t(`history.${name}`)), h("dd", null, value))),
    ),
    h(
      "ul",
      { class: "places", "aria-label": t("final.place") },
      places.map((count, place) =>
        h(
          "li",
          null,
          t(`place.${place + 1}`),
          h("span", { class: "share", style: { "--share": count / games } }),
          h("span", { class: "number" }, t("history.count", { count })),
        ),
      ),
    ),
    h(
      "div",
      { class: "running" },
      h("h3", null, t("history.running")),
      lineGraph({
        title: t("history.running"),
        series: [{ name: t("history.result"), values: running.map(([, total]) => total) }],
        labels: running.map(([count]) => points(count)),
        format: signed,
      }),
    ),
  );
}
