/** Gives up a game against bots, from the home page or from the table. */

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, openDialog, toast } from "../lib/page.js";

/**
 * It asks first, and ends on the home page.
 * @param {string} id the room's
 */
export function abandonButton(id) {
  const abandon = () =>
    api(`/api/rooms/${id}`, { method: "DELETE" }).then(
      () => location.replace("/"),
      (refusal) => toast(refusal.message),
    );
  const ask = () => {
    const confirm = button(t("home.abandon.confirm"), abandon, { class: "danger" });
    openDialog(t("home.abandon"), h("div", { class: "stack" }, h("p", null, t("home.abandon.about")), confirm));
  };
  return button(t("home.abandon"), ask, { class: "quiet danger", "data-key": `abandon-${id}` });
}
