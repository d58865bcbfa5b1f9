/** The table of players, and a graph of the totals of those who are picked in it. */

import { button, chips, nameEl, toggled, toneOf } from "../../lib/controls.js";
import { h, refill } from "../../lib/dom.js";
import { lineGraph } from "../../lib/graph.js";
import { language, signed, t } from "../../lib/i18n.js";
import { chosenSeason, memberPage } from "./address.js";

/** @typedef {import("./types.js").Figures} Figures */
/** @typedef {import("../../lib/dom.js").Child} Child */

const MOST_LINES = 4; // that the graph can tell apart
const RATES = ["wins", "deal-ins", "riichis"];

/**
 * A player's figures in the groups that a narrow screen shows one at a time, each with its heading.
 * @param {Figures} figures
 * @returns {Record<string, [string, Child][]>}
 */
export function figureGroups({ total, games, rating, mean_place, places, rates }) {
  const percent = new Intl.NumberFormat(language(), { style: "percent", minimumFractionDigits: 1 });
  return {
    totals: [
      [t("standings.total"), h("b", { class: toneOf(total) }, signed(total))],
      [t("standings.played"), games],
    ],
    strength: [
      [t("standings.rating"), rating],
      [t("standings.mean-place"), mean_place.toFixed(2)],
    ],
    places: places.map((count, above) => [t(`place.${above + 1}`), count]),
    rates: RATES.map((rate, nth) => [t(`standings.${rate}`), rates ? percent.format(rates[nth]) : "–"]),
  };
}

/** @param {import("./main.js").Club} club */
export function standingsEl(club) {
  const { members, graph } = club;
  const element = h("div", { class: "stack" });
  const least = chosenSeason(club)?.min_games ?? 0;
  let picked = members.slice(0, MOST_LINES);
  let columns = "totals";

  /** @type {(tag: "th" | "td", member: Figures) => HTMLElement[][]} */
  const cells = (tag, member) =>
    Object.entries(figureGroups(member)).map(([group, figures]) =>
      figures.map(([heading, value]) =>
        h(tag, { class: ["number", group !== columns && "wide-only"] }, tag === "th" ? heading : value),
      ),
    );

  /** @param {Figures} member */
  const row = (member) => {
    const { id, rank, name } = member;
    const pick = () => {
      picked = toggled(picked, member).slice(-MOST_LINES);
      draw();
    };
    const look = picked.includes(member) && `line-${picked.indexOf(member)}`;
    const picker = button(null, pick, {
      class: look,
      "aria-label": t("standings.draw", { name }),
      "aria-pressed": Boolean(look),
      "data-key": `member ${id}`,
    });
    return h(
      "tr",
      null,
      h("td", { class: "rank" }, rank ?? "–"),
      h("th", { scope: "row" }, h("div", null, picker, h("a", { href: memberPage(id) }, nameEl(name)))),
      cells("td", member),
    );
  };

  const draw = () => {
    const heads = h(
      "tr",
      null,
      h("th", { class: "rank" }, "#"),
      h("th", null, t("standings.player")),
      cells("th", members[0]),
    );
    const series = picked.map(({ name, progress }) => ({ name, values: [0, ...progress] }));
    refill(
      element,
      h(
        "section",
        { class: "card stack members" },
        chips({
          label: t("standings.columns"),
          bare: true,
          options: Object.keys(figureGroups(members[0])).map((group) => [group, t(`standings.${group}`)]),
          chosen: [columns],
          pick: (group) => {
            columns = group;
            draw();
          },
        }),
        h("table", { "aria-label": t("club.standings") }, h("thead", null, heads), h("tbody", null, members.map(row))),
        members.at(-1)?.rank === null && h("p", { class: "muted" }, t("standings.unranked", { count: least })),
      ),
      h(
        "section",
        { class: "card" },
        h("h2", null, t("standings.graph")),
        h("p", { class: "muted" }, t("standings.graph-hint")),
        series.length > 0 &&
          lineGraph({ title: t("standings.graph"), series, labels: [0, ...graph].map(String), format: signed }),
      ),
    );
  };
  draw();
  return element;
}
