/** Gives up a game against bots, from the home page or from the table. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/**
 * It asks first, and ends on the home page.
 * @param {string} id the room's
 */
export function abandonButton(id) {
  const submit = () => api(`/api/rooms/${id}`, { method: "DELETE" }).then(() => location.replace("/"));
  const question = { title: t("home.abandon"), action: t("home.abandon.confirm"), look: "danger", submit };
  const confirm = () => ask(question, h("p", null, t("home.abandon.about")));
  return button(t("home.abandon"), confirm, { class: "quiet danger", "data-key": `abandon-${id}` });
}
