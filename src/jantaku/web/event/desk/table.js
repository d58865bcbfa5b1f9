/** What a referee can do at one table. */

import { Signature } from "../../club/sheet/signature.js";
import { field } from "../../lib/controls.js";
import { ask } from "../../lib/dialogs.js";
import { fill, h } from "../../lib/dom.js";
import { points, signed, t } from "../../lib/i18n.js";
import { byName, seatIn } from "../live.js";
import { checkField, choiceField, countField, openActions, openLink, pointsField } from "./fields.js";

/** @typedef {import("../live.js").LiveEvent} LiveEvent */
/** @typedef {(live: LiveEvent, round: number, number: number) => void} Opener */

/** @type {Opener} */
export function openTable(live, round, number) {
  const held = live.scene.rounds[round - 1];
  const table = held.tables[number - 1];
  const title = t("sheet.place", { round, table: number });
  const [hasBegun, hasSheet] = [table.game !== "", table.game !== "" && !held.is_online];
  const isUp = round === live.scene.begun && live.secondsLeft === 0;
  const ranked = table.players.filter((player) => !live.scene.players[player].is_substitute);
  /** @type {(label: string, route: string, body?: object) => [string, () => unknown]} */
  const signing = (label, route, body) => [
    label,
    () => askSigned(live, label, title, `rounds/${round}/${route}`, body),
  ];
  openActions(title, [
    hasSheet && [t("desk.open-sheet"), () => location.assign(`/club/sheet/${table.game}`)],
    hasBegun && held.is_online && [t("desk.watch"), () => location.assign(`/room/${table.game}`)],
    hasBegun && [
      table.scores.length ? t("desk.correct-scores") : t("desk.type-slip"),
      () => openSlip(live, round, number),
    ],
    hasBegun && ranked.length > 0 && [t("kind.penalty"), () => openPenalty(live, ranked, round)],
    !table.is_locked && [t("desk.replace"), () => openReplacement(live, round, number)],
    hasSheet &&
      isUp &&
      !table.is_locked &&
      !table.is_from_slip &&
      signing(t("desk.more-deals"), `tables/${number}/more`),
    table.is_locked && signing(t("desk.unlock"), "lock", { ...locking(held, [number]), is_locked: false }),
    table.is_from_slip && signing(t("desk.drop-slip"), `tables/${number}/drop-slip`),
    !held.is_online && [t("desk.table-link"), () => openLink(live, title, round, number)],
  ]);
}

/**
 * The order that locks these tables, with the results that the referee is looking at.
 * @param {import("../types.js").Round} round
 * @param {number[]} numbers
 */
export function locking({ tables }, numbers) {
  const results = numbers.map((number) => [number, tables[number - 1].scores.map((score) => score.result)]);
  return { results: Object.fromEntries(results), author: Signature.author };
}

/** @type {(live: LiveEvent, title: string, about: string, route: string, body?: object) => void} */
export function askSigned(live, title, about, route, body) {
  const signature = new Signature(true);
  const submit = () => live.order(route, { ...body, ...signature.read() });
  ask({ title, submit }, h("p", { class: "typed" }, about), signature.element);
}

/** @type {(live: LiveEvent, players: number[], round: number) => void} */
export function openPenalty(live, players, round) {
  const { scene } = live;
  /** @type {[number, string][]} */
  const names = players.map((player) => [player, scene.players[player].name]);
  const who = choiceField(t("entry.offender"), names.length > 1 ? [["", t("event.choose")], ...names] : names);
  const [sum, when] = [pointsField(t("entry.points"), null), countField(t("desk.round"), round, 1, scene.begun)];
  const signature = new Signature(true);
  const submit = () =>
    live.order("penalties", {
      player: Number(who.read()),
      round: when.read(),
      points: Math.abs(sum.read()),
      ...signature.read(),
    });
  who.select.required = true;
  ask(
    { title: t("kind.penalty"), action: t("entry.confirm"), submit },
    who.element,
    h("div", { class: "inline-form" }, sum.element, when.element),
    signature.element,
  );
}

