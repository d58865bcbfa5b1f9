/** The calculator's own page. The address holds the hand and the rules, and `#payments` shows the table. */

import { api } from "../../lib/api.js";
import { chips } from "../../lib/controls.js";
import { h, refill } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { cornersSwitch, main, showFailure, startPage } from "../../lib/page.js";
import { rulesFields, rulesIn, rulesParams } from "../rules-field.js";
import { Calculator } from "./calculator.js";
import { paymentTablesEl } from "./payment-table.js";
import { paramsOf, questionOf } from "./question.js";

const asked = new URLSearchParams(location.search);
const calculator = new Calculator(questionOf(asked));
let view = location.hash === "#payments" ? "payments" : "hand";
/** @type {import("../../lib/messages.js").RulesChoice | undefined} */
let rules;

async function draw() {
  /** @type {import("../../lib/messages.js").Config} */
  const config = await api("/api/config");
  rules ??= rulesIn(asked, config) ?? config.rules;
  await calculator.useRules(rules);
  const views = chips({
    label: t("nav.calculator"),
    bare: true,
    options: [
      ["hand", t("calc.count-hand")],
      ["payments", t("calc.table")],
    ],
    chosen: [view],
    pick: (picked) => {
      view = picked;
      redraw();
    },
  });
  const { preset, traits, house } = rulesFields(config, rules, (picked) => {
    rules = picked;
    redraw();
  });
  refill(
    main,
    h("h1", { class: "for-readers" }, t("nav.calculator")),
    h("div", { class: "calculator-head" }, views, preset),
    view === "payments" && calculator.kit ? paymentTablesEl(calculator.kit) : calculator.element,
    traits,
    h("div", { class: "row" }, house, cornersSwitch()),
  );
}

function redraw() {
  return draw().catch(showFailure);
}

calculator.addEventListener("change", () => {
  const params = new URLSearchParams([...paramsOf(calculator.question), ...(rules ? rulesParams(rules) : [])]);
  const address = `?${params}${view === "payments" ? "#payments" : ""}`;
  if (address !== location.search + location.hash) history.replaceState(null, "", address);
});
await startPage({ areas: ["club", "calculator", "rules"], nav: "calculator", draw });
