/** The tiles to tap, and the hand that they make. A tap on a tile in the hand takes it out again. */

import { button, chips } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { formatTiles, kindOf, meldEl, parseTiles, tileEl, tileName, tilesEl } from "../../lib/tiles.js";
import { MELDS } from "./question.js";

/** @typedef {import("./calculator.js").Calculator} Calculator */

/**
 * @param {Calculator} calculator
 * @param {import("./types.js").Kit} kit
 */
export function keypadParts(calculator, { tiles, players, has_ura }) {
  /** @param {string} tile */
  const key = (tile) =>
    button(tileEl(tile), () => calculator.add(tile), {
      "data-key": tile,
      style: { "grid-row": String("mpsz".indexOf(tile[1]) + 1), "grid-column": String(Number(tile[0]) || 10) },
    });
  const targets = [
    "hand",
    ...MELDS.filter((type) => type !== "chi" || players > 3),
    "dora",
    ...(has_ura ? ["ura"] : []),
  ];
  const inOrder = tiles.toSorted((a, b) => a[1].localeCompare(b[1]) || (Number(a[0]) || 10) - (Number(b[0]) || 10));
  return [
    chips({
      label: t("calc.target"),
      bare: true,
      look: "targets",
      options: targets.map((target) => [target, t(`calc.${target}`)]),
      chosen: [calculator.target],
      pick: (target) => calculator.aim(target),
    }),
    h(
      "div",
      { class: "keys", role: "group", "aria-label": t("calc.tiles") },
      inOrder.map(key),
      button(t("calc.erase"), () => calculator.erase(), { class: "erase", "data-key": "erase" }),
    ),
  ];
}

/** @param {Calculator} calculator */
export function rackParts(calculator) {
  const { tiles, question, answer, pending, target } = calculator;
  /** @type {(tile: string, remove: () => void, look?: string | false) => HTMLElement} */
  const removable = (tile, remove, look) =>
    button(tileEl(tile), remove, { class: look, "aria-label": t("calc.remove", { name: tileName(tile) }) });
  const isFull = answer?.is_full && answer.tiles.length === tiles.length;
  const concealed = tiles.map((tile, place) =>
    removable(tile, () => calculator.set({}, tiles.toSpliced(place, 1)), isFull && place === tiles.length - 1 && "won"),
  );
  const melds = question.melds.map(([type, notation], nth) => {
    const [first, ...rest] = parseTiles(notation);
    const remove = () => calculator.set({ melds: question.melds.toSpliced(nth, 1) });
    const name = `${t(`meld.${type}`)} ${tileName(first ? kindOf(first) : null)}`;
    return button(meldEl({ type, tiles: [first ?? "?", ...rest] }), remove, {
      "aria-label": t("calc.remove", { name }),
    });
  });
  /** @param {"dora" | "ura"} part */
  const indicators = (part) => {
    const shown = parseTiles(question[part]);
    /** @param {number} place */
    const remove = (place) => calculator.set({ [part]: formatTiles(shown.toSpliced(place, 1)) });
    const buttons = shown.map((tile, place) => removable(tile, () => remove(place)));
    return shown.length > 0 && h("span", { class: "shown" }, h("small", null, t(`calc.${part}`)), buttons);
  };
  const hint = target === "hand" && isFull ? t("calc.hint-full") : t(`calc.hint-${target}`);
  const extras = [...melds, pending.length > 0 && tilesEl(pending), indicators("dora"), indicators("ura")];
  return [
    h("div", null, concealed),
    h("div", { class: "extras" }, extras.some(Boolean) ? extras : h("small", null, hint)),
  ];
}