/** @type {Opener} */
function openSlip(live, round, number) {
  const { scene } = live;
  const table = scene.rounds[round - 1].tables[number - 1];
  const scores = table.players.map((player, seat) =>
    pointsField(`${t(`wind.${seat + 1}z`)}: ${scene.players[player].name}`, table.scores[seat]?.score ?? null),
  );
  const chombos = (scene.chombo_penalty ? scores : []).map((_, seat) =>
    countField(t("kind.chombo"), (table.scores[seat]?.penalty ?? 0) / scene.chombo_penalty, 0, 9),
  );
  const sticks = countField(t("desk.sticks-left"), 0, 0, 99);
  const total = h("p", { class: "muted", role: "status" });
  const signature = new Signature(table.scores.length > 0);
  const add = () =>
    fill(total, t("desk.slip-total", { total: points(scores.reduce((sum, score) => sum + (score.read() || 0), 0)) }));
  const submit = () =>
    live.order(`rounds/${round}/tables/${number}/slip`, {
      scores: scores.map((score) => score.read()),
      sticks: sticks.read(),
      chombos: chombos.map((count) => count.read()),
      ...signature.read(),
    });
  add();
  const dialog = ask(
    { title: t("sheet.place", { round, table: number }), action: t("club.save"), submit },
    h("p", { class: "muted" }, t("desk.slip-how")),
    h(
      "div",
      { class: "slip-scores typed", oninput: add },
      scores.map((score, seat) => h("div", { class: "inline-form" }, score.element, chombos[seat]?.element)),
    ),
    total,
    sticks.element,
    signature.element,
  );
  dialog.setAttribute("closedby", "closerequest");
  scores[0].box.select();
}

/** @type {Opener} */
function openReplacement(live, round, number) {
  const { scene } = live;
  const held = scene.rounds[round - 1];
  const { players, scores } = held.tables[number - 1];
  const away = players.find((player) => scene.players[player].status !== "present");
  const leaving = choiceField(
    t("desk.leaving"),
    players.map((player) => [player, scene.players[player].name]),
    away,
  );
  /** @type {(player: number) => [number, string]} */
  const option = (player) => {
    const [{ name, is_substitute }, seat] = [scene.players[player], seatIn(held, player)];
    if (!held.began && held.byes.includes(player)) return [player, t("desk.swap-with-bye", { name })];
    return [
      player,
      seat ? t("desk.swap-with", { name, number: seat.number }) : is_substitute ? `${name} ${t("event.sub")}` : name,
    ];
  };
  const willing = byName(scene).filter((player) => scene.players[player].status !== "withdrawn");
  const free = willing.filter((player) => !seatIn(held, player));
  const coming = choiceField(
    t("desk.coming"),
    [["", t("desk.new-substitute")], ...[...free, ...willing.filter((player) => !free.includes(player))].map(option)],
    free.find((player) => scene.players[player].is_substitute),
  );
  const name = h("input", { maxlength: 40, autocomplete: "off" });
  const naming = field(t("desk.substitute-name"), name);
  const withdraws = checkField(t("desk.withdraws"), away !== undefined && scene.players[away].status === "withdrawn");
  const signature = new Signature(scores.length > 0);
  const toggle = () => {
    name.required = coming.read() === "";
    naming.hidden = !name.required;
  };
  const submit = () =>
    live.order(`rounds/${round}/replace`, {
      leaving: Number(leaving.read()),
      coming: Number(coming.read()) || name.value,
      withdraws: withdraws.read(),
      ...signature.read(),
    });
  coming.select.addEventListener("change", toggle);
  toggle();
  ask(
    { title: t("desk.replace"), action: t("entry.confirm"), submit },
    leaving.element,
    coming.element,
    naming,
    withdraws.element,
    h("p", { class: "muted" }, t("desk.replace-effect", { points: signed(scene.settings.absent_points) })),
    signature.element,
  );
}
