/** The hand calculator, for its own page or a dialog. It fires `change` with each question, and again with its answer. */

import { api } from "../../lib/api.js";
import { button, field } from "../../lib/controls.js";
import { h, refill } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { formatTiles, kindOf, parseTiles } from "../../lib/tiles.js";
import { answerParts, verdictParts } from "./answer.js";
import { circumstanceParts } from "./circumstances.js";
import { keypadParts, rackParts } from "./keypad.js";
import { BLANK } from "./question.js";

/** @typedef {import("./types.js").Question} Question */

const CHI_TAPS = 3;
/** @type {Record<string, number>} */
const COPIES = { pon: 3, daiminkan: 4, ankan: 4 };

export class Calculator extends EventTarget {
  /** Where a tapped tile goes: hand, dora, ura, or a type of meld. */
  target = "hand";
  /** @type {string[]} The tiles so far of a chi. */
  pending = [];
  /** @type {import("./types.js").Kit | null} */
  kit = null;
  /** @type {import("./types.js").Answer | null} */
  answer = null;
  /** @type {import("./types.js").Score | null} Of the question as it stands, and so null while that is being asked. */
  score = null;
  /** @type {import("../../lib/messages.js").RulesChoice | null} */
  #rules = null;
  #asked = 0;
  #typing = h("input", {
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    placeholder: "123m456p789s11z",
    oninput: () => this.#ask({ hand: this.#typing.value }, parseTiles(this.#typing.value)),
  });
  #parts = {
    rack: h("div", { class: "counted-hand", "data-repeats": true }),
    verdict: h("div", { class: "verdict", role: "status" }),
    keypad: h("div", { class: "keypad", "data-repeats": true }),
    typing: h("div", { class: "inline-form" }),
    circumstances: h("div", { class: "circumstances" }),
    answer: h("div", { class: "answer" }),
  };
  element = h("div", { class: "calculator" }, h("div", null, Object.values(this.#parts)));

  /** @param {Question} question */
  constructor(question) {
    super();
    this.question = question;
    /** The concealed tiles, in the order given. */
    this.tiles = parseTiles(question.hand);
    this.#typing.value = question.hand;
  }

  /**
   * Also draws it anew, in the page's language.
   * @param {import("../../lib/messages.js").RulesChoice} rules
   */
  async useRules(rules) {
    this.#rules = rules;
    const clear = () => {
      const { seat, round, counters } = this.question;
      this.aim("hand");
      this.set({ ...BLANK, seat, round, counters }, []);
    };
    refill(this.#parts.typing, field(t("calc.type"), this.#typing), button(t("calc.clear"), clear));
    this.kit = await api("/api/calculator/table", { body: rules }).catch(() => null); // the question will say why
    await this.#ask({}, this.tiles);
  }

  /**
   * @param {Partial<Question>} changes
   * @param {string[]} [tiles] in place of the concealed ones
   */
  set(changes, tiles) {
    if (tiles) this.#typing.value = formatTiles(tiles);
    this.#ask({ ...changes, hand: this.#typing.value }, tiles ?? this.tiles);
  }

  /** @param {string} target */
  aim(target) {
    [this.target, this.pending] = [target, []];
    this.#draw();
  }

  /** @param {string} tile */
  add(tile) {
    const { target, question } = this;
    if (target === "hand") return this.set({}, [...this.tiles, tile]);
    if (target === "dora" || target === "ura") {
      return this.set({ [target]: formatTiles([...parseTiles(question[target]), tile]) });
    }
    this.pending.push(tile, ...Array((COPIES[target] ?? 1) - 1).fill(kindOf(tile)));
    if (this.pending.length < CHI_TAPS) return this.#draw();
    const tiles = formatTiles(this.pending.toSorted((a, b) => kindOf(a).localeCompare(kindOf(b))));
    [this.target, this.pending] = ["hand", []];
    this.set({ melds: [...question.melds, /** @type {Question["melds"][0]} */ ([target, tiles])] });
  }

  /** Takes back the tile that was last added where tiles now go. */
  erase() {
    const { target, question } = this;
    if (target === "hand") this.set({}, this.tiles.slice(0, -1));
    else if (target === "dora" || target === "ura") {
      this.set({ [target]: formatTiles(parseTiles(question[target]).slice(0, -1)) });
    } else this.aim(target);
  }

  /**
   * @param {Partial<Question>} changes
   * @param {string[]} tiles
   */
  async #ask(changes, tiles) {
    const asked = ++this.#asked;
    [this.question, this.tiles, this.score] = [{ ...this.question, ...changes }, tiles, null];
    this.#draw();
    const body = { question: this.question, rules: this.#rules };
    const answer = await api("/api/calculator", { body }).catch((error) => ({
      tiles,
      fault: { reason: "", message: error.message, details: {} },
    }));
    if (asked !== this.#asked) return;
    [this.answer, this.score] = [answer, answer.score];
    if (answer.fault?.reason !== "notation") this.tiles = answer.tiles; // half-typed text keeps what could be read
    this.#draw();
  }

  #draw() {
    const { kit, answer } = this;
    refill(this.#parts.rack, rackParts(this));
    refill(this.#parts.keypad, kit && keypadParts(this, kit));
    refill(this.#parts.circumstances, kit && circumstanceParts(this, kit));
    refill(this.#parts.verdict, answer && verdictParts(answer));
    refill(this.#parts.answer, answer && answerParts(this, answer));
    this.dispatchEvent(new Event("change"));
  }
}
