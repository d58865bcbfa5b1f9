/** Draws only what has changed. */

import { refill } from "./dom.js";
import { language } from "./i18n.js";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Refills an element, unless it already shows these facts. What has not changed keeps its nodes, so a click or an
 * animation that is under way is not lost.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => import("./dom.js").Child} children
 */
export function redraw(element, facts, children) {
  const key = JSON.stringify([language(), facts]);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  refill(element, children());
}

/**
 * Gives an element a child for each item, and makes anew only those whose item has changed.
 * @template Item
 * @param {Element} element
 * @param {Item[]} items
 * @param {(item: Item, place: number) => Element} make
 * @returns {boolean} whether anything changed
 */
export function redrawEach(element, items, make) {
  const old = [...element.children];
  let hasChanged = old.length > items.length;
  items.forEach((item, place) => {
    const key = JSON.stringify([language(), item]);
    if (drawn.get(old[place]) === key) return;
    const child = make(item, place);
    drawn.set(child, key);
    if (old[place]) old[place].replaceWith(child);
    else element.append(child);
    hasChanged = true;
  });
  for (const child of old.slice(items.length)) child.remove();
  return hasChanged;
}
