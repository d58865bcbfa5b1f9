/** The player's own tiles, as buttons. A mouse discards at once; a finger chooses first, and then confirms. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { redrawEach } from "../lib/part.js";
import { shield } from "../lib/shield.js";
import { formatTiles, kindOf, tileEl } from "../lib/tiles.js";
import { showMarks } from "./marks.js";
import { drag, Order } from "./order.js";
import { heldTiles } from "./seat.js";
import { isOn } from "./switches.js";
import { waitsText } from "./waits.js";

/** @typedef {import("./types.js").Choice} Choice */
/** @typedef {{tile: string, choice?: Choice, barred?: string, marks: import("./marks.js").Marked[]}} Slot */

export class OwnHand {
  order = new Order();
  /** @type {Slot[]} */
  #slots = [];
  /** @type {HTMLElement[]} */
  #buttons = [];
  /** @type {number | undefined} */
  #pointed;
  #isTouch = false;
  #isTapped = false;
  #on;

  /** @param {{play: (choice: Choice) => void, point: () => void, change: () => void}} on `change` asks for a new drawing */
  constructor(on) {
    this.#on = on;
  }

  /** The tile under the mouse, in focus, or tapped once. */
  get pointed() {
    return this.#pointed === undefined ? undefined : this.#slots[this.#pointed];
  }

  /** Whether a second tap is awaited. */
  get isTapped() {
    return this.#isTapped;
  }

  /** So that no tap made before a turn counts as the first of two. */
  forgetTap() {
    if (this.#isTapped) this.#pointed = undefined;
    this.#isTapped = false;
  }

  /**
   * @param {HTMLElement} element
   * @param {import("./types.js").Snapshot} snapshot
   * @param {Choice[] | null} discards on the player's turn, those to offer
   * @param {import("./marks.js").Marked[]} marked
   */
  draw(element, { seat, seats, dora, hints }, discards, marked) {
    const { hand, drawn, riichi } = seats[seat ?? 0];
    const isSorted = isOn("sorting");
    if (isSorted) this.order.reset();
    element.classList.toggle("unsorted", !isSorted);
    const tiles = heldTiles(this.order.arrange(hand), drawn, dora);
    this.#slots = tiles.map(({ tile, isDrawn }, place) => {
      const isLastCopy = place === tiles.findLastIndex((other) => other.tile === tile);
      const marks = marked.filter(
        ({ choice }) => isLastCopy && choice.tile === tile && ["discard", "riichi"].includes(choice.type),
      );
      const plain = discards?.find((one) => one.tile === tile && one.drawn === isDrawn);
      // The tile that is outlined for riichi must not go as a plain discard.
      const choice = plain && (marks.find((one) => one.isAdvised && one.choice.type === "riichi")?.choice ?? plain);
      const barred = discards && !choice ? (hints?.barred[tile] ?? (riichi ? "riichi" : "not-ready")) : undefined;
      return { tile, choice, barred, marks };
    });
    element.ariaHidden = null;
    element.dataset.hand = formatTiles(drawn ? [...hand, drawn] : hand);
    // A spectator's plain tiles must not pass for these buttons.
    const buttons = tiles.map((tile) => ({ ...tile, isButton: true }));
    if (redrawEach(element, buttons, (tile, place) => this.#button(tile, place))) {
      this.#buttons = [...element.querySelectorAll("button")];
      this.forgetTap();
      if (!this.#buttons[this.#pointed ?? -1]?.matches(":hover, :focus")) this.#pointed = undefined;
    }
    this.#slots.forEach(({ choice, barred, marks }, place) => {
      const button = this.#buttons[place];
      const waits = choice?.waits ?? [];
      if (choice) button.dataset.action = choice.action;
      else delete button.dataset.action;
      button.ariaDisabled = String(!choice);
      button.tabIndex = place === tiles.length - 1 ? 0 : -1;
      button.ariaDescription = barred ? t(`barred.${barred}`) : waitsText(waits);
      button.classList.toggle("barred", Boolean(barred));
      button.classList.toggle("readies", waits.length > 0 && !riichi);
      showMarks(button, marks);
      if (choice?.type === "riichi" && button.matches(".advised")) button.dataset.tag = t("action.riichi");
      else delete button.dataset.tag;
    });
    this.#raise();
  }

  /**
   * Moves the keyboard's focus along the hand, round its ends. From outside, it enters at an end.
   * @param {1 | -1} step
   */
  move(step) {
    const count = this.#buttons.length;
    const from = this.#buttons.findIndex((button) => button.matches(":focus"));
    this.#buttons[from < 0 ? (step > 0 ? 0 : count - 1) : (from + step + count) % count]?.focus();
  }

  /**
   * @param {ReturnType<typeof heldTiles>[number]} held
   * @param {number} place
   */
  #button({ tile, isDora, isDrawn }, place) {
    /** @type {(at: number | undefined) => (event: PointerEvent) => void} */
    const hover = (at) => (event) => event.pointerType === "mouse" && this.#point(at);
    const button = h(
      "button",
      {
        type: "button",
        class: ["slot", isDrawn && "drawn"],
        "data-kind": kindOf(tile),
        "data-repeats": true,
        // A click leaves no focus behind, where a later Enter would discard whatever had come to lie there.
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
        onpointerdown: (/** @type {PointerEvent} */ event) => {
          this.#isTouch = event.pointerType !== "mouse";
          if (!isDrawn && !isOn("sorting")) drag(button, event, (onto) => this.#drop(place, onto));
        },
        onpointerenter: hover(place),
        onpointerleave: hover(undefined),
        onfocus: () => button.matches(":focus-visible") && this.#point(place),
        onblur: () => this.#pointed === place && !this.#isTapped && this.#point(undefined),
        onclick: (/** @type {MouseEvent} */ event) => {
          if (!button.matches(".dragged")) this.#press(place, event);
        },
      },
      tileEl(tile, { dora: isDora }),
    );
    return button;
  }

  /**
   * @param {number} place
   * @param {MouseEvent} click
   */
  #press(place, click) {
    const isTap = this.#isTouch && click.detail > 0;
    const { choice } = this.#slots[place];
    this.order.discard(place);
    if (choice && (!isTap || (this.#isTapped && this.#pointed === place))) {
      shield(click);
      this.#on.play(choice);
    } else this.#point(place, isTap);
  }

  /**
   * @param {number} from
   * @param {Element} [onto]
   */
  #drop(from, onto) {
    const to = this.#buttons.indexOf(/** @type {HTMLElement} */ (onto));
    if (to >= 0) this.order.move(from, to);
    this.#on.change();
  }

  /** @param {number | undefined} place */
  #point(place, isTapped = false) {
    this.#pointed = place;
    this.#isTapped = isTapped;
    this.#raise();
    this.#on.point();
  }

  #raise() {
    this.#buttons.forEach((button, place) => {
      button.classList.toggle("pointed", place === this.#pointed);
    });
  }
}
