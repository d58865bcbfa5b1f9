/** Copies text. `navigator.clipboard` is missing over plain HTTP, which is how a home network reaches the server. */

import { h, topmost } from "./dom.js";

/**
 * Call it straight after a click.
 * @param {string} text
 * @returns {boolean} whether the browser allowed it
 */
export function copy(text) {
  const focused = document.activeElement;
  const box = h("textarea", { class: "for-readers", readonly: true }, text);
  topmost().append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}
