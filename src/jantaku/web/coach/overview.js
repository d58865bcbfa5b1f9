/** The dialog that shows a review at a glance, and chooses whose it is. */

import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { playerNames } from "../lib/names.js";
import { redraw } from "../lib/part.js";

export class Overview {
  #seats = h("div", { class: "whose", role: "group" });
  #body = h("div", { class: "coach overview" });
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  #outline;
  #go;

  /**
   * @param {import("../history/types.js").Outline} outline
   * @param {(change: Partial<import("../history/position.js").Position>) => void} go
   */
  constructor(outline, go) {
    this.#outline = outline;
    this.#go = go;
    this.#body.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
      const [, deal, step] = link?.match(/^#deal-(\d+)-step-(\d+)$/) ?? [];
      if (!deal) return;
      event.preventDefault();
      this.#dialog?.close();
      go({ deal: Number(deal) - 1, step: Number(step) - 1 });
    });
  }

  open() {
    this.#dialog = openDialog(t("review.title"), h("div", null, this.#seats, this.#body));
    this.#dialog.classList.add("wide");
  }

  /**
   * @param {import("../history/position.js").Position} at
   * @param {unknown} facts that `content` depends on
   * @param {() => import("../lib/dom.js").Child} content
   */
  draw({ seat, review }, facts, content) {
    this.#seats.ariaLabel = t("replay.seat");
    this.#body.classList.toggle("is-quiz", review === "quiz");
    redraw(this.#seats, seat, () =>
      playerNames(this.#outline).map((name, one) =>
        button(name, () => this.#go({ seat: one }), { "data-key": `seat-${one}`, "aria-pressed": one === seat }),
      ),
    );
    redraw(this.#body, facts, content);
  }
}
