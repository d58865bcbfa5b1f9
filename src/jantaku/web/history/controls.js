/** The viewer's bar of buttons, and the keys and the wheel that do the same. */

import { button, icon } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/**
 * @typedef {object} Commands
 * @property {(way: 1 | -1) => void} move
 * @property {(way: 1 | -1) => void} turn to the watched seat's next or last discard
 * @property {(way: 1 | -1) => void} deal
 * @property {(step: number) => void} seek
 * @property {() => void} play or pause
 */

const ICONS = {
  "deal-back": "M6 5v14M18 5l-7 7 7 7",
  "move-back": "M15 5l-7 7 7 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  "move-on": "M9 5l7 7-7 7",
  "deal-on": "M18 5v14M6 5l7 7-7 7",
};
const NOTCH = 40; // pixels of a touchpad's scrolling that make a step; a mouse's notch is more, and makes one

export class Controls {
  #slider = h("input", { type: "range", min: 1, oninput: () => this.#on.seek(this.#slider.valueAsNumber - 1) });
  #count = h("span", { class: "count muted" });
  #buttons;
  #on;
  #scrolled = 0;
  element;

  /** @param {Commands} on */
  constructor(on) {
    this.#on = on;
    const clicks = [() => on.deal(-1), () => on.move(-1), on.play, () => on.move(1), () => on.deal(1)];
    this.#buttons = clicks.map((onclick) => button(icon(""), onclick, { "data-repeats": onclick !== on.play }));
    this.element = h("div", { class: "controls", role: "group" }, this.#buttons, this.#slider, this.#count);
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("wheel", (event) => this.#scroll(event), { passive: true });
  }

  /** @param {{step: number, steps: number, isPlaying: boolean, isFirst: boolean, isLast: boolean}} state */
  draw({ step, steps, isPlaying, isFirst, isLast }) {
    /** @type {(keyof typeof ICONS)[]} */
    const names = ["deal-back", "move-back", isPlaying ? "pause" : "play", "move-on", "deal-on"];
    this.#buttons.forEach((control, place) => {
      control.title = control.ariaLabel = t(`replay.${names[place]}`);
      // A disabled button would drop the keyboard's focus.
      control.ariaDisabled = String(place < 2 ? isFirst : isLast);
      control.querySelector("path")?.setAttribute("d", ICONS[names[place]]);
    });
    this.element.ariaLabel = t("replay.title");
    this.#slider.ariaLabel = t("replay.step");
    this.#slider.max = String(steps);
    this.#slider.value = String(step + 1);
    this.#count.textContent = `${step + 1} / ${steps}`;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    const on = this.#on;
    const sideways = event.shiftKey ? on.turn : on.move;
    const isOnControl = event.target instanceof Element && event.target.closest("button, a");
    const command = {
      ArrowLeft: () => sideways(-1),
      ArrowRight: () => sideways(1),
      ArrowUp: () => on.deal(-1),
      ArrowDown: () => on.deal(1),
      Home: () => on.seek(0),
      End: () => on.seek(Number(this.#slider.max) - 1),
      " ": isOnControl ? undefined : on.play,
    }[event.key];
    if (!command) return;
    event.preventDefault();
    command();
  }

  /** @param {WheelEvent} event */
  #scroll({ deltaY, ctrlKey, target }) {
    const sheet = target instanceof Element && target.closest(".sheet-body");
    if (target instanceof Element && target.closest(".review")) return;
    if (ctrlKey || document.querySelector("dialog[open]") || (sheet && sheet.scrollHeight > sheet.clientHeight)) return;
    this.#scrolled += deltaY;
    if (Math.abs(this.#scrolled) < NOTCH) return;
    this.#on.move(this.#scrolled > 0 ? 1 : -1);
    this.#scrolled = 0;
  }
}
