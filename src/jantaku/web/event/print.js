/** What goes on paper: the report, or at `print?what=` the `seating`, score `slips` or players' `cards`. */

import { rulesName } from "../club/rules-field.js";
import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { dayName, t } from "../lib/i18n.js";
import { localNotice } from "../lib/link.js";
import { main, setTitle, startPage } from "../lib/page.js";
import { byName, LiveEvent, seatIn } from "./live.js";
import { roundName, seatingParts, seatText, standingsEl, teamsEl } from "./parts.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {(live: LiveEvent, rounds: number[]) => Child | Promise<Child>} Print */

const SLIP_LINES = 13;
const asked = new URLSearchParams(location.search);
const what = location.pathname.endsWith("/report") ? "report" : (asked.get("what") ?? "seating");

/** @type {Print} */
function report({ scene }) {
  const begun = scene.rounds.slice(0, scene.begun);
  const days = new Set(begun.map((round) => dayName(round.began ?? 0)));
  const isFinal =
    begun.length === scene.rounds.length && begun.every((round) => round.tables.every((table) => table.is_locked));
  const about = [...days, rulesName(scene.rules), t("print.players", { count: scene.standings.length })];
  return [
    h("h1", { class: "typed" }, scene.settings.name),
    h("p", null, about.join(" · "), !(isFinal && begun.length) && h("b", null, ` · ${t("print.provisional")}`)),
    standingsEl(scene, { isReport: true }),
    scene.teams.length > 0 && [h("h2", null, t("event.teams")), teamsEl(scene)],
    begun.map((_, nth) => [h("h2", null, roundName(scene, nth + 1)), seatingParts(scene, nth + 1)]),
  ];
}

/** @type {Print} */
function seating({ scene }, rounds) {
  return rounds.map((number) => {
    const seats = byName(scene).flatMap((player) => {
      const seat = seatIn(scene.rounds[number - 1], player);
      return seat
        ? [h("li", null, h("span", { class: "typed" }, scene.players[player].name), h("b", null, seatText(seat)))]
        : [];
    });
    const title = h("h1", { class: "typed" }, `${scene.settings.name} · ${roundName(scene, number)}`);
    return h("section", { class: "leaf" }, title, h("ul", { class: "by-name" }, seats), seatingParts(scene, number));
  });
}

/** @type {Print} */
async function slips({ scene, path }, rounds) {
  const printed = [];
  for (const round of rounds) {
    const { tables } = scene.rounds[round - 1];
    const links = await api(`${path}/slips`, { body: { round, numbers: tables.map((_, nth) => nth + 1) } });
    printed.push(
      tables.map((table, nth) =>
        slipEl(scene, table.players, t("sheet.place", { round, table: nth + 1 }), links[nth].code),
      ),
    );
  }
  return printed;
}

/** @type {(scene: import("./types.js").Scene, seated: number[], title: string, code: string) => HTMLElement} */
function slipEl({ settings, players }, seated, title, code) {
  /** @type {(label: string, look?: string) => HTMLElement} */
  const line = (label, look) =>
    h(
      "tr",
      { class: look },
      label ? h("th", { scope: "row" }, label) : h("td"),
      seated.map(() => h("td")),
    );
  const heads = seated.map((player, seat) =>
    h("th", { class: "typed" }, h("small", null, `${t(`wind.${seat + 1}z`)} · #${player}`), players[player].name),
  );
  return h(
    "section",
    { class: "slip" },
    h(
      "header",
      null,
      h(
        "div",
        null,
        h("h1", null, title),
        h("p", { class: "typed" }, settings.name),
        h("small", null, t("print.scan")),
      ),
      h("img", { src: code, alt: t("link.code") }),
    ),
    h(
      "table",
      null,
      h("thead", null, h("tr", null, h("th", null, t("print.deal")), heads)),
      h(
        "tbody",
        null,
        Array.from({ length: SLIP_LINES }, () => line("")),
        line(t("print.final"), "sum"),
        line(t("print.signed"), "sum"),
      ),
    ),
    h("small", null, t("print.sticks")),
  );
}

/** @type {Print} */
async function cards({ scene, path }) {
  const numbers = byName(scene).filter((number) => scene.players[number].status !== "withdrawn");
  const links = await api(`${path}/slips`, { body: { numbers } });
  const printed = numbers.map((player, nth) => {
    const seats = scene.rounds.map((round, index) => {
      const seat = seatIn(round, player);
      const where = seat ? seatText(seat) : round.byes.includes(player) && t("event.sits-out");
      return where && h("li", null, h("b", null, t("event.round-short", { number: index + 1 })), ` ${where}`);
    });
    const about = h(
      "div",
      null,
      h("h2", { class: "typed" }, scene.players[player].name),
      h("p", { class: "typed" }, `#${player} · ${scene.settings.name}`),
      h("ul", null, seats),
    );
    return h(
      "section",
      { class: "player-card" },
      about,
      h("a", { href: links[nth].link }, h("img", { src: links[nth].code, alt: t("link.code") })),
    );
  });
  return h("div", { class: "player-cards" }, printed);
}

async function draw() {
  const live = await LiveEvent.open();
  const print = new Map(Object.entries({ report, seating, slips, cards })).get(what);
  if (!print) throw new Error(t("page.missing"));
  const rounds = live.scene.rounds
    .map((_, nth) => nth + 1)
    .filter((number) => number === Number(asked.get("round") ?? number));
  /** @type {(file: string, label: string) => Child} */
  const download = (file, label) =>
    what === "report" && h("a", { class: "button", href: `${live.page}/${file}`, download: true }, label);
  const tools = h(
    "nav",
    { class: "row" },
    h("a", { class: "button", href: what === "report" ? live.page : `${live.page}/desk` }, t("print.back")),
    button(t("print.print"), () => window.print(), { class: "primary" }),
    download("report.xlsx", t("print.workbook")),
    download("report.csv", t("print.ranking-csv")),
    download("games.csv", t("print.games-csv")),
  );
  setTitle(t(`print.${what}`), live.scene.settings.name);
  main.classList.toggle("many-rounds", what === "report" && live.scene.begun > 5);
  fill(main, tools, h("p", { class: "muted" }, t("print.preparing")));
  if (what === "slips" || what === "cards") {
    const { reading } = await api(`${live.path}/links`);
    tools.append(localNotice(reading) || "");
  }
  const isEmpty = !rounds.length && (what === "seating" || what === "slips");
  fill(main, tools, isEmpty ? h("p", null, t("event.no-seating")) : await print(live, rounds));
}

await startPage({
  areas: ["club", "sheet", "event", "rules", "table"],
  nav: "club",
  draw,
});
