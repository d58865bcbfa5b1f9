/** Advice is rendered once, by the server. This makes its HTML part of a page. */

import { markTerms } from "../glossary/term.js";
import { tileEl } from "../lib/tiles.js";

/**
 * With the tiles drawn, and the terms linked to the glossary.
 * @param {string} html
 */
export function fromServer(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const tile of body.querySelectorAll(".tile")) {
    const look = { sideways: tile.matches(".sideways"), dora: tile.matches(":has(.dora-mark)") };
    tile.replaceWith(tileEl(tile.getAttribute("data-tile"), look));
  }
  return [...markTerms(document.adoptNode(body)).childNodes];
}
