/** Each term in all three languages and in romaji, what it means, and what the rule text calls it. */

import { field } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { TERMS, YAKU } from "./terms.js";

const CODES = /** @type {const} */ (["en", "zh", "ja"]);

export function glossaryEl() {
  const found = h("div", { class: "stack" });
  const search = h("input", { type: "search", oninput: () => fill(found, topics(search.value)) });
  return h(
    "div",
    { class: "glossary stack" },
    h("p", { class: "muted" }, t("glossary.intro")),
    field(t("glossary.search"), search),
    fill(found, topics("")),
  );
}

/** @param {string} text */
function plain(text) {
  return text.normalize("NFKC").toLowerCase().trim();
}

/**
 * Meanings are searched only where no name matches, so that "riichi" does not list all that mention it.
 * @param {string} query
 */
function topics(query) {
  const all = [
    ...TERMS.map(({ id, topic, words, ...names }) => {
      return { id, topic, names: [...Object.values(names), ...Object.values(words)], meaning: t(`means.${id}`) };
    }),
    ...YAKU.map((id) => ({
      id,
      topic: "yaku",
      names: [id, t(`yaku.${id}`), t(`alias.${id}`)],
      meaning: t(`about.${id}`),
    })),
  ];
  const named = all.filter(({ names }) => plain(names.join()).includes(plain(query)));
  const found = named.length > 0 ? named : all.filter(({ meaning }) => plain(meaning).includes(plain(query)));
  const sections = [...new Set(found.map(({ topic }) => topic))].map((name) =>
    h(
      "section",
      null,
      h("h2", null, t(`glossary.${name}`)),
      h(
        "dl",
        { class: "entries" },
        found.filter(({ topic }) => topic === name).map(({ id }) => entryEl(id)),
      ),
    ),
  );
  return sections.length > 0 ? sections : h("p", { role: "status" }, t("glossary.none"));
}

/**
 * @param {string} id of a term, or of a yaku
 * @param {(meaning: string) => import("../lib/dom.js").Child} [mark]
 */
export function entryEl(id, mark = (meaning) => meaning) {
  const term = TERMS.find((one) => one.id === id);
  const own = CODES.find((code) => code === language()) ?? "en";
  /** @type {[word: string, language?: string][]} */
  const names = term
    ? [
        [term[own]],
        [term.romaji, "ja-Latn"],
        ...CODES.map((code) => /** @type {[string, string]} */ ([term[code], code])),
      ]
    : [[t(`yaku.${id}`)], [t(`alias.${id}`)]];
  // The languages often write a term alike.
  const [[name], ...others] = names.filter(
    ([word], nth) => names.findIndex(([one]) => plain(one) === plain(word)) === nth,
  );
  return h(
    "div",
    { "data-term": id },
    h(
      "dt",
      { class: "entry-head" },
      h("b", null, name),
      others.map(([word, lang]) => h("span", { class: "muted", lang }, word)),
    ),
    h("dd", null, mark(t(term ? `means.${id}` : `about.${id}`))),
    term?.older && h("dd", { class: "older" }, t("glossary.older"), " ", h("span", { lang: "zh" }, term.older)),
  );
}
