/** The home page's offer of the lessons. It stands out until the visitor has declined it or opened a lesson or a game. */

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";

/** @param {boolean} hasPlayed */
export function lessonsOffer(hasPlayed) {
  const plain = h("a", { href: "/learn" }, t("home.learn"));
  if (hasPlayed) remember("offered", true);
  if (setting("offered", false)) return plain;
  const decline = () => {
    remember("offered", true);
    offer.replaceWith(plain);
    plain.focus();
  };
  const offer = h(
    "div",
    { class: "row offer" },
    h("a", { class: "button", href: "/lesson", onclick: () => remember("offered", true) }, t("home.new")),
    button(t("home.decline"), decline, { class: "quiet" }),
  );
  return offer;
}
