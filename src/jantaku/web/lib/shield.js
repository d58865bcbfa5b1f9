/**
 * Makes a double click or a double tap count once. Whatever the first press did may have put something else under the
 * pointer, so for a moment an unseen disc lies there and takes the second. A dialog that stays open covers the disc,
 * so a form can be filled in at any speed.
 */

import { h } from "./dom.js";

const DOUBLE_CLICK = 500; // milliseconds: the usual setting of Windows and macOS
const RADIUS = { mouse: 10, finger: 36 }; // pixels by which the second press may stray

/** @param {MouseEvent} press a key or a script that presses a button has no place, and needs no shield */
export function shield(press) {
  if (!press.isTrusted || (press.type === "click" && press.detail === 0)) return;
  const isFinger = press instanceof PointerEvent && press.pointerType !== "mouse";
  const radius = `${isFinger ? RADIUS.finger : RADIUS.mouse}px`;
  /** @param {Event} event */
  const ignore = (event) => event.preventDefault();
  const disc = h("div", {
    class: "shield",
    style: { left: `${press.clientX}px`, top: `${press.clientY}px`, "--reach": radius },
    // A phone moves a tap to the nearest thing that listens for one.
    onclick: ignore,
    onmousedown: ignore,
    oncontextmenu: ignore,
  });
  document.body.append(disc);
  setTimeout(() => disc.remove(), DOUBLE_CLICK);
}

/** Shields each button and link of the page, but those in a `data-repeats`, which are meant to be pressed twice. */
export function shieldButtons() {
  /** @param {MouseEvent} click */
  const onclick = (click) => {
    const pressed = click.target instanceof Element && click.target.closest("button, a");
    if (pressed && !pressed.closest("[data-repeats]")) shield(click);
  };
  document.addEventListener("click", onclick, { capture: true });
  // A double click that began on the page before, whose disc has gone with it.
  document.addEventListener("mousedown", (press) => press.detail > 1 && shield(press), { capture: true, once: true });
}
