/** The review beside the replay viewer: the decision at the present step, and the ways to the others. */

import { button, icon } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { redraw } from "../lib/part.js";
import { markHand } from "./bars.js";
import { failureEl, JudgePicker } from "./judges.js";
import { fromServer } from "./markup.js";
import { Overview } from "./overview.js";
import { Playout } from "./playout.js";
import { isFlagged, Quiz } from "./quiz.js";
import { SeatReview } from "./seat-review.js";
import { openTakeOver } from "./take-over.js";

/** @typedef {import("../history/position.js").Position} Position */
/** @typedef {import("./types.js").ShownDecision} Decision */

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
  #quiz = new Quiz(() => this.#redraw());
  /** @type {JudgePicker[]} by seat, since a file's verdicts are on one seat */
  #pickers;
  /** @type {Map<string, SeatReview>} */
  #reviews = new Map();
  /** @type {Map<string, Playout>} by address */
  #playouts = new Map();
  /** The key of the review on show. */
  #key = "";
  /** @type {string | undefined} why the judges on offer are not known */
  #failure;
  /** @type {Position | undefined} */
  #at;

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
    this.#overview = new Overview(outline, go);
    this.#pickers = outline.names.map(
      (_, seat) => new JudgePicker(`/api/history/${id}/judges?seat=${seat}`, () => this.#at && this.draw(this.#at)),
    );
    addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
      if (altKey || ctrlKey || metaKey || this.element.hidden || document.querySelector("dialog[open]")) return;
      const pressed = this.element.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
      if (pressed instanceof HTMLElement) pressed.click();
    });
    board.addEventListener("click", ({ target }) => {
      const tile = /** @type {Element} */ (target).closest(".rack .hand .tile")?.getAttribute("data-tile");
      if (tile) this.#answer(`discard ${tile}`);
    });
    this.#body.addEventListener("click", ({ target }) => {
      const action = /** @type {Element} */ (target).closest(".answers button")?.getAttribute("data-action");
      if (action) this.#answer(action);
    });
  }

  /** Shows the panel, with the game at a glance. */
  open() {
    this.#go({ review: "on" });
    this.#overview.open();
  }

  /** @param {Position} at */
  async draw(at) {
    if (at.seat !== this.#at?.seat) this.#key = "";
    this.#at = at;
    this.#redraw();
    if (!at.review) return;
    try {
      const query = { ...(await this.#pickers[at.seat].query()), seat: String(at.seat) };
      if (at !== this.#at) return;
      this.#key = JSON.stringify(query);
      this.#failure = undefined;
      if (!this.#review) this.#reviews.set(this.#key, new SeatReview(this.#id, this.#outline.deals.length, query));
    } catch (error) {
      this.#failure = /** @type {Error} */ (error).message;
    }
    this.#redraw();
  }

  get #review() {
    return this.#reviews.get(this.#key);
  }

  get #decision() {
    const at = this.#at;
    return at?.review ? this.#review?.decisions.find((one) => order(one, at) === 0) : undefined;
  }

  #redraw() {
    const [at, review, decision] = [this.#at, this.#review, this.#decision];
    if (!at) return;
    this.element.hidden = !at.review;
    this.element.ariaLabel = t("review.title");
    const isQuiz = at.review === "quiz";
    const verdict = decision && (isQuiz ? this.#quiz.verdict(decision) : decision);
    markHand(this.#board, verdict);
    if (!at.review) return;
    review?.load(() => this.#redraw());
    const failure = this.#failure ?? review?.failure;
    const picker = this.#pickers[at.seat];
    this.#overview.draw(at, [this.#key, review?.deals.length, Boolean(review?.overview), failure], () => [
      review?.overview ? fromServer(review.overview) : this.#progress(failure),
      h("div", { class: "coach-foot" }, picker.button()),
    ]);
    this.#drawBar(isQuiz);
    const deal = review?.deals[at.deal];
    const isBefore = deal && at.step + 1 < deal.since;
    const score = isQuiz && this.#quiz.score(review?.decisions ?? []);
    const state = deal ? [isBefore, decision?.deal, decision?.step, Boolean(verdict)] : [review?.deals.length, failure];
    redraw(this.#body, [this.#key, state, score], () => {
      this.#body.scrollTop = 0;
      const idle = () => h("p", { class: "muted" }, t(isBefore ? "review.before" : "review.nothing"));
      return [
        isQuiz && this.#quiz.scoreEl(review?.decisions ?? []),
        decision ? this.#verdict(decision, verdict) : deal ? idle() : this.#progress(failure),
        h("div", { class: "coach-foot" }, picker.button()),
        this.#foot(),
      ];
    });
  }

  /**
   * @param {Decision} decision
   * @param {Decision} [verdict] on the recorded move, or on the quiz's answer once there is one
   */
  #verdict(decision, verdict) {
    const review = this.#review;
    if (!verdict || !review) return fromServer(decision.question);
    const moves = { first: verdict.preferences[0].action, second: verdict.rival ?? "" };
    const path = review.pathOf(decision, "playout", moves);
    if (!this.#playouts.has(path)) this.#playouts.set(path, new Playout(path));
    const playout = this.#playouts.get(path)?.element;
    const parts = fromServer(verdict.html + verdict.legend);
    return parts.map((part) => [part, part instanceof Element && part.matches(".ranked") && playout]);
  }

  /** @param {string} [failure] */
  #progress(failure) {
    const [at, review] = [this.#at, this.#review];
    const retry = () => {
      if (review) review.failure = undefined;
      if (at) this.draw(at);
    };
    if (failure) return failureEl(failure, retry);
    const [done, count] = [review?.deals.length ?? 0, this.#outline.deals.length];
    const text = done
      ? t("review.progress", { done: Math.min(done + 1, count), count })
      : this.#pickers[at?.seat ?? 0].waiting;
    return h("p", { class: "muted", role: "status" }, text);
  }

  /**
   * @param {1 | -1} way
   * @param {(decision: Decision) => boolean} [isWanted]
   */
  #nearest(way, isWanted = () => true) {
    const at = this.#at;
    return this.#review?.decisions
      .filter((one) => at && order(one, at) * way > 0 && isWanted(one))
      .at(way > 0 ? 0 : -1);
  }

  /** @param {Decision} [decision] */
  #goTo(decision) {
    if (decision) this.#go({ deal: decision.deal - 1, step: decision.step - 1 });
  }

  /** @param {string} action */
  async #answer(action) {
    const [review, decision] = [this.#review, this.#decision];
    if (this.#at?.review !== "quiz" || !review || !decision) return;
    await this.#quiz.answer(review, decision, action);
    this.#body.focus();
  }

  /** @param {boolean} isQuiz */
  #drawBar(isQuiz) {
    const ends = [this.#nearest(-1, isFlagged), this.#nearest(1, isFlagged)].map((one) => !one);
    /** @type {(name: keyof typeof ICONS, key: string, way: 1 | -1) => HTMLElement} */
    const jump = (name, key, way) =>
      button(icon(ICONS[name]), () => this.#goTo(this.#nearest(way, isFlagged)), {
        title: t(`review.${name}`),
        "aria-label": t(`review.${name}`),
        "aria-keyshortcuts": key,
        "aria-disabled": ends[way > 0 ? 1 : 0],
        "data-key": name,
        "data-repeats": true,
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

  #foot() {
    const takeOver = () => this.#at && openTakeOver(this.#id, this.#outline, this.#at);
    const asPosition = () => {
      const { deal, step, seat } = this.#at ?? {};
      location.assign(`/position?game=${this.#id}&deal=${deal}&step=${step}&seat=${seat}`);
    };
    return h(
      "div",
      { class: "review-foot" },
      button(t("review.decision-on"), () => this.#goTo(this.#nearest(1)), {
        "data-key": "next",
        "data-repeats": true,
        "aria-keyshortcuts": "D",
      }),
      button(t("review.take-over"), takeOver, { "data-key": "take-over" }),
      button(t("review.position"), asPosition, { "data-key": "position" }),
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
