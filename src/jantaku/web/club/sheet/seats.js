/** The table from above: each player's score at their own edge, and the deal in the middle. */

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { points, t } from "../../lib/i18n.js";
import { remember, setting } from "../../lib/settings.js";
import { dealName, tallyEl, windEl } from "../../table/pieces.js";
import { openEntry } from "./entry.js";
import { seatNames } from "./names.js";
import { timerEl } from "./timer.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

const EDGES = ["near", "right", "far", "left"];

/**
 * The phone that keeps the score lies on the table. One that only follows is in somebody's hand.
 * @param {Sheet} sheet
 */
export function facesPlayers(sheet) {
  return setting("sheet-facing", sheet.scene.can_write);
}

/**
 * Quarter turns anticlockwise from the near edge.
 * @param {number} seat
 */
export function turnsTo(seat) {
  return (seat + setting("sheet-turns", 0)) % EDGES.length;
}

/** @param {Sheet} sheet */
export function seatsEl(sheet) {
  const { position, names } = sheet.scene;
  const { counters, sticks, minimum_han } = position;
  const isFacing = facesPlayers(sheet);
  const turn = () => {
    remember("sheet-turns", turnsTo(EDGES.length - 1));
    sheet.dispatchEvent(new Event("change"));
  };
  const middle = h(
    "div",
    { class: "middle" },
    h("h2", { "aria-live": "polite" }, dealName(position)),
    h(
      "p",
      { class: "on-table" },
      tallyEl("counter", counters, t("counters", { count: counters })),
      tallyEl("stick", sticks, t("sticks", { count: sticks })),
    ),
    minimum_han > 1 && h("p", { class: "minimum" }, t("sheet.minimum", { count: minimum_han })),
    h(
      "div",
      { class: "row" },
      timerEl(sheet),
      isFacing && button("↻", turn, { "aria-label": t("sheet.turn"), title: t("sheet.turn"), "data-key": "turn" }),
    ),
  );
  return h(
    "div",
    { class: ["seats", isFacing ? "facing" : "upright"] },
    middle,
    names.map((_, seat) => h("div", { class: ["place", `at-${EDGES[turnsTo(seat)]}`] }, seatEl(sheet, seat))),
  );
}

/**
 * @param {Sheet} sheet
 * @param {number} seat
 */
function seatEl(sheet, seat) {
  const { position, names, standings, riichi, dead, can_write } = sheet.scene;
  const score = position.scores[seat];
  const behind = Math.max(...position.scores) - score;
  const content = [
    windEl(position.winds[seat]),
    seatNames(names, 14)[seat],
    h("span", { class: ["total", score < 0 && "loss"] }, points(score)),
    h(
      "span",
      { class: "standing" },
      dead.includes(seat)
        ? h("b", { class: "loss" }, t("mark.dead"))
        : [h("b", null, t(`place.${standings[seat].place}`)), behind > 0 && h("span", null, points(-behind))],
    ),
  ];
  const look = { class: ["player", seat === position.dealer && "deals-now"], "data-key": `seat ${seat}` };
  const stick = [h("i", { class: "stick" }), t("action.riichi")];
  const declare = {
    class: "declare",
    "aria-pressed": riichi.includes(seat),
    "aria-label": t("sheet.riichi-of", { name: names[seat] }),
    "data-key": `riichi ${seat}`,
  };
  return h(
    "div",
    { class: "seat-card", "data-seat": seat },
    can_write
      ? [
          button(content, () => openEntry(sheet, { kind: "win", seat }), look),
          button(stick, () => sheet.toggleRiichi(seat), declare),
        ]
      : [h("div", look, content), riichi.includes(seat) && h("div", { class: "declare declared" }, stick)],
  );
}
