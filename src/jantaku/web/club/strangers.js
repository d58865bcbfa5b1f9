/** A name that a club does not know is asked about, so that a slip of the finger does not become a player. */

import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/**
 * Sends, and sends again with leave to add members if the user gives it. Otherwise the refusal stands.
 * @template Answer
 * @param {(addMembers: boolean) => Promise<Answer>} send
 * @returns {Promise<Answer>}
 */
export function withNewMembers(send) {
  return send(false).catch(async (error) => {
    if (error.problem?.code !== "club-not-member" || !(await agrees(error.problem.strangers))) throw error;
    return send(true);
  });
}

/** @param {import("./standings/types.js").NewName[]} strangers */
function agrees(strangers) {
  const lines = strangers.map((one) => h("p", null, t(one.nearest ? "strangers.near" : "strangers.unknown", one)));
  const back = button(t("strangers.back"), () => dialog.close());
  const add = button(t("strangers.add", { count: strangers.length }), () => dialog.close("add"), { class: "primary" });
  const dialog = openDialog(
    t("strangers.title"),
    h("div", { class: "stack" }, lines, h("div", { class: "row" }, add, back)),
  );
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "add")));
}
