/** The projector's page: the clock, and pages of seating and standings in turn. `?show=` keeps to one kind. */

import { stayAwake } from "../club/awake.js";
import { nameEl, toneOf } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { signed, t } from "../lib/i18n.js";
import { main, startPage } from "../lib/page.js";
import { windEl } from "../table/pieces.js";
import { byName, LiveEvent, roundInView, seatIn } from "./live.js";
import { clockEl, roundName, seatingParts, titleParts } from "./parts.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {{title: string, content: () => Child}} Page */

const PAGE_SECONDS = 12;
const MOST_CARDS = 8; // with more tables, a player finds their seat sooner by name
const ROWS = 10;
const COLUMNS = 3;
const only = new URLSearchParams(location.search).get("show");

/** @type {(title: string, rows: Child[][]) => Page[]} */
function listPages(title, rows) {
  const count = Math.ceil(rows.length / ROWS / COLUMNS);
  const each = Math.ceil(rows.length / count);
  const columns = Math.max(2, Math.ceil(each / ROWS));
  const style = { "--rows": String(Math.ceil(each / columns)), "--columns": String(columns) };
  return Array.from({ length: count }, (_, page) => ({
    title: count > 1 ? `${title} (${page + 1}/${count})` : title,
    content: () =>
      h(
        "ol",
        { class: "hall-list", style },
        rows.slice(page * each, (page + 1) * each).map((row) => h("li", null, row)),
      ),
  }));
}

/** @type {(rank: number, name: string, total: number) => Child[]} */
function rankedRow(rank, name, total) {
  return [h("span", { class: "rank" }, rank), nameEl(name), h("b", { class: toneOf(total) }, signed(total))];
}

/** @type {(scene: Scene, number: number) => Page[]} */
function seatingPages(scene, number) {
  const round = scene.rounds[number - 1];
  const title = `${t("event.seating")} · ${roundName(scene, number)}`;
  if (round.tables.length <= MOST_CARDS) return [{ title, content: () => seatingParts(scene, number) }];
  const rows = byName(scene).flatMap((player) => {
    const [seat, name] = [seatIn(round, player), nameEl(scene.players[player].name)];
    if (seat) return [[name, h("b", null, t("event.table", { number: seat.number })), windEl(`${seat.seat + 1}z`)]];
    return round.byes.includes(player) ? [[name, h("span", { class: "muted" }, t("event.sits-out"))]] : [];
  });
  return listPages(title, rows);
}

/** @param {Scene} scene */
function pagesOf(scene) {
  const round = roundInView(scene);
  const { tables = [] } = scene.rounds[round - 1] ?? {};
  const hasResults = scene.rounds.some((one) => one.tables.some((table) => table.scores.length));
  const kinds = {
    seating: tables.some((table) => !table.scores.length) ? seatingPages(scene, round) : [],
    standings: listPages(
      t("event.standings"),
      hasResults
        ? scene.standings.map(({ rank, player, total }) => rankedRow(rank, scene.players[player].name, total))
        : [],
    ),
    teams: listPages(
      t("event.teams"),
      hasResults ? scene.teams.map(({ rank, name, total }) => rankedRow(rank, name, total)) : [],
    ),
  };
  return Object.entries(kinds).flatMap(([kind, pages]) => (!only || only === kind ? pages : []));
}

async function open() {
  const live = await LiveEvent.open();
  const [title, heading, body] = [h("div"), h("h2"), h("div", { class: "hall-page" })];
  let [turn, turning] = [0, 0];
  const draw = () => {
    const pages = pagesOf(live.scene);
    const page = pages.at(turn % pages.length);
    main.classList.toggle("bare", !page);
    fill(title, titleParts(live.scene, live.trouble && h("span", { class: "error" }, ` · ${live.trouble}`)));
    fill(heading, page?.title);
    fill(body, page?.content());
  };
  /** @param {number} by */
  const advance = (by) => {
    turn += by;
    clearTimeout(turning);
    turning = setTimeout(() => advance(1), PAGE_SECONDS * 1000);
    draw();
  };
  const code = h("img", { src: `${live.path}/qr.svg`, alt: t("link.code") });
  fill(main, h("header", null, code, title, clockEl(live)), heading, body);
  live.addEventListener("change", draw);
  addEventListener("click", () => advance(1));
  addEventListener("keydown", ({ key }) => key.match(/^( |Arrow)/) && advance(key === "ArrowLeft" ? -1 : 1));
  advance(0);
  live.follow(true);
}

stayAwake();
await startPage({
  areas: ["club", "sheet", "event", "table"],
  nav: "club",
  draw: open,
});
