/** The answers given to a review's quiz, each with the judge's verdict on it, and the score. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { complain } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @typedef {import("./types.js").ShownDecision} Decision */

export class Quiz {
  /** @type {Map<Decision, Decision | null>} null while it is being graded */
  #verdicts = new Map();
  #change;

  /** @param {() => void} change */
  constructor(change) {
    this.#change = change;
  }

  /** @param {Decision} decision */
  verdict(decision) {
    return this.#verdicts.get(decision) ?? undefined;
  }

  /**
   * @param {import("./seat-review.js").SeatReview} review
   * @param {Decision} decision
   * @param {string} answer
   */
  async answer(review, decision, answer) {
    if (this.#verdicts.has(decision) || !decision.preferences.some(({ action }) => action === answer)) return;
    this.#verdicts.set(decision, null);
    try {
      this.#verdicts.set(decision, await api(review.pathOf(decision, "review", { answer })));
    } catch (error) {
      this.#verdicts.delete(decision);
      complain(error);
    }
    this.#change();
  }

  /**
   * An answer is right unless the judge is sure that it is worse than the best.
   * @param {Decision[]} decisions
   */
  score(decisions) {
    const verdicts = decisions.flatMap((one) => this.verdict(one) ?? []);
    return { right: verdicts.filter((one) => !isFlagged(one)).length, count: verdicts.length };
  }

  /** @param {Decision[]} decisions */
  scoreEl(decisions) {
    const score = this.score(decisions);
    const retake = () => {
      this.#verdicts.clear();
      this.#change();
    };
    const again = button(t("review.retake"), retake, { class: "quiet", "data-key": "retake" });
    return score.count > 0 && h("div", { class: "quiz-score" }, h("b", null, t("review.score", score)), again);
  }
}

/** @param {Decision} decision */
export function isFlagged({ grade }) {
  return grade === "slip" || grade === "mistake";
}
