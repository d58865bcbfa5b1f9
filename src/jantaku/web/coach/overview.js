/** A review at a glance: its figures, the expected result through the game, and the biggest mistakes. */

import { h } from "../lib/dom.js";
import { lineGraph } from "../lib/graph.js";
import { points, signed, t } from "../lib/i18n.js";
import { playerNames } from "../lib/names.js";
import { button, openDialog } from "../lib/page.js";
import { redraw } from "../lib/part.js";
import { dealName } from "../table/pieces.js";
import { moveEl, reasonEl } from "./advice.js";

/** @typedef {import("../history/types.js").Outline} Outline */
/** @typedef {import("./types.js").Decision} Decision */
/** @typedef {import("./types.js").DealReview} DealReview */

const BIGGEST = 8;

export class Overview {
  #seats = h("div", { class: "whose", role: "group" });
  #body = h("div", { class: "coach overview" });
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  #outline;
  #go;
  #watch;

  /**
   * @param {Outline} outline
   * @param {(decision: Decision) => void} go
   * @param {(seat: number) => void} watch
   */
  constructor(outline, go, watch) {
    this.#outline = outline;
    this.#watch = watch;
    /** @param {Decision} decision */
    this.#go = (decision) => {
      this.#dialog?.close();
      go(decision);
    };
  }

  open() {
    this.#dialog = openDialog(t("review.title"), h("div", null, this.#seats, this.#body));
    this.#dialog.classList.add("wide");
  }

  /**
   * @param {DealReview[]} deals those that have arrived
   * @param {number} seat
   * @param {boolean} isQuiz
   */
  draw(deals, seat, isQuiz) {
    const count = this.#outline.deals.length;
    this.#seats.ariaLabel = t("replay.seat");
    redraw(this.#seats, seat, () =>
      playerNames(this.#outline).map((name, one) =>
        button(name, () => this.#watch(one), { "data-key": `seat-${one}`, "aria-pressed": one === seat }),
      ),
    );
    redraw(this.#body, [deals.length, seat, isQuiz], () => {
      if (deals.length < count)
        return h("p", { role: "status" }, t("review.progress", { done: deals.length + 1, count }));
      const decisions = deals.flatMap((deal) => deal.decisions);
      const biggest = decisions.filter((one) => isSlip(one) && !one.is_repeat).sort((a, b) => b.loss - a.loss);
      const items = biggest.slice(0, BIGGEST).map((decision) => this.#mistakeEl(decision, isQuiz));
      return [
        totalsEl(decisions),
        h("h3", null, t("review.graph")),
        this.#graph(deals, seat),
        h("h3", null, t("review.biggest")),
        items.length > 0 ? h("ol", { class: "biggest" }, items) : h("p", null, t("review.flawless")),
        h("p", { class: "muted" }, t("review.about")),
      ];
    });
  }

  /**
   * @param {Decision} decision
   * @param {boolean} isQuiz
   */
  #mistakeEl(decision, isQuiz) {
    const played = decision.choices.find(({ action }) => action === decision.played);
    const parts = [
      h("span", { class: "where" }, whereText(this.#outline, decision)),
      !isQuiz && played && moveEl(played),
      gradeEl(decision),
      !isQuiz && reasonEl(decision),
    ];
    return h(
      "li",
      null,
      button(parts, () => this.#go(decision)),
    );
  }

  /**
   * @param {DealReview[]} deals
   * @param {number} seat
   */
  #graph(deals, seat) {
    const outline = this.#outline;
    /** @type {{value: number, label: string, decision?: Decision}[]} */
    const course = deals.flatMap(({ expected, decisions }, number) => {
      const label = dealName(outline.deals[number]);
      const later = decisions.map((decision) => ({ value: decision.choices[0].expected, label, decision }));
      return expected === null ? later : [{ value: expected, label }, ...later];
    });
    if (outline.standings) course.push({ value: outline.standings[seat].result, label: t("review.end") });
    const marks = course.flatMap(({ decision }, place) => {
      if (decision?.grade !== "mistake") return [];
      const title = `${whereText(outline, decision)} · ${signed(-decision.loss)}`;
      return [{ place, title, onclick: () => this.#go(decision) }];
    });
    return lineGraph({
      title: t("review.graph"),
      series: [{ name: t("review.end"), values: course.map(({ value }) => value), marks }],
      labels: course.map(({ label }) => label),
      format: signed,
    });
  }
}

/** @param {Decision} decision */
export function isSlip({ grade }) {
  return grade === "slip" || grade === "mistake";
}

/** @param {Decision} decision */
export function gradeEl({ grade, loss }) {
  return h("span", { class: ["grade", grade] }, t(`grade.${grade}`), loss > 0 && ` ${signed(-loss)}`);
}

/**
 * @param {Outline} outline
 * @param {Decision} decision
 */
export function whereText({ deals }, { deal, turn }) {
  const { counters } = deals[deal - 1];
  const parts = [dealName(deals[deal - 1]), counters && t("counters", { count: counters }), t("review.turn", { turn })];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Decision[]} decisions */
function totalsEl(decisions) {
  const count = Math.max(decisions.length, 1);
  /** @param {string} wanted */
  const graded = (wanted) => decisions.filter(({ grade }) => grade === wanted).length;
  const figures = {
    decisions: decisions.length,
    agreed: `${Math.round((100 * graded("best")) / count)}%`,
    mistakes: graded("mistake"),
    mean: points(Math.round(decisions.reduce((sum, { loss }) => sum + loss, 0) / count)),
  };
  return h(
    "dl",
    { class: "totals" },
    Object.entries(figures).map(([name, one]) =>
      h("div", null, h("dt", null, t(`review.${name}`)), h("dd", null, one)),
    ),
  );
}
