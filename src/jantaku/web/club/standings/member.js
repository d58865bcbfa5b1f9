/** A member's page: their figures, graphs, opponents and games. */

import { button, nameEl, toneOf } from "../../lib/controls.js";
import { h, refill } from "../../lib/dom.js";
import { lineGraph } from "../../lib/graph.js";
import { signed, t } from "../../lib/i18n.js";
import { main, setTitle, startPage } from "../../lib/page.js";
import { loader, memberPage, page, path, SeasonPicker } from "./address.js";
import { gamesEl } from "./games.js";
import { detailsOf, openMember } from "./roster.js";
import { figureGroups } from "./table.js";

/** @typedef {import("./types.js").Club & import("./types.js").Career} Career */

const reload = loader(`${path}/members/${location.pathname.split("/")[4]}`, draw);
const picker = new SeasonPicker(reload);
const [head, body] = [h("div", { class: "row club-head" }), h("div", { class: "stack" })];

/** @param {Career} career */
function draw(career) {
  const { member, figures, opponents } = career;
  setTitle(member.name, career.name);
  picker.draw(career);
  refill(
    head,
    h(
      "div",
      null,
      h("a", { class: "up", href: page + location.search }, "‹ ", nameEl(career.name)),
      h("h1", null, member.name),
      h("p", { class: "muted" }, detailsOf(member)),
    ),
    career.can_write && button(t("roster.edit"), () => openMember(member, reload)),
  );
  refill(
    body,
    figures
      ? [figuresEl(figures), graphsEl(career, figures)]
      : h("p", { class: "card muted" }, t("standings.none-then")),
    opponents.length > 0 && opponentsEl(opponents),
    career.games.length > 0 && gamesEl({ club: career, reload }, member.id),
  );
  if (!head.isConnected) refill(main, head, picker.element, body);
}

/** @param {import("./types.js").Figures} figures */
function figuresEl(figures) {
  const { rates, ...known } = figureGroups(figures);
  const pairs = [
    [t("member.rank"), figures.rank ?? "–"],
    ...Object.values(known).flat(),
    ...(figures.rates ? rates : []),
  ];
  return h(
    "dl",
    { class: "card figures" },
    pairs.map(([heading, value]) => h("div", null, h("dt", { class: "muted" }, heading), h("dd", null, value))),
  );
}

/**
 * @param {Career} career
 * @param {import("./types.js").Figures} figures
 */
function graphsEl({ graph, ratings }, { name, progress }) {
  /** @param {Parameters<typeof lineGraph>[0]} drawn */
  const card = (drawn) => h("section", { class: "card" }, h("h2", null, drawn.title), lineGraph(drawn));
  const labels = graph.map(String);
  return h(
    "div",
    { class: "columns" },
    card({
      title: t("standings.graph"),
      series: [{ name, values: [0, ...progress] }],
      labels: ["0", ...labels],
      format: signed,
    }),
    card({ title: t("standings.rating"), series: [{ name, values: ratings }], labels, baseline: 1500, format: String }),
  );
}

/** @param {import("./types.js").HeadToHead[]} opponents */
function opponentsEl(opponents) {
  const number = { class: "number" };
  const rows = opponents.map(({ name, member, games, above, below, lead }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("div", null, h("a", { href: memberPage(member) }, nameEl(name)))),
      h("td", number, games),
      h("td", number, `${above}–${below}`),
      h("td", { class: ["number", toneOf(lead)] }, signed(lead)),
    ),
  );
  const heads = [t("standings.played"), t("member.above-below"), t("member.lead")].map((text) => h("th", number, text));
  return h(
    "section",
    { class: "card stack members" },
    h("h2", null, t("member.head-to-head")),
    h(
      "table",
      null,
      h("thead", null, h("tr", null, h("th", null, t("member.opponent")), heads)),
      h("tbody", null, rows),
    ),
  );
}

await startPage({ areas: ["club", "league", "rules"], nav: "club", draw: reload });
