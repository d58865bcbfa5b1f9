/** The yaku of one rule set, with examples. The server says which exist and what they are worth. */

import { withTerms } from "../glossary/term.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { meldEl, tileEl, tilesEl } from "../lib/tiles.js";
import { limitName } from "../lib/values.js";
import { specimen } from "./specimen.js";

/** @typedef {import("./types.js").YakuEntry} Entry */

const UNITS = ["han", "mangan", "yakuman"];

/** @param {import("../lib/messages.js").RulesChoice} rules */
export async function yakuListEl(rules) {
  /** @type {import("./types.js").YakuList} */
  const list = await api("/api/yaku", { body: rules });
  const entries = list.yaku.toSorted((a, b) => UNITS.indexOf(a.unit) - UNITS.indexOf(b.unit) || a.closed - b.closed);
  const notes = [
    list.two_han_counters > 0 && t("yakus.two-han", { count: list.two_han_counters }),
    t(list.counted_yakuman ? "yakus.counted" : "yakus.not-counted"),
    t(list.yakuman_stack ? "yakus.stack" : "yakus.no-stack"),
  ];
  /** @param {Entry} entry */
  const item = (entry) => entryEl(entry, entry.name === "nagashi" && list.nagashi_needs_tenpai);
  return h(
    "div",
    { class: "yaku-list stack" },
    h("p", { class: "muted" }, t("yakus.intro")),
    [...new Set(entries.map(worth))].map((title) =>
      section(title, entries.filter((entry) => worth(entry) === title).map(item)),
    ),
    section(t("yakus.bonuses"), list.bonuses.map(bonusEl)),
    h(
      "ul",
      { class: "notes muted" },
      notes.map((note) => note && h("li", null, note)),
    ),
  );
}

/** @param {Entry} entry */
function worth({ unit, closed }) {
  return unit === "han" ? t("han", { count: closed }) : limitName(unit, closed);
}

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function section(title, items) {
  return h("section", null, h("h2", null, title), h("ul", { class: "entries" }, items));
}

/**
 * @param {Entry} entry
 * @param {boolean} needsTenpai
 */
function entryEl(entry, needsTenpai) {
  const { name, closed, open, win } = entry;
  const title = t(name === "nagashi" ? "ending.nagashi" : `yaku.${name}`);
  const alias = t(`alias.${name}`);
  const openness = open === closed ? "open-too" : open ? "open-value" : "closed-only";
  const how = h("small", null, t(entry.tsumo ? "ending.tsumo" : "ending.ron"));
  const winning = win && h("span", { class: "winning" }, how, tileEl(win));
  return h(
    "li",
    { "data-yaku": name },
    h(
      "div",
      { class: "entry-head" },
      h("h3", null, title),
      !title.includes(alias) && h("span", { class: "muted" }, alias),
      h("span", { class: ["badge", openness] }, t(`yakus.${openness}`, { count: open })),
    ),
    h("p", null, withTerms(t(`about.${name}`)), needsTenpai && ` ${t("yakus.needs-tenpai")}`),
    specimen([
      ...entry.groups.map((group) => tilesEl(group)),
      ...(winning ? [winning] : []),
      ...entry.melds.map((meld) => meldEl(meld)),
    ]),
  );
}

/** @param {string} name */
function bonusEl(name) {
  return h("li", { "data-yaku": name }, h("h3", null, t(`yaku.${name}`)), h("p", null, t(`about.${name}`)));
}
