/** What each han and fu pays, for a dealer and for the others. */

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { limitName, paymentsName } from "../../lib/values.js";

/** @typedef {import("./types.js").Price} Price */

/** @param {import("./types.js").Kit} kit */
export function paymentTablesEl({ dealer, other }) {
  return h("div", { class: "columns" }, tablesEl(t("calc.non-dealer"), other), tablesEl(t("term.dealer"), dealer));
}

/**
 * @param {string} title
 * @param {Price[]} prices
 */
function tablesEl(title, prices) {
  const counted = prices.filter((price) => price.fu);
  const hans = [...new Set(counted.map((price) => price.han))];
  /** @param {Price} price */
  const cell = ({ limit, ron, tsumo }) =>
    h(
      "td",
      { class: limit && "limit" },
      h("b", null, ron.length ? paymentsName(ron) : "–"),
      h("small", null, tsumo.length ? paymentsName(tsumo) : "–"),
    );
  const rows = [...new Set(counted.map((price) => price.fu))].map((fu) =>
    h("tr", null, h("th", { scope: "row" }, fu), counted.filter((price) => price.fu === fu).map(cell)),
  );
  const limits = prices
    .filter((price) => !price.fu)
    .map((price) => {
      const from = price.han > 0 && h("small", null, t("calc.from-han", { count: price.han }));
      return h("tr", null, h("th", { scope: "row" }, limitName(price.limit, price.yakuman), from), cell(price));
    });
  const heads = [t("calc.fu"), ...hans.map((count) => t("han", { count }))].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return h(
    "section",
    { class: "card prices" },
    h("h2", null, title),
    h("p", { class: "muted" }, t("calc.table-key")),
    h("table", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows)),
    h("table", { class: "by-limit" }, h("tbody", null, limits)),
  );
}
