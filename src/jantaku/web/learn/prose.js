/** Sentences and figures with tiles in them. */

import { withTerms } from "../glossary/term.js";
import { h } from "../lib/dom.js";
import { tilesEl } from "../lib/tiles.js";
import { specimen } from "./specimen.js";

/**
 * A paragraph in which `[45m]` is drawn as tiles, and terms can be tapped.
 * @param {string} text
 * @param {import("../lib/dom.js").Attributes} [attributes]
 */
export function proseEl(text, attributes) {
  const marked = new Set();
  const parts = text.split(/\[(\w+)\]/).map((part, nth) => (nth % 2 ? tilesEl(part) : withTerms(part, marked)));
  return h("p", { ...attributes, class: ["prose", attributes?.class].flat() }, parts);
}

/** @param {string} notation with spaces between the groups */
export function figureEl(notation) {
  return specimen(notation.split(" ").map((group) => tilesEl(group)));
}
