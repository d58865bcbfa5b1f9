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
  const marked = markTerms(document.adoptNode(body));
  for (const part of marked.querySelectorAll(".why > *")) keepTogether(part);
  return [...marked.childNodes];
}

/**
 * No line may end inside "1-shanten", or begin with the full stop after a tile.
 * @param {Element} part
 */
function keepTogether(part) {
  const [before, after] = [part.previousSibling, part.nextSibling];
  const lead = before instanceof Text ? before.data.search(/\d-$/) : -1;
  const whole = document.createElement("span");
  whole.className = "unbroken";
  if (before instanceof Text && lead >= 0) whole.append(before.splitText(lead));
  part.replaceWith(whole);
  whole.append(part);
  if (after instanceof Text && /^[.,:。，、]/.test(after.data)) {
    after.splitText(1);
    whole.append(after);
  }
}
