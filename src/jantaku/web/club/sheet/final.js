/** The end of the game: places, uma and results, and how the scores ran. */

import { toneOf } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { lineGraph } from "../../lib/graph.js";
import { points, signed, t } from "../../lib/i18n.js";
import { dealName } from "../../table/pieces.js";
import { rulesParams } from "../rules-field.js";
import { seatNames } from "./names.js";

/** @param {import("./types.js").Scene} scene */
export function finalEl({ id, standings, names, lines, deals: played, club, event, rules, can_play_again }) {
  const rows = standings
    .toSorted((a, b) => a.place - b.place)
    .map(({ seat, place, result, ...parts }) =>
      h(
        "li",
        { class: place === 1 && "winner" },
        h("b", { class: "rank" }, t(`place.${place}`)),
        seatNames(names, 16)[seat],
        h("b", { class: ["outcome", toneOf(result)] }, signed(result)),
        h("span", { class: "muted" }, sumParts(parts)),
      ),
    );
  const deals = lines.filter(({ entry }) => entry.kind !== "penalty" && entry.kind !== "stop");
  const start = lines[0].position.scores;
  const graph = lineGraph({
    title: t("sheet.graph"),
    series: names.map((name, seat) => ({ name, values: [start[seat], ...deals.map((line) => line.scores[seat])] })),
    labels: ["", ...deals.map((line) => dealName(line.position))],
    baseline: start[0],
  });
  const again = new URLSearchParams([
    ...names.map((name) => ["name", name]),
    ...rulesParams(rules),
    ["club", club?.id ?? ""],
    ["after", id],
  ]);
  return h(
    "section",
    { class: "game-over stack", tabindex: 0, "aria-label": t("final.standings") },
    h("h2", null, t("final.standings")),
    played > 0 ? h("ol", { "data-final": true }, rows) : h("p", null, t("sheet.no-play")),
    deals.length > 0 && graph,
    h(
      "div",
      { class: "tools" },
      event && h("a", { class: "button primary", href: `/event/${event.id}` }, t("sheet.to-event")),
      can_play_again && h("a", { class: "button primary", href: `/club?${again}` }, t("sheet.again")),
      club && h("a", { class: "button", href: `/club/${club.id}` }, t("club.standings")),
    ),
  );
}

/** @param {Omit<import("../../table/types.js").Standing, "seat" | "place" | "result">} parts */
function sumParts({ score, return_points, rounding, oka, uma, penalty }) {
  const parts = Object.entries({ return: -return_points, rounding, oka, uma, penalty: -penalty });
  const named = parts.flatMap(([name, sum]) => (sum ? [t(`sum.sheet-${name}`, { points: signed(sum) })] : []));
  return [points(score), ...named].map((part, nth) => [nth > 0 && " · ", h("span", null, part)]);
}
