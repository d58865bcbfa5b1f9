/** How a game ended: each player's place, score, uma and result. */

import { withTerms } from "../glossary/term.js";
import { toneOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { points, signed, t } from "../lib/i18n.js";

/**
 * @param {import("./types.js").Standing[]} standings
 * @param {string[]} names by seat
 * @param {number | null} own the viewer's seat
 * @param {import("../lib/dom.js").Child} [note]
 */
export function standingsEl(standings, names, own, note) {
  const numbers = [t("final.score"), t("term.uma"), t("final.result")];
  const ranked = standings.toSorted((first, second) => first.place - second.place);
  const rows = ranked.map(({ seat, place, score, uma, result }) =>
    h(
      "tr",
      { class: [place === 1 && "first", seat === own && "own"] },
      h("td", { class: "place" }, t(`place.${place}`)),
      h("th", { scope: "row", class: "name" }, names[seat]),
      h("td", { class: "number" }, points(score)),
      h("td", { class: "number muted" }, signed(uma)),
      h("td", { class: ["number", toneOf(result)] }, h("b", null, signed(result))),
    ),
  );
  const head = h(
    "tr",
    null,
    h("th", null, t("final.place")),
    h("th", null, t("final.player")),
    numbers.map((label) => h("th", { class: "number" }, label)),
  );
  const table = h("table", { class: "final-standings" }, h("thead", null, head), h("tbody", null, rows));
  /** @type {Set<string>} */
  const explained = new Set();
  const sums = h(
    "dl",
    { class: "sums" },
    ranked.map((one) => [h("dt", null, t(`place.${one.place}`)), h("dd", null, withTerms(sumText(one), explained))]),
  );
  return h("div", { "data-final": true }, h("h2", null, t("final.standings")), table, sums, note);
}

/**
 * "46,200 + 1,000 leftover sticks − 30,000 return points + 20,000 uma + 5,000 oka = +42,200"
 * @param {import("./types.js").Standing} standing
 */
function sumText({ score, sticks, return_points, rounding, uma, oka, penalty, result }) {
  const parts = { sticks, rounding, return: -return_points, uma, oka, penalty: -penalty };
  // Another program's record may state a result that these rules do not give.
  const other = result - Object.values(parts).reduce((sum, part) => sum + part, score - sticks);
  const terms = Object.entries({ ...parts, other })
    .filter(([, part]) => part !== 0)
    .map(([name, part]) => `${part < 0 ? "−" : "+"}\u00a0${t(`sum.${name}`, { points: points(Math.abs(part)) })}`);
  return [points(score - sticks), ...terms, `=\u00a0${signed(result)}`].join(" ");
}
