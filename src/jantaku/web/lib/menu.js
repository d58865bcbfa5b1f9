/** The menu of a page that has no header: the table's, or the replay viewer's. */

import { openDialog } from "./dialogs.js";
import { h, refill } from "./dom.js";
import { t } from "./i18n.js";

/**
 * A dialog that holds the language picker, and so must follow it.
 * @param {string} titleKey
 * @param {() => import("./dom.js").Child} content
 */
export function openMenu(titleKey, content) {
  const body = h("div", { class: "stack menu" }, content());
  const dialog = openDialog(t(titleKey), body);
  const translate = () => {
    const [heading, close] = dialog.querySelectorAll(".dialog-head > *");
    dialog.ariaLabel = heading.textContent = t(titleKey);
    close.textContent = t("close");
    refill(body, content());
  };
  document.addEventListener("language", translate);
  dialog.addEventListener("close", () => document.removeEventListener("language", translate));
}

/**
 * @param {Record<string, string>} keys by the string that says what they do, with spaces between them
 * @param {string} [note]
 */
export function keysEl(keys, note) {
  const lines = Object.entries(keys).map(([meaning, names]) => {
    const caps = names.split(" ").map((name) => h("kbd", null, name));
    return h("li", null, h("span", null, caps), t(meaning));
  });
  return h(
    "div",
    { class: "keys" },
    h("h3", null, t("keys.title")),
    h("ul", null, lines),
    note && h("p", { class: "muted" }, note),
  );
}
