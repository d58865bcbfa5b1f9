/** The server's answer: a score, the reason that there is none, or the way forward. */

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { has, points, t } from "../../lib/i18n.js";
import { tileEl, tileName, tilesEl } from "../../lib/tiles.js";
import { limitName, paymentsName, valueName } from "../../lib/values.js";

/** @typedef {import("./types.js").Answer} Answer */

/**
 * The answer in a line or two, which stays beside the tiles.
 * @param {Answer} answer
 */
export function verdictParts({ score, fault, prospect, discards }) {
  if (score) return [h("b", { class: "worth" }, paymentsName(score.payments)), h("span", null, valueName(score))];
  const ahead = prospect ?? discards?.[0]?.[1];
  if (ahead) {
    const waits = prospect?.shanten === 0 && tilesEl(prospect.useful.map(([tile]) => tile));
    return [
      !prospect && h("span", null, t("calc.discard"), tilesEl([discards[0][0]])),
      h("b", null, shantenName(ahead.shanten)),
      waits,
      h("span", null, t("calc.outs", { count: ahead.outs })),
    ];
  }
  return fault && h("span", { class: fault.reason === "too-few" ? "muted" : "error" }, faultText(fault));
}

/**
 * @param {import("./calculator.js").Calculator} calculator
 * @param {Answer} answer
 */
export function answerParts(calculator, { tiles, score, due, prospect, waits, discards }) {
  /** @param {string} tile */
  const draw = (tile) => calculator.set({}, [...tiles, tile]);
  /** @param {string} tile */
  const discard = (tile) => calculator.set({}, tiles.toSpliced(tiles.indexOf(tile), 1));
  /** @type {(tile: string, act: (tile: string) => void, ...content: import("../../lib/dom.js").Child[]) => HTMLElement} */
  const option = (tile, act, ...content) =>
    h(
      "li",
      null,
      button([tileEl(tile), h("span", null, content)], () => act(tile)),
    );
  /** @type {(title: string, options: HTMLElement[]) => import("../../lib/dom.js").Child} */
  const list = (title, options) => [h("h2", null, title), h("ul", { class: "moves" }, options)];

  if (score) return scoreParts(score, due, calculator.question.counters);
  if (prospect?.shanten === 0) {
    const options = prospect.useful.map(([tile, left]) => {
      const { score, fault } = waits[tile] ?? {};
      const worth = score ? `${paymentsName(score.payments)} · ${valueName(score)}` : fault && faultText(fault);
      return option(tile, draw, h("b", null, t("calc.left", { count: left })), h("span", null, worth));
    });
    return list(t("calc.waits"), options);
  }
  if (prospect) return [h("h2", null, t("calc.useful")), usefulEl(prospect)];
  const options = (discards ?? []).map(([tile, after]) => {
    const outlook = `${shantenName(after.shanten)} · ${t("calc.outs", { count: after.outs })}`;
    return option(tile, discard, h("b", null, outlook), after.shanten === discards[0][1].shanten && usefulEl(after));
  });
  return options.length > 0 && list(t("calc.discards"), options);
}

/**
 * @param {import("./types.js").Score} score
 * @param {number[]} due
 * @param {number} counters
 */
function scoreParts(score, due, counters) {
  /** @type {(name: import("../../lib/dom.js").Child, value: string | number, look?: string) => HTMLElement} */
  const row = (name, value, look) =>
    h("tr", { class: look }, h("th", { scope: "row" }, name), h("td", { class: "number" }, value));
  /** @type {(title: string, rows: import("../../lib/dom.js").Child) => HTMLElement} */
  const table = (title, rows) => h("table", null, h("caption", null, title), h("tbody", null, rows));
  const yaku = score.yaku.map(({ name, value }) =>
    row(t(`yaku.${name}`), score.yakuman ? limitName("yakuman", value) : t("han", { count: value })),
  );
  const fu = score.fu_items.map(({ name, value, tile }) => row([t(`fu.${name}`), tile && tileEl(tile)], value));
  const [first, other] = due;
  const payers =
    other === undefined
      ? [row(t("calc.discarder-pays"), points(first))]
      : first === other
        ? [row(t("calc.each-pays"), points(first))]
        : [row(t("calc.dealer-pays"), points(first)), row(t("calc.others-pay"), points(other))];
  const total = due.reduce((sum, paid) => sum + paid);
  return [
    table(t("calc.yaku"), yaku),
    !score.yakuman && table(t("calc.fu"), [fu, row(t("calc.rounded"), t("fu", { count: score.fu }), "sum")]),
    table(counters ? t("calc.payments-with", { count: counters }) : t("calc.payments"), [
      payers,
      row(t("calc.total"), points(total), "sum"),
    ]),
  ];
}

/** @param {import("./types.js").Prospect} prospect */
function usefulEl({ useful }) {
  const tiles = useful.map(([tile, left]) => h("span", null, tileEl(tile), h("small", null, left)));
  return h("span", { class: "useful" }, tiles);
}

/** @param {number} shanten */
function shantenName(shanten) {
  return shanten ? t("calc.shanten", { count: shanten }) : t("term.tenpai");
}

/** @param {import("./types.js").Fault} fault */
function faultText({ reason, message, details }) {
  const tile = details.tile && tileName(String(details.tile));
  return has(`fault.${reason}`) ? t(`fault.${reason}`, { ...details, message, tile }) : message;
}
