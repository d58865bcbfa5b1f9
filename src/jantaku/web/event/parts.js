/** What an event's pages share: the clock, a table's card and the standings. */

import { clockText, lastDealsText } from "../club/sheet/words.js";
import { nameEl, toneOf } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { points, signed, t } from "../lib/i18n.js";
import { setTitle } from "../lib/page.js";
import { windEl } from "../table/pieces.js";
import { isPlaying } from "./live.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {import("./types.js").Scene} Scene */

const TICK = 250; // milliseconds

/**
 * Keeps itself up to date.
 * @param {import("./live.js").LiveEvent} live
 */
export function clockEl(live) {
  const element = h("p", { class: "hall-clock", role: "timer" });
  const tick = () => {
    const { scene, secondsLeft } = live;
    const left = Math.ceil(secondsLeft ?? 0);
    const isPaused = left > 0 && scene.clock?.since === null;
    const text = left ? clockText(left) : lastDealsText(1 + scene.settings.extra_deals);
    const shown = isPaused ? t("event.paused", { time: text }) : text;
    element.hidden = !scene.clock || (scene.clock.is_break ? left === 0 : !isPlaying(scene));
    element.classList.toggle("up", left === 0);
    if (shown !== element.textContent) fill(element, shown);
  };
  tick();
  setInterval(tick, TICK);
  return element;
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
export function roundName({ rounds }, number) {
  return rounds[number - 1]?.cut ? t("event.cut-round", { number }) : t("event.round", { number });
}

/** @param {{number: number, seat: number}} seat */
export function seatText({ number, seat }) {
  return t("event.seat", { number, wind: t(`wind.${seat + 1}z`) });
}

/** @param {Scene} scene */
function stageText(scene) {
  const { begun, rounds } = scene;
  if (isPlaying(scene)) return t("event.playing", { round: roundName(scene, begun) });
  if (begun < rounds.length) return t("event.next", { round: roundName(scene, begun + 1) });
  return begun ? t("event.after", { round: roundName(scene, begun) }) : t("event.not-begun");
}

/**
 * @param {Scene} scene
 * @param {number[]} numbers
 */
export function namesText({ players }, numbers) {
  return numbers.map((number) => players[number].name).join(t("club.comma"));
}

/**
 * @param {Scene} scene
 * @param {import("./types.js").Table} table
 * @param {{number: number, me?: number, badge?: Child, scores?: number[], foot?: Child}} about `scores` are those so far
 */
export function tableEl({ players }, table, { number, me, badge, scores, foot }) {
  const rows = table.players.map((player, seat) => {
    const final = table.scores[seat];
    const score = final?.score ?? scores?.[seat];
    return h(
      "li",
      { class: player === me && "me" },
      windEl(`${seat + 1}z`),
      h(
        "span",
        { class: "typed" },
        players[player].name,
        players[player].is_substitute && h("small", { class: "muted" }, ` ${t("event.sub")}`),
      ),
      h("span", { class: "muted number" }, score !== undefined && points(score)),
      final && h("b", { class: ["number", toneOf(final.result)] }, signed(final.result)),
    );
  });
  const head = h("div", { class: "row" }, h("h3", null, t("event.table", { number })), badge);
  return h("section", { class: "table-card", "data-table": number }, head, h("ol", null, rows), foot);
}

/**
 * @param {Scene} scene
 * @param {number} number
 * @param {number} [me]
 */
export function seatingParts(scene, number, me) {
  const { tables, byes } = scene.rounds[number - 1];
  const cards = tables.map((table, nth) => tableEl(scene, table, { number: nth + 1, me }));
  return [
    h("div", { class: "table-cards" }, cards),
    byes.length > 0 && h("p", { class: "typed" }, t("event.sitting-out", { names: namesText(scene, byes) })),
  ];
}

/** @param {import("./types.js").Outcome} outcome */
export function outcomeEl([kind, sum]) {
  if (kind === "playing" || kind === "out") return h("span", { class: "muted" }, kind === "playing" ? "…" : "");
  return [
    h("span", { class: toneOf(sum) }, signed(sum)),
    kind !== "game" && h("small", { class: "muted" }, t(`event.${kind}`)),
  ];
}

/**
 * @typedef {[title: string, cell: (row: import("./types.js").Standing, nth: number) => Child, look?: string] | false} Column
 * @param {Scene} scene
 * @param {{me?: number, isReport?: boolean}} [about]
 */
export function standingsEl(scene, { me, isReport = false } = {}) {
  const { standings, players, begun } = scene;
  /** @type {(field: "country" | "team" | "federation_number") => Column} */
  const detail = (field) =>
    standings.some((row) => players[row.player][field]) && [
      t(`event.${field}`),
      (row) => players[row.player][field],
      "detail",
    ];
  /** @type {(field: "penalties" | "dropped") => Column} */
  const loss = (field) =>
    standings.some((row) => row[field]) && [
      t(`event.${field}`),
      (row) => row[field] !== 0 && signed(-row[field]),
      "number detail",
    ];
  /** @type {Column[]} */
  const wanted = [
    isReport && detail("federation_number"),
    detail("country"),
    !isReport && detail("team"),
    [t("event.total"), (row) => h("b", { class: toneOf(row.total) }, signed(row.total)), "number total"],
    isReport && [t("event.rank-points"), (_, nth) => scene.rank_points[nth], "number"],
    ...Array.from(
      { length: begun },
      (_, round) =>
        /** @type {Column} */ ([
          t("event.round-short", { number: round + 1 }),
          (row) => outcomeEl(row.outcomes[round]),
          "number detail",
        ]),
    ),
    loss("penalties"),
    loss("dropped"),
  ];
  const columns = wanted.filter((column) => column !== false);
  const rows = standings.map((row, nth) =>
    h(
      "tr",
      { class: [row.player === me && "me", row.cuts > (standings[nth + 1]?.cuts ?? row.cuts) && "cut-line"] },
      h("td", { class: "rank" }, row.rank),
      h("th", { scope: "row", class: "typed" }, players[row.player].name),
      columns.map(([, cell, look]) => h("td", { class: look }, cell(row, nth))),
    ),
  );
  const heads = columns.map(([title, , look]) => h("th", { class: look }, title));
  return rankingEl(t("event.standings"), [h("th", null, t("event.player")), heads], rows);
}

/** @param {Scene} scene */
export function teamsEl(scene) {
  const rows = scene.teams.map(({ rank, name, total, players }) =>
    h(
      "tr",
      null,
      h("td", { class: "rank" }, rank),
      h("th", { scope: "row", class: "typed" }, name, h("small", { class: "muted" }, namesText(scene, players))),
      h("td", { class: "number" }, h("b", { class: toneOf(total) }, signed(total))),
    ),
  );
  const heads = [h("th", null, t("event.team")), h("th", { class: "number" }, t("event.total"))];
  return rankingEl(t("event.teams"), heads, rows);
}

/** @type {(title: string, heads: Child, rows: Child) => HTMLElement} */
function rankingEl(title, heads, rows) {
  const head = h("thead", null, h("tr", null, h("th", { class: "rank" }, t("event.place")), heads));
  return h(
    "section",
    { class: "ranking", tabindex: 0, "aria-label": title },
    h("table", null, head, h("tbody", null, rows)),
  );
}

/**
 * @param {Scene} scene
 * @param {Child[]} more
 */
export function titleParts(scene, ...more) {
  setTitle(scene.settings.name);
  return [h("h1", null, nameEl(scene.settings.name)), h("p", { class: "muted" }, stageText(scene), more)];
}
