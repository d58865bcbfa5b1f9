/** The screen of a lesson, a position or a drill: the real table, and beside it a panel that asks and explains. */

import { backLink } from "../lib/controls.js";
import { complain } from "../lib/dialogs.js";
import { fill, h, refill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { languagePicker, setTitle } from "../lib/page.js";
import { preloadFaces } from "../lib/tiles.js";
import { Answering } from "../table/answering.js";
import { Board } from "../table/board.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {import("../table/types.js").Snapshot} Snapshot */
/** @typedef {import("../table/types.js").Choice} Choice */

/**
 * @typedef {object} Scene
 * @property {Snapshot} snapshot
 * @property {Choice[]} [choices] the moves on offer; without this the hand is plain tiles, which take less room
 * @property {import("../table/marks.js").Mark[]} [marks]
 * @property {boolean} [isAnswered] so that the moves are only shown, with their marks
 * @property {number} [pace] at which to show what has just happened
 * @property {Child} [sheet] laid over the table
 */

export class Study {
  #board = new Board();
  #answering;
  #sheet = h("div", { class: "sheet-body", tabindex: 0 });
  #veil = h("div", { class: "veil", hidden: true }, h("section", { class: "sheet" }, this.#sheet));
  #head = h("div", { class: "study-head" });
  #body = h("div", { class: "study-body stack", tabindex: 0, "aria-live": "polite" });
  #foot = h("div", { class: "study-foot" });
  #panel = h("section", { class: "study-panel" }, this.#head, this.#body, this.#foot);
  element = h("div", { class: "study at-table" }, this.#panel, this.#board.element);

  /** @type {Scene | undefined} */
  #scene;

  /** @param {(action: string) => void} answer takes a move made at the table */
  constructor(answer) {
    this.#answering = new Answering(this.#board, {
      play: ({ action }) => this.#scene?.isAnswered || answer(action),
      change: () => this.#redraw(),
    });
    preloadFaces();
    const { question, waits, choices } = this.#answering;
    const asking = h("div", { class: "asking" }, question.asked, choices);
    this.#board.layout.append(h("div", { class: "tray" }, h("div", { class: "advice" }, waits), asking), this.#veil);
    // These have their own use for the keys that the table listens to.
    this.#panel.addEventListener("keydown", (event) => {
      if (event.target instanceof Element && event.target.matches("select, input")) event.stopPropagation();
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#answering.forgetQuestion();
    this.#board.light();
    this.element.style.setProperty("--pace", String(scene.pace ?? 0));
    this.element.classList.toggle("answered", Boolean(scene.isAnswered));
    this.#veil.hidden = !scene.sheet;
    fill(this.#sheet, scene.sheet);
    this.#body.scrollTop = 0;
    this.#redraw(scene.pace);
  }

  /** @param {{title: string, back: string, note?: Child, body: Child, foot?: Child}} panel `back` is an address */
  tell({ title, back, note, body, foot }) {
    setTitle(title);
    refill(
      this.#head,
      backLink(back, t("back.learn")),
      h("h1", null, title),
      note && h("span", { class: "muted" }, note),
      languagePicker(),
    );
    refill(this.#body, body);
    refill(this.#foot, foot);
  }

  /**
   * Asks the server, one thing at a time, and then draws. A failure is shown, and leaves all as it was.
   * @param {() => Promise<unknown>} request
   * @param {() => void} draw
   */
  async attempt(request, draw) {
    if (this.element.ariaBusy) return;
    this.element.ariaBusy = "true";
    await request().catch(complain);
    draw();
    this.focus();
    this.element.ariaBusy = null;
  }

  /** Puts the keyboard on the likeliest answer: in the panel if it has one, or else at the table. */
  focus() {
    const button = this.#panel.querySelector("[data-first]");
    if (button instanceof HTMLElement) button.focus({ preventScroll: true });
    else this.#answering.focus();
  }

  #redraw(pace = 0) {
    if (!this.#scene) return;
    const { snapshot, choices, marks = [] } = this.#scene;
    const kind = /** @type {"claim" | "turn"} */ (snapshot.offer ? "claim" : "turn");
    const prompt = choices?.length ? { id: 0, kind, choices, clock: null, priority: null } : null;
    const asked = { snapshot, prompt, marks, hasButtons: choices !== undefined };
    this.#answering.draw(asked, { names: seatNames(snapshot), pace });
  }
}

/**
 * Each player is named for where they sit.
 * @param {Snapshot} snapshot
 */
export function seatNames({ seat, seats }) {
  const sides = seats.length === 3 ? ["right", "left"] : ["right", "across", "left"];
  const names = [t("you"), ...sides.map((side) => t(`study.${side}`))];
  return seats.map((_, other) => names[(other - (seat ?? 0) + seats.length) % seats.length]);
}
