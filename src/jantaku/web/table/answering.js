/** How a player answers on a board: by their own tiles, the buttons or the keys, with the question and the waits. */

import { h } from "../lib/dom.js";
import { redraw } from "../lib/part.js";
import { kindOf } from "../lib/tiles.js";
import { actionButtons } from "./actions.js";
import { OwnHand } from "./hand.js";
import { markButtons, marked } from "./marks.js";
import { Question, winOn } from "./question.js";
import { Shortcuts } from "./shortcuts.js";
import { waitsEl } from "./waits.js";

/**
 * @typedef {object} Asked
 * @property {import("./types.js").Snapshot} snapshot
 * @property {import("../lib/messages.js").Prompt | null} prompt what may be answered now
 * @property {import("./marks.js").Mark[]} marks advice on its choices
 * @property {boolean} hasButtons whether the bottom hand is made of buttons, or of plain tiles
 */

export class Answering {
  question = new Question();
  waits = h("div", { class: "waits-place" });
  choices = h("div", { class: "choices" });

  #board;
  #on;
  #hand;
  #shortcuts;
  /** @type {Asked | undefined} */
  #asked;
  #isDeclaring = false;

  /**
   * @param {import("./board.js").Board} board
   * @param {{play: (choice: import("./types.js").Choice) => void, change: () => void}} on `change` asks for a new drawing
   */
  constructor(board, on) {
    this.#board = board;
    this.#on = on;
    this.#hand = new OwnHand({ ...on, point: () => this.#point() });
    this.#shortcuts = new Shortcuts(board.element, this.#hand, (types) => {
      this.question.insist(types, this.#asked?.prompt ?? null);
      this.#advise();
    });
  }

  /** Nothing that was begun on one question may answer the next. */
  forgetQuestion() {
    this.#isDeclaring = false;
    this.#hand.forgetTap();
    this.#shortcuts.forgetClick();
  }

  forgetOrder() {
    this.#hand.order.reset();
  }

  /** Puts the keyboard on the likeliest answer. */
  focus() {
    this.#shortcuts.focus();
  }

  /**
   * Draws the board too.
   * @param {Asked} asked
   * @param {import("./board.js").Framing} framing
   */
  draw(asked, framing) {
    this.#asked = asked;
    const { snapshot, prompt, hasButtons } = asked;
    const choices = prompt?.choices ?? [];
    const marks = marked(choices, asked.marks);
    const isDeclaring = this.#isDeclaring && prompt !== null;
    const thrown = isDeclaring ? "riichi" : "discard";
    const discards = prompt?.kind === "turn" ? choices.filter(({ type }) => type === thrown) : null;
    /** @param {HTMLElement} element */
    const drawHand = (element) => this.#hand.draw(element, snapshot, discards, marks);
    this.#board.draw(snapshot, hasButtons ? { ...framing, drawHand } : framing);
    redraw(this.choices, [choices, isDeclaring], () =>
      actionButtons(choices, isDeclaring, { play: this.#on.play, declare: (is) => this.#declare(is) }),
    );
    markButtons(this.choices, marks);
    this.#advise();
  }

  /** @param {boolean} isDeclaring */
  #declare(isDeclaring) {
    this.#isDeclaring = isDeclaring;
    this.#hand.forgetTap();
    this.#on.change();
    this.focus();
  }

  #point() {
    const { pointed } = this.#hand;
    this.#board.light(pointed && kindOf(pointed.tile));
    this.#advise();
  }

  #advise() {
    if (!this.#asked) return;
    const { snapshot, prompt } = this.#asked;
    const preview = this.#hand.pointed?.choice?.waits;
    const waits = snapshot.result || (winOn(prompt) && !preview) ? [] : (preview ?? snapshot.hints?.waits ?? []);
    redraw(this.waits, [waits, Boolean(preview)], () => waits.length > 0 && waitsEl(waits, Boolean(preview)));
    this.question.draw(snapshot, prompt, this.#hand, this.#isDeclaring);
  }
}
