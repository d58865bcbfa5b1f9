/** Playing by keyboard, and the mouse's shortcuts. Each presses a button that the page already shows. */

import { shield } from "../lib/shield.js";
import { typesOfKey } from "./actions.js";

const WIN = ".choice:is(.ron, .tsumo)";
const PASS = '[data-action="pass"]';

export class Shortcuts {
  #root;
  #hand;
  #explain;
  #usesKeys = false;
  #beganOnFelt = false;

  /**
   * @param {HTMLElement} root
   * @param {import("./hand.js").OwnHand} hand
   * @param {(types: string[]) => void} explain says why these moves have no button
   */
  constructor(root, hand, explain) {
    this.#explain = explain;
    this.#root = root;
    this.#hand = hand;
    document.addEventListener("keydown", (event) => this.#key(event));
    document.addEventListener("pointerdown", () => (this.#usesKeys = false));
    // A slip of the mouse must never give up a win. A long press is no right click.
    root.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (event.button === 2) this.#shortcut(PASS, event);
    });
    root.addEventListener("mousedown", ({ target, detail }) => {
      const isOnFelt = target instanceof Element && target.matches(".arena, .arena *") && !target.closest("button");
      if (detail === 1) this.#beganOnFelt = isOnFelt;
    });
    root.addEventListener("dblclick", (event) => {
      if (this.#beganOnFelt) this.#shortcut(`${PASS}, .drawn[data-action^="discard"]`, event);
    });
  }

  /** So that a double click answers only the question on which it began, however slow it is. */
  forgetClick() {
    this.#beganOnFelt = false;
  }

  /**
   * @param {string} selector
   * @param {MouseEvent} event
   */
  #shortcut(selector, event) {
    const target = this.#find(selector);
    if (!target || this.#find(WIN)) return;
    shield(event);
    target.click();
  }

  /** Puts the focus on the likeliest answer, for someone who plays by keyboard and is not busy elsewhere. */
  focus() {
    if (this.#usesKeys && !document.activeElement?.closest("dialog, .tools")) this.#likeliest()?.focus();
  }

  #likeliest() {
    return this.#find(WIN) ?? this.#find(`${PASS}, .sheet .primary`) ?? this.#all(".slot[data-action]").at(-1);
  }

  /** @param {string} selector */
  #all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.#root.querySelectorAll(selector)]);
  }

  /** @param {string} selector */
  #find(selector) {
    return this.#all(selector).at(0);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, repeat } = event;
    const isElsewhere = !this.#root.isConnected || document.querySelector("dialog[open]");
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    this.#usesKeys = true;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (key === "ArrowLeft" || key === "ArrowRight") this.#hand.move(key === "ArrowLeft" ? -1 : 1);
    else if (key === "Enter" || key === " ") {
      // A key that is held down must not answer one question after another.
      if (!repeat && focused.matches("button, a, summary")) return;
      if (!repeat) this.#likeliest()?.focus();
    } else {
      const buttons = this.#all(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
      if (repeat) return;
      if (buttons.length === 0) return this.#explain(typesOfKey(key));
      if (buttons.length === 1) buttons[0].click();
      else buttons[(buttons.indexOf(focused) + 1) % buttons.length].focus();
    }
    event.preventDefault();
  }
}
