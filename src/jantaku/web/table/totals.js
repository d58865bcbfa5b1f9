/** Each person's places and results, over all the games of a room. */

import { toneOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { signed, t } from "../lib/i18n.js";

/** @param {import("../lib/messages.js").Total[]} totals */
export function totalsEl(totals) {
  const rows = totals.map(({ name, is_you, places, result }) =>
    h(
      "tr",
      { class: is_you && "own" },
      h("th", { scope: "row", class: "name" }, name || t(is_you ? "you" : "player")),
      h("td", { class: "muted" }, places.join(" · ")),
      h("td", { class: ["number", toneOf(result)] }, h("b", null, signed(result))),
    ),
  );
  const head = h(
    "tr",
    null,
    h("th", null, t("final.player")),
    h("th", null, t("totals.places")),
    h("th", { class: "number" }, t("totals.sum")),
  );
  return h(
    "table",
    { class: "room-totals" },
    h("caption", null, t("totals.title")),
    h("thead", null, head),
    h("tbody", null, rows),
  );
}
