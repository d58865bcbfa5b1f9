/** Dialogs and notices. */

import { button, form } from "./controls.js";
import { fill, h, topmost } from "./dom.js";
import { t } from "./i18n.js";
import { shield } from "./shield.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * Opens a modal dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = button(t("close"), () => dialog.close(), { class: "quiet" });
  const onclose = () => {
    raiseOverlays();
    dialog.remove();
  };
  /** @param {PointerEvent} press one on the backdrop closes the dialog, and uncovers whatever lay there */
  const onpointerdown = (press) => {
    if (press.target === dialog) shield(press);
  };
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: "any", onclose, onpointerdown },
    h("div", { class: "dialog-head" }, h("h2", null, title), close),
    h("div", { class: "dialog-body", tabindex: 0 }, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  raiseOverlays();
  return dialog;
}

/** A notice and a double click's shield stay on top, whichever dialogs open or close meanwhile. */
function raiseOverlays() {
  topmost().append(...document.querySelectorAll(".toast, .shield"));
}

/**
 * A short notice that goes by itself.
 * @param {string} message
 */
export function toast(message) {
  document.querySelector(".toast")?.remove();
  const notice = h("div", { class: "toast", role: "alert" });
  topmost().append(notice);
  fill(notice, message);
  setTimeout(() => notice.remove(), 5000);
}

/** @param {unknown} error of a request, which has failed */
export function complain(error) {
  toast(/** @type {Error} */ (error).message);
}

/**
 * A `form` in a dialog, which closes once it has been sent.
 * @param {{title: string, action?: string, submit: () => Promise<unknown>, look?: string}} question
 * @param {Child[]} content
 */
export function ask({ title, action = title, submit, look }, ...content) {
  const dialog = openDialog(title, form({ action, look, submit: () => submit().then(() => dialog.close()) }, content));
  return dialog;
}

/**
 * A dialog that lists things to choose from, and closes on any of them.
 * @param {string} title
 * @param {Child} items each a `linkItem`
 * @param {Child[]} more
 */
export function openList(title, items, ...more) {
  const list = h("ul", { class: "links" }, items);
  list.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("button") && dialog.close(),
    { capture: true },
  );
  const dialog = openDialog(title, h("div", { class: "stack" }, list, more));
  return dialog;
}
