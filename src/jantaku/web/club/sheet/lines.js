/** The deals so far, the latest first. A writer taps one to correct it. */

import { button, toneOf } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { signed, t } from "../../lib/i18n.js";
import { openEntry } from "./entry.js";
import { logEl } from "./log.js";
import { seatNames } from "./names.js";
import { leftoverTexts, positionName, summary } from "./words.js";

/** @typedef {import("./types.js").Line} Line */

/** @param {import("./sheet.js").Sheet} sheet */
export function linesEl(sheet) {
  const { lines, names, can_write, log } = sheet.scene;
  const changes = log.length > 0 && [h("h2", { class: "hint" }, t("log.title")), logEl(log)];
  if (!lines.length)
    return [h("p", { class: "muted hint" }, can_write ? t("sheet.hint") : t("sheet.no-deals")), changes];
  const items = lines.map((line, number) => {
    const content = [
      h("span", { class: "what" }, h("b", null, positionName(line.position)), " ", summary(line, names)),
      line.changes.some(Boolean) && changesEl(line),
      leftoverTexts(line, names).map((text) => h("span", { class: "what" }, text)),
    ];
    const correct = () => openEntry(sheet, { line: number });
    const look = { class: "line", "data-key": `line ${number}` };
    return h("li", null, can_write ? button(content, correct, look) : h("div", look, content));
  });
  return [
    h("div", { class: "by-seat heads" }, seatNames(names)),
    h("ol", { reversed: true }, items.reverse()),
    can_write && h("p", { class: "muted hint" }, t("sheet.correct-hint")),
    changes,
  ];
}

/** @param {Line} line */
function changesEl({ changes, entry }) {
  const cells = changes.map((change, seat) =>
    h(
      "span",
      { class: toneOf(change) || "muted" },
      change ? signed(change) : "·",
      entry.riichi?.includes(seat) && h("i", { class: "stick", role: "img", "aria-label": t("action.riichi") }),
    ),
  );
  return h("span", { class: "by-seat" }, cells);
}
