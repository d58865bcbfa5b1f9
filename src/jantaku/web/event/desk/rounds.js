/** The rounds: their seating, their start, and how far each table has come. */

import { lastDealsText, positionName } from "../../club/sheet/words.js";
import { api } from "../../lib/api.js";
import { button, chips } from "../../lib/controls.js";
import { ask } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { signed, t } from "../../lib/i18n.js";
import { redraw, redrawEach } from "../../lib/part.js";
import { isPlaying, roundInView } from "../live.js";
import { namesText, roundName, tableEl } from "../parts.js";
import { checkField, orderButton } from "./fields.js";
import { openSeating } from "./seating.js";
import { locking, openTable } from "./table.js";

/** @typedef {import("../live.js").LiveEvent} LiveEvent */
/** @typedef {import("../types.js").Progress} Progress */
/** @typedef {import("../types.js").Desk} Meetings which counts, by round, who meets again */

/** @param {LiveEvent} live */
export function roundsTab(live) {
  const [picker, tools, notes] = [h("div", { class: "row" }), h("div", { class: "row" }), h("div", { class: "typed" })];
  const cards = h("div", { class: "table-cards" });
  let chosen = roundInView(live.scene);
  let begun = live.scene.begun;
  /** @type {Record<string, Progress>} */
  let progress = {};
  /** @type {Meetings | null} */
  let meetings = null;
  /** @param {number} number */
  const pick = (number) => {
    chosen = number;
    draw();
    poll();
  };
  const draw = () => {
    const { scene } = live;
    if (scene.begun !== begun) chosen = roundInView(scene);
    begun = scene.begun;
    chosen = Math.min(chosen || 1, scene.rounds.length);
    const number = chosen;
    const round = scene.rounds[number - 1];
    const count = scene.rounds.length;
    redraw(picker, [count, number], () => [
      count > 0 &&
        chips({
          label: t("event.rounds"),
          bare: true,
          look: "round-chips",
          options: scene.rounds.map((_, nth) => [nth + 1, nth + 1]),
          chosen: [number],
          pick,
        }),
      button(count ? t("desk.add-rounds") : t("desk.seat"), () => openSeating(live, count + 1, pick), {
        class: !count && "primary",
        "data-key": "seat",
      }),
    ]);
    redraw(tools, [number, round, scene.begun, isPlaying(scene), count], () => round && toolParts(live, number, pick));
    redraw(notes, [scene.stamp, number, meetings?.stamp], () => round && noteParts(scene, number, meetings));
    const isUp = number === scene.begun && live.secondsLeft === 0;
    const tables = (round?.tables ?? []).map((table, nth) => ({
      table,
      nth,
      number,
      isUp,
      now: progress[table.game],
      players: table.players.map((one) => scene.players[one]),
    }));
    redrawEach(cards, tables, ({ table, nth, now }) => {
      const confirm =
        table.scores.length > 0 &&
        !table.is_locked &&
        orderButton(live, t("desk.lock"), `rounds/${number}/lock`, locking(round, [nth + 1]));
      const more = button(t("sheet.menu"), () => openTable(live, number, nth + 1));
      const badge =
        table.game && h("span", { class: ["badge", confirm && "waits"] }, stateText(table, now, round.is_online, isUp));
      return tableEl(scene, table, {
        number: nth + 1,
        badge,
        scores: now?.position?.scores,
        foot: h("div", { class: "row" }, confirm, more),
      });
    });
  };
  const poll = async () => {
    const { scene } = live;
    // The pulse reports any trouble with the server.
    if (meetings?.stamp !== scene.stamp) meetings = await api(`${live.path}/desk`).catch(() => meetings);
    if (chosen && chosen <= scene.begun)
      progress = await api(`${live.path}/rounds/${chosen}/progress`).catch(() => progress);
    draw();
  };
  return { element: h("div", { class: "stack" }, picker, tools, notes, cards), draw, poll };
}

/** @type {(table: import("../types.js").Table, now: Progress | undefined, isOnline: boolean, isUp: boolean) => string} */
function stateText(table, now, isOnline, isUp) {
  if (table.scores.length) return table.is_locked ? t("desk.locked") : t("desk.finished");
  if (isOnline) return t("desk.seated", { seated: now?.seated ?? 0, seats: table.players.length });
  if (!now?.position) return now ? t("desk.damaged") : "…";
  return [positionName(now.position), isUp && lastDealsText(now.deals_left)].filter(Boolean).join(" · ");
}

