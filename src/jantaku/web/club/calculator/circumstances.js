/** How the hand was won: on which tile, by whom, and with what luck. */

import { chips, selectField, toggled } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { tileEl } from "../../lib/tiles.js";

const MOST_COUNTERS = 12;
const MOST_NORTHS = 4;

/**
 * @param {import("./calculator.js").Calculator} calculator
 * @param {import("./types.js").Kit} kit
 */
export function circumstanceParts(calculator, kit) {
  const { question, tiles, answer } = calculator;
  /** @type {(name: "seat" | "round", winds: string[]) => HTMLElement} */
  const windField = (name, winds) =>
    chips({
      label: t(`calc.${name}`),
      options: winds.map((wind) => [wind, t(`wind.${wind}`)]),
      chosen: [question[name]],
      pick: (wind) => calculator.set({ [name]: wind }),
    });
  /** @type {(name: "counters" | "norths", most: number) => HTMLElement} */
  const countField = (name, most) => {
    const counts = new Set([...Array(most + 1).keys(), question[name]]);
    return selectField(t(`calc.${name}`), [...counts.entries()], question[name], (count) =>
      calculator.set({ [name]: Number(count) }),
    );
  };
  return [
    answer?.is_full &&
      answer.discards.length === 0 &&
      chips({
        label: t("calc.winning-tile"),
        look: "tile-choice",
        options: [...new Set(tiles)]
          .toSorted((a, b) => `${a[1]}${a[0]}`.localeCompare(`${b[1]}${b[0]}`))
          .map((tile) => [tile, tileEl(tile)]),
        chosen: tiles.slice(-1),
        pick: (tile) => calculator.set({}, [...tiles.toSpliced(tiles.indexOf(tile), 1), tile]),
      }),
    h(
      "div",
      { class: "inline-form" },
      chips({
        label: t("calc.won-by"),
        options: [
          [false, t("action.ron")],
          [true, t("action.tsumo")],
        ],
        chosen: [question.tsumo],
        pick: (tsumo) => calculator.set({ tsumo }),
      }),
      countField("counters", MOST_COUNTERS),
      (kit.has_norths || question.norths > 0) && countField("norths", MOST_NORTHS),
    ),
    windField("seat", kit.winds),
    windField("round", kit.rounds),
    chips({
      label: t("calc.flags"),
      look: "wrapped",
      options: kit.flags.map((flag) => [flag, t(`yaku.${flag}`)]),
      chosen: question.flags,
      pick: (flag) => calculator.set({ flags: toggled(question.flags, flag).filter((one) => kit.flags.includes(one)) }),
    }),
  ];
}
