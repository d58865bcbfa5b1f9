/** The review beside the replay viewer: the decision at the present step, and the ways to the others. */

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, icon, toast } from "../lib/page.js";
import { redraw } from "../lib/part.js";
import { adviceParts, markDiscard, moveEl } from "./advice.js";
import { gradeEl, isSlip, Overview, whereText } from "./overview.js";
import { openTakeOver } from "./take-over.js";

/** @typedef {import("../history/position.js").Position} Position */
/** @typedef {import("./types.js").Decision} Decision */

const ICONS = { "mistake-back": "M12 5l-7 7 7 7M18 6v8M18 18v.1", "mistake-on": "M12 5l7 7-7 7M6 6v8M6 18v.1" };

export class ReviewPanel {
  #bar = h("div", { class: "review-bar" });
  #body = h("div", { class: "review-body", tabindex: 0, "aria-live": "polite" });
  element = h("section", { class: "coach review", hidden: true }, this.#bar, this.#body);

  #id;
  #outline;
  #board;
  #go;
  #overview;
  /** @type {Map<number, import("./types.js").DealReview[]>} by seat, as far as they have arrived */
  #reviews = new Map();
  /** @type {Map<Decision, string>} */
  #guesses = new Map();
  /** @type {Position | undefined} */
  #at;
  #isLoading = false;

  /**
   * @param {string} id
   * @param {import("../history/types.js").Outline} outline
   * @param {HTMLElement} board
   * @param {(change: Partial<Position>) => void} go
   */
  constructor(id, outline, board, go) {
    this.#id = id;
    this.#outline = outline;
    this.#board = board;
    this.#go = go;
    this.#overview = new Overview(
      outline,
      (decision) => this.#goTo(decision),
      (seat) => go({ seat }),
    );
    addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
      if (altKey || ctrlKey || metaKey || this.element.hidden || document.querySelector("dialog[open]")) return;
      const pressed = this.element.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
      if (pressed instanceof HTMLElement) pressed.click();
    });
    board.addEventListener("click", ({ target }) => {
      const tile = /** @type {Element} */ (target).closest(".rack .hand .tile")?.getAttribute("data-tile");
      if (tile) this.#guess(`discard ${tile}`);
    });
  }

  /** Shows the panel, with the game at a glance. */
  open() {
    this.#go({ review: "on" });
    this.#overview.open();
  }

  /** @param {Position} at */
  draw(at) {
    this.#at = at;
    this.element.hidden = !at.review;
    this.element.ariaLabel = t("review.title");
    const decision = at.review ? this.#decisions.find((one) => order(one, at) === 0) : undefined;
    const guess = decision && this.#guesses.get(decision);
    const isAsking = at.review === "quiz" && !guess;
    const shown = isAsking ? [] : (decision?.choices ?? []);
    const played = shown.find(({ action }) => action === decision?.played);
    markDiscard(this.#board, "advised", shown[0]);
    markDiscard(this.#board, "played", played === shown[0] ? undefined : played);
    if (!at.review) return;
    this.#load();
    const deals = this.#reviews.get(at.seat) ?? [];
    this.#overview.draw(deals, at.seat, at.review === "quiz");
    this.#drawBar(at);
    const isKnown = at.deal < deals.length;
    redraw(this.#body, [at.seat, decision?.deal, decision?.step, isAsking, isKnown, at.review], () => {
      this.#body.scrollTop = 0;
      if (!decision)
        return [h("p", { class: "muted" }, t(isKnown ? "review.nothing" : "coach.thinking")), this.#foot()];
      const where = h("span", { class: "where" }, whereText(this.#outline, decision));
      const badges = { played: decision.played, guess: at.review === "quiz" ? guess : undefined };
      return [
        h("h2", null, where, !isAsking && gradeEl(decision)),
        isAsking ? this.#question(decision) : adviceParts(decision, badges),
        this.#foot(),
      ];
    });
  }

  get #decisions() {
    return (this.#reviews.get(this.#at?.seat ?? -1) ?? []).flatMap(({ decisions }) => decisions);
  }

  /** A deal at a time, for whichever seat is watched by then. */
  async #load() {
    if (this.#isLoading || !this.#at) return;
    const { seat } = this.#at;
    const deals = this.#reviews.get(seat) ?? [];
    if (deals.length === this.#outline.deals.length) return;
    this.#isLoading = true;
    const path = `/api/history/${this.#id}/deals/${deals.length}/review?seat=${seat}`;
    const deal = await api(path).catch((error) => toast(error.message));
    this.#isLoading = false;
    if (!deal) return; // the next step asks again
    this.#reviews.set(seat, [...deals, deal]);
    this.draw(this.#at);
  }

  /**
   * @param {1 | -1} way
   * @param {(decision: Decision) => boolean} [isWanted]
   */
  #nearest(way, isWanted = () => true) {
    const at = this.#at;
    return this.#decisions.filter((one) => at && order(one, at) * way > 0 && isWanted(one)).at(way > 0 ? 0 : -1);
  }

  /** @param {Decision} [decision] */
  #goTo(decision) {
    if (decision) this.#go({ deal: decision.deal - 1, step: decision.step - 1 });
  }

  /** @param {string} action */
  #guess(action) {
    const at = this.#at;
    const decision = at?.review === "quiz" && this.#decisions.find((one) => order(one, at) === 0);
    if (!decision || this.#guesses.has(decision) || !decision.choices.some((one) => one.action === action)) return;
    this.#guesses.set(decision, action);
    this.draw(at);
    this.#body.focus();
  }

  /** @param {Position} at */
  #drawBar({ review }) {
    const isQuiz = review === "quiz";
    const ends = [this.#nearest(-1, isSlip), this.#nearest(1, isSlip)].map((one) => !one);
    /** @type {(name: keyof typeof ICONS, key: string, way: 1 | -1) => HTMLElement} */
    const jump = (name, key, way) =>
      button(icon(ICONS[name]), () => this.#goTo(this.#nearest(way, isSlip)), {
        title: t(`review.${name}`),
        "aria-label": t(`review.${name}`),
        "aria-keyshortcuts": key,
        "aria-disabled": ends[way > 0 ? 1 : 0],
        "data-key": name,
      });
    const toggleQuiz = () => this.#go(isQuiz ? { review: "on" } : { review: "quiz", hands: "own" });
    redraw(this.#bar, [isQuiz, ends], () => [
      jump("mistake-back", "P", -1),
      jump("mistake-on", "N", 1),
      button(t("review.overview"), () => this.#overview.open(), { "data-key": "overview" }),
      button(t("review.quiz"), toggleQuiz, { "data-key": "quiz", "aria-pressed": isQuiz, "aria-keyshortcuts": "Q" }),
      button("✕", () => this.#go({ review: "" }), { title: t("close"), "aria-label": t("close") }),
    ]);
  }

  /** @param {Decision} decision */
  #question({ choices }) {
    // In the order of the hand, which gives nothing away.
    /** @param {import("./types.js").Choice} choice */
    const place = ({ type, tiles }) => type + tiles.map((tile) => tile[1] + tile[0].replace("0", "5")).join("");
    const answers = choices
      .toSorted((a, b) => place(a).localeCompare(place(b)) || a.action.localeCompare(b.action))
      .map((one) => button(moveEl(one, false), () => this.#guess(one.action), { class: one.type }));
    return [h("p", null, t("review.question")), h("div", { class: "answers" }, answers)];
  }

  #foot() {
    const takeOver = () => this.#at && openTakeOver(this.#id, this.#outline, this.#at);
    return h(
      "div",
      { class: "review-foot" },
      button(t("review.decision-on"), () => this.#goTo(this.#nearest(1)), {
        "data-key": "next",
        "aria-keyshortcuts": "D",
      }),
      button(t("review.take-over"), takeOver, { "data-key": "take-over" }),
    );
  }
}

/**
 * Negative for a decision before the position, and 0 for the one at it.
 * @param {Decision} decision
 * @param {Position} at
 */
function order({ deal, step }, at) {
  return deal - 1 - at.deal || step - 1 - at.step;
}
