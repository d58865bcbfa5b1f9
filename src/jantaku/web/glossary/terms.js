/** The glossary's terms, and where a text uses them. What each means is the string `means.ID`, or `about.ID`. */

import { language, t } from "../lib/i18n.js";
import { loaded } from "../lib/page.js";

/**
 * @typedef {object} Term
 * @property {string} id
 * @property {string} topic
 * @property {string} en
 * @property {string} zh
 * @property {string} ja
 * @property {string} romaji
 * @property {string} [older] the word in the Chinese text of the default rules, where it is not today's
 * @property {Record<string, string>} words by language, a regular expression for the ways that texts write it
 */

/** @type {{terms: Term[], yaku: string[]}} */
const data = await loaded(fetch(new URL("terms.json", import.meta.url)).then((file) => file.json()));
export const { terms: TERMS, yaku: YAKU } = data;

/** @type {Map<string, [id: string, pattern: RegExp][]>} */
const patterns = new Map();

function patternsNow() {
  const code = language();
  const compiled = (/** @type {string} */ words) => new RegExp(code === "en" ? `\\b(?:${words})\\b` : words, "gi");
  /** @type {[string, RegExp][]} */
  const found = patterns.get(code) ?? [
    ...TERMS.map(({ id, words }) => /** @type {[string, RegExp]} */ ([id, compiled(words[code])])),
    // In 有人和牌, "someone wins", 人和 is no yaku.
    ...YAKU.map((id) => /** @type {[string, RegExp]} */ ([id, compiled(`${t(`yaku.${id}`)}(?!牌)`)])),
  ];
  patterns.set(code, found);
  return found;
}

/**
 * The terms in a text, from left to right. Of two that overlap, the longer counts: "dead wall", and not "wall".
 * @param {string} text
 */
export function termsIn(text) {
  const matches = patternsNow()
    .flatMap(([id, pattern]) =>
      [...text.matchAll(pattern)].map((match) => ({ id, start: match.index, word: match[0] })),
    )
    .sort((a, b) => a.start - b.start || b.word.length - a.word.length);
  let end = 0;
  return matches.filter(({ start, word }) => {
    if (start < end) return false;
    end = start + word.length;
    return true;
  });
}
