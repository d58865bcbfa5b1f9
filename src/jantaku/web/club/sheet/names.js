/** Players' names where there is little room. */

import { nameEl } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";

const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;
const letters = new Intl.Segmenter();

/**
 * An element for each seat. Names that would be cut short before they differ lose their middle instead.
 * @param {string[]} names
 * @param {number} [room] about how many Latin letters fit
 */
export function seatNames(names, room = 7) {
  const spelt = names.map((name) => [...letters.segment(name)].map(({ segment }) => segment));
  const short = spelt.map((name) => {
    const shared = Math.max(...spelt.map((other) => (other === name ? 0 : sharedLength(name, other))));
    if (widthOf(name) <= room || widthOf(name.slice(0, shared)) < room - 2) return name.join("");
    const word = name.lastIndexOf(" ", shared);
    const from = word >= shared - 3 ? word + 1 : shared - 1;
    return `${name.slice(0, Math.floor(room / (WIDE.test(name[0]) ? 5 : 3))).join("")}…${name.slice(from).join("")}`;
  });
  return names.map((name, seat) => {
    if (short[seat] === name) return nameEl(name);
    const shown = new Set(short).size < names.length ? `${seat + 1} ${short[seat]}` : short[seat];
    return h("span", { class: "name", role: "img", "aria-label": name, title: name }, shown);
  });
}

/** @type {(first: string[], second: string[]) => number} */
function sharedLength(first, second) {
  const differs = first.findIndex((letter, nth) => letter.toLowerCase() !== second[nth]?.toLowerCase());
  return differs < 0 ? first.length : differs;
}

/** @param {string[]} name */
function widthOf(name) {
  return name.length + name.filter((letter) => WIDE.test(letter)).length;
}
