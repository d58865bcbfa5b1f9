/** The sections of the learn pages. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const TABS = {
  lessons: "/learn#lessons",
  drills: "/learn#drills",
  leaks: "/leaks",
  position: "/position/edit",
  guide: "/learn#guide",
  yaku: "/learn#yaku",
  glossary: "/learn#glossary",
};

/** @param {string} shown */
export function tabsEl(shown) {
  const tabs = Object.entries(TABS).map(([name, href]) => {
    const near = href.startsWith(`${location.pathname}#`) ? `#${name}` : href; // which keeps the query
    return h(
      "a",
      { class: "button", href: near, "aria-current": name === shown, "data-key": name },
      t(`learn.${name}`),
    );
  });
  return h("nav", { class: "chips wrapped", "aria-label": t("learn.sections") }, h("div", null, tabs));
}
