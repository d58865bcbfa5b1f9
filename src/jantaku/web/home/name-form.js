/** Asks a player's name, on the home page and in a lobby. */

import { field } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";

let typed = setting("name", ""); // outlives each drawing of the form

/**
 * @param {import("../lib/messages.js").Config} config
 * @param {HTMLElement} submit the form's button
 * @param {(name: string) => void} send
 */
export function nameForm(config, submit, send) {
  const input = h("input", {
    value: typed,
    required: true,
    maxlength: config.max_name,
    autocomplete: "nickname",
    "data-key": "name",
    oninput: () => (typed = input.value),
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    remember("name", typed);
    send(typed);
  };
  return h("form", { class: "inline-form", onsubmit }, field(t("home.name"), input), submit);
}
