/** A game at a glance: the scores deal by deal, as a graph and as a table from which any deal can be opened. */

import { nameEl, toneOf } from "../lib/controls.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { lineGraph } from "../lib/graph.js";
import { points, signed, t, timeText } from "../lib/i18n.js";
import { playerNames } from "../lib/names.js";
import { dealName, tallyEl } from "../table/pieces.js";

/**
 * @param {import("./types.js").Outline} outline
 * @param {number} current
 * @param {(deal: number) => void} go
 */
export function openDeals(outline, current, go) {
  const { deals, rules, file_name, finished, failure, notes } = outline;
  const names = playerNames(outline);
  const last = outline.standings?.map(({ score }) => score) ?? deals[deals.length - 1].after;
  const graph = lineGraph({
    title: t("final.score"),
    series: names.map((name, seat) => ({ name, values: [...deals.map(({ before }) => before[seat]), last[seat]] })),
    labels: [...deals.map(dealName), t("replay.end")],
    baseline: deals[0].before.reduce((sum, score) => sum + score) / names.length,
  });
  /** @type {(deal: import("./types.js").DealOutline, number: number) => HTMLElement} */
  const row = (deal, number) => {
    const onclick = () => {
      dialog.close();
      go(number);
    };
    const counters = deal.counters > 0 && tallyEl("counter", deal.counters, t("counters", { count: deal.counters }));
    const ending = deal.ending ? t(`ending.${deal.ending}`) : t("replay.unfinished");
    const changes = deal.after.map((score, seat) => score - deal.before[seat]);
    return h(
      "tr",
      { class: number === current && "current", onclick },
      h(
        "th",
        { scope: "row" },
        h(
          "button",
          { type: "button", class: "quiet", "aria-current": number === current },
          h("span", null, dealName(deal), counters),
          h("small", null, ending),
        ),
      ),
      changes.map((change) => h("td", { class: ["number", toneOf(change)] }, change !== 0 && signed(change))),
    );
  };
  const heads = names.map((name) => h("th", { class: "number", title: name }, nameEl(name)));
  const totals = last.map((score) => h("td", { class: "number" }, points(score)));
  const about = [finished ? timeText(finished) : file_name, t(`preset.${rules.preset}`)].filter(Boolean).join(" · ");
  const dialog = openDialog(
    t("replay.deals"),
    h(
      "div",
      { class: "stack deals" },
      h("p", { class: "muted" }, about),
      failure && h("p", { class: "error" }, t("replay.failure", { reason: failure })),
      graph,
      h(
        "table",
        null,
        h("thead", null, h("tr", null, h("th", null, t("replay.deal")), heads)),
        h("tbody", null, deals.map(row)),
        h("tfoot", null, h("tr", null, h("th", { scope: "row" }, t("final.score")), totals)),
      ),
      notes.map((note) => h("p", { class: "muted" }, t("replay.note", { note }))),
    ),
  );
  dialog.classList.add("wide");
}
