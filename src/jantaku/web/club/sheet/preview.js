/** What an entry would do, as the server has worked it out: who pays whom, or why it cannot have happened. */

import { nameEl, toneOf } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { has, points, signed, t } from "../../lib/i18n.js";
import { seatNames } from "./names.js";
import { leftoverTexts, positionName } from "./words.js";

/** @typedef {import("./types.js").Line} Line */
/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Refusal} Refusal */

/**
 * @param {import("./types.js").Preview | Refusal} preview
 * @param {Scene} scene
 */
export function previewParts(preview, scene) {
  if ("refusal" in preview) return h("p", { class: "error" }, refusalText(preview.refusal, scene));
  const { line, position, is_over, repeats } = preview;
  if (!line) return null;
  const { names, offers } = scene;
  const { kind, offender } = line.entry;
  const off = kind === "chombo" ? offers.chombo_penalty : line.entry.points;
  return [
    line.transfers.length > 0 && transfersEl(line, names),
    off > 0 && h("p", null, t("preview.off", { name: names[offender], points: points(off) })),
    leftoverTexts(line, names).map((text) => h("p", null, text)),
    line.changes.some(Boolean) && changesEl(line, names),
    line.doubts.map(({ seat, least }) => h("p", { class: "doubt" }, t("preview.doubt", { name: names[seat], least }))),
    repeats && h("p", { class: "doubt" }, t("preview.repeats")),
    kind !== "penalty" &&
      h("p", { class: "muted" }, is_over ? t("preview.ends") : t("preview.next", { deal: positionName(position) })),
  ];
}

/**
 * @param {Refusal["refusal"]} refusal
 * @param {Scene} scene
 */
export function refusalText({ code, detail, line = null, ...values }, { lines }) {
  const reason = has(`error.${code}`) ? t(`error.${code}`, values) : detail;
  return line === null ? reason : t("preview.later", { deal: positionName(lines[line].position), reason });
}

/**
 * @param {Line} line
 * @param {string[]} names
 */
function transfersEl({ transfers }, names) {
  const rows = transfers.map(({ payer, payee, points: amount, counters }) =>
    h(
      "li",
      null,
      payer === null ? nameEl(t("preview.sticks")) : seatNames(names)[payer],
      h("span", { class: "muted", role: "img", "aria-label": t("preview.pays") }, "→"),
      seatNames(names)[payee],
      h(
        "span",
        { class: "number" },
        counters > 0 &&
          h(
            "small",
            { class: "muted", title: t("preview.counters") },
            `${points(amount - counters)} + ${points(counters)} = `,
          ),
        h("b", null, points(amount)),
      ),
    ),
  );
  return h("ul", { class: "payments" }, rows);
}

/**
 * @param {Line} line
 * @param {string[]} names
 */
function changesEl({ changes }, names) {
  const cells = changes.map((change, seat) =>
    h("span", null, seatNames(names)[seat], h("b", { class: toneOf(change) }, signed(change))),
  );
  return h("div", { class: "by-seat net" }, cells);
}
