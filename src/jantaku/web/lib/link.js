/** A link to pass on. */

import { copy } from "./copy.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { button, toast } from "./page.js";

/**
 * The link in a box, with a button that copies it.
 * @param {string} link
 */
export function linkEl(link) {
  const box = h("input", { readonly: true, value: link, onfocus: () => box.select() });
  const copied = () => (copy(link) ? toast(t("link.copied")) : box.select());
  return h(
    "div",
    { class: "link-box" },
    h("label", { class: "field" }, t("link.label"), box),
    button(t("link.copy"), copied),
  );
}

/** The key after the # of a link that gives a right. It leaves the address, which may be passed on. */
export function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key !== null) history.replaceState(null, "", location.pathname + location.search);
  return key;
}