/** @type {(live: LiveEvent, number: number, pick: (round: number) => void) => import("../../lib/dom.js").Child} */
function toolParts(live, number, pick) {
  const { scene } = live;
  const round = scene.rounds[number - 1];
  const finished = round.tables.flatMap((table, nth) => (table.scores.length && !table.is_locked ? [nth + 1] : []));
  const next = scene.begun + 1;
  const canBegin = next <= scene.rounds.length && (number === next || (number === scene.begun && !isPlaying(scene)));
  /** @param {string} what */
  const print = (what) =>
    h(
      "a",
      { class: "button", href: `${live.page}/print?what=${what}&round=${number}`, target: "_blank" },
      t(`desk.print-${what}`),
    );
  const takeBack = () =>
    ask(
      { title: t("desk.take-back"), submit: () => live.order(`rounds/${number}/take-back`) },
      h("p", null, t("desk.take-back-effect")),
    );
  return [
    h("h2", null, roundName(scene, number)),
    canBegin && button(t("desk.begin", { number: next }), () => openStart(live, next), { class: "primary" }),
    finished.length > 1 &&
      orderButton(
        live,
        t("desk.lock-all", { count: finished.length }),
        `rounds/${number}/lock`,
        locking(round, finished),
      ),
    number > scene.begun && button(t("desk.seat-again"), () => openSeating(live, number, pick)),
    print("seating"),
    print("slips"),
    number === scene.begun &&
      round.tables.every((table) => !table.scores.length) &&
      button(t("desk.take-back"), takeBack),
  ];
}

/** @type {(scene: import("../types.js").Scene, number: number, meetings: Meetings | null) => import("../../lib/dom.js").Child} */
function noteParts(scene, number, meetings) {
  const { byes, cut, tables } = scene.rounds[number - 1];
  const [repeats, teammates, compatriots] = [meetings?.repeats, meetings?.teammates, meetings?.compatriots].map(
    (counts) => counts?.[number - 1] ?? 0,
  );
  const all = meetings?.repeats.reduce((sum, count) => sum + count, 0) ?? 0;
  const facts = [
    cut && t("desk.cut-note", { count: cut.finalists.length, percent: cut.carry_percent }),
    meetings && (all ? t("desk.repeats", { here: repeats, all }) : t("desk.no-repeats")),
    teammates > 0 && t("desk.teammates", { count: teammates }),
    compatriots > 0 && t("desk.compatriots", { count: compatriots }),
    byes.length > 0 && t("event.sitting-out", { names: namesText(scene, byes) }),
  ];
  const gone = tables
    .flatMap((table) => table.players)
    .filter((player) => scene.players[player].status === "withdrawn");
  return [
    h("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    absentEl(scene, number),
    number > scene.begun &&
      gone.length > 0 &&
      h("p", { class: "doubt" }, t("desk.gone", { names: namesText(scene, gone) })),
  ];
}

/** @type {(scene: import("../types.js").Scene, number: number) => HTMLElement | false} */
function absentEl(scene, number) {
  const { tables, byes, is_for_finalists } = scene.rounds[number - 1];
  const finalists = scene.rounds.slice(0, number).findLast((round) => round.cut)?.cut?.finalists ?? [];
  const placed = [...byes, ...tables.flatMap((table) => table.players)];
  const absent = scene.standings
    .map((row) => row.player)
    .filter((player) => !placed.includes(player) && (!is_for_finalists || finalists.includes(player)));
  const about = { names: namesText(scene, absent), points: signed(scene.settings.absent_points) };
  return absent.length > 0 && h("p", { class: "doubt typed" }, t("desk.absent", about));
}

/** @type {(live: LiveEvent, number: number) => void} */
function openStart(live, number) {
  const { scene } = live;
  const { tables, byes } = scene.rounds[number - 1];
  const late = [...tables.flatMap((table) => table.players), ...byes].filter(
    (player) => scene.players[player].status === "expected",
  );
  const online = checkField(t("desk.online"), scene.rounds[number - 2]?.is_online);
  const here = checkField(t("desk.all-here"));
  const submit = async () => {
    if (here.read()) await live.order("status", { players: late, status: "present" });
    await live.order(`rounds/${number}/begin`, { is_online: online.read() });
  };
  ask(
    { title: t("desk.begin", { number }), submit },
    h(
      "p",
      null,
      [
        scene.settings.minutes > 0 && t("desk.begin-clock", { minutes: scene.settings.minutes }),
        number > 1 && t("desk.begin-locks"),
      ]
        .filter(Boolean)
        .join(" "),
    ),
    absentEl(scene, number),
    late.length > 0 && [
      h("p", { class: "doubt typed" }, t("desk.late", { names: namesText(scene, late) })),
      here.element,
    ],
    online.element,
  );
}
