/** A link to pass on. */

import { button, field } from "./controls.js";
import { copy } from "./copy.js";
import { toast } from "./dialogs.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";

const SERVE = "jantaku serve --host 0.0.0.0";

/**
 * The link in a box, with a button that copies it.
 * @param {string} link
 * @param {string} [label]
 */
export function linkEl(link, label = t("link.label")) {
  const box = h("input", { readonly: true, value: link, onfocus: () => box.select() });
  const copied = () => (copy(link) ? toast(t("link.copied")) : box.select());
  return h("div", { class: "inline-form" }, field(label, box), button(t("link.copy"), copied));
}

/**
 * Says how to reach other devices, if this link cannot.
 * @param {string} link
 */
export function localNotice(link) {
  const isLocal = /^https?:\/\/(localhost|127\.|\[::1])/.test(link);
  return isLocal && h("p", { class: "doubt" }, t("link.local"), h("code", { class: "command" }, SERVE));
}

/** The key after the # of a link that gives a right. It leaves the address, which may be passed on. */
export function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key !== null) history.replaceState(null, "", location.pathname + location.search);
  return key;
}
