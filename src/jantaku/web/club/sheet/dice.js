/** A throw of the dice, and a picture of where it breaks the wall. */

import { api } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { complain, openDialog } from "../../lib/dialogs.js";
import { h, refill, svg } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { diceEl } from "../../table/pieces.js";
import { turnsTo } from "./seats.js";

/** @typedef {import("./types.js").Break} Break */

// The picture is 200 wide, around its centre.
const LENGTH = 150;
const DEPTH = 14;
const NAME_LETTERS = 12;

/** @param {import("./sheet.js").Sheet} sheet */
export function openDice(sheet) {
  const body = h("div", { class: "throw", "aria-live": "polite" });
  const { names } = sheet.scene;
  /** @param {Break} thrown */
  const show = (thrown) => {
    const where = t("dice.break", { name: names[thrown.seat], count: thrown.count });
    const keys = [
      ["first", t("dice.first")],
      ["dead", t("term.dead-wall")],
      ["indicator", t("dice.indicator")],
    ];
    refill(
      body,
      h("div", { class: "walls" }, wallsEl(thrown, names, where), diceEl(thrown.dice)),
      h(
        "div",
        { class: "stack" },
        h("p", { class: "where" }, where),
        h(
          "ul",
          { class: "key" },
          keys.map(([look, text]) => h("li", { class: look }, text)),
        ),
        button(t("dice.again"), roll, { "data-key": "again" }),
      ),
    );
  };
  const roll = () => api(`${sheet.path}/dice`).then(show, complain);
  openDialog(t("dice.title"), body);
  roll();
}

/**
 * @param {Break} thrown
 * @param {string[]} names
 * @param {string} label
 */
function wallsEl({ seat: owner, count, stacks, first, dead, indicator }, names, label) {
  const width = LENGTH / stacks;
  const [end, edge] = [LENGTH / 2, LENGTH / 2 + 3];
  /** @type {(seat: number, nth: number) => SVGElement} */
  const stack = (seat, nth) => {
    /** @param {Break["first"]} other */
    const is = ([its, place]) => its === seat && place === nth;
    const look = (is(first) && "first") || (is(indicator) && "indicator") || (dead.some(is) && "dead");
    return svg("rect", { class: look, x: end - (nth + 1) * width, y: edge, width, height: DEPTH, rx: 1.5 });
  };
  const walls = names.map((name, seat) => {
    const letters = [...name];
    const breakAt = end - count * width;
    return svg(
      "g",
      { transform: `rotate(${-90 * turnsTo(seat)})` },
      Array.from({ length: stacks }, (_, nth) => stack(seat, nth)),
      svg(
        "text",
        { class: seat === owner && "owner", y: edge - 18 },
        letters.length > NAME_LETTERS ? `${letters.slice(0, NAME_LETTERS - 1).join("")}…` : name,
      ),
      seat === owner && [
        svg("path", { d: `M${breakAt},${edge - 9} v${DEPTH + 15} M${breakAt},${edge - 4} H${end}` }),
        svg("text", { class: "owner", x: (breakAt + end) / 2, y: edge - 7 }, count),
      ],
    );
  });
  return svg("svg", { viewBox: "-100 -100 200 200", role: "img", "aria-label": label }, walls);
}
