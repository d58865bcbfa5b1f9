/** Play it out: the server plays two moves out a batch at a time, for as long as this stays on the page. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { fromServer } from "./markup.js";

const PAIRS = 512; // for each press

export class Playout {
  #result = h("div");
  #progress = h("progress");
  #told = h("span", { class: "muted" });
  #button = button("", () => this.#toggle(), { "data-key": "playout" });
  element = h("div", { class: "playout", "aria-live": "off" }, this.#button, this.#progress, this.#told, this.#result);

  #path;
  /** @type {import("./types.js").ShownPlayouts | undefined} */
  #latest;
  /** @type {string | undefined} */
  #failure;
  #wanted = 0;
  #isRunning = false;
  #isAsking = false;

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
    this.#draw();
  }

  get #done() {
    return this.#latest?.sums.pairs ?? 0;
  }

  async #toggle() {
    this.#isRunning = !this.#isRunning;
    this.#failure = undefined;
    if (this.#done >= this.#wanted) this.#wanted = this.#done + PAIRS;
    this.#draw();
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#isRunning) {
      try {
        this.#latest = await api(this.#path, { body: this.#latest?.sums ?? {} });
      } catch (error) {
        this.#failure = /** @type {Error} */ (error).message;
      }
      const isOver = this.#failure || this.#done >= this.#wanted || !this.#latest?.may_go_on;
      if (isOver || !this.element.checkVisibility()) this.#isRunning = false;
      this.#draw();
    }
    this.#isAsking = false;
  }

  #draw() {
    const [done, latest] = [this.#done, this.#latest];
    this.#button.textContent = t(this.#isRunning ? "playout.stop" : done ? "playout.more" : "playout.start");
    this.#button.hidden = latest?.may_go_on === false;
    this.#progress.hidden = !this.#isRunning;
    this.#progress.ariaLabel = t("playout.start");
    Object.assign(this.#progress, { max: this.#wanted || 1, value: done });
    this.#told.textContent = this.#wanted ? t("playout.progress", { done, count: this.#wanted }) : "";
    refill(
      this.#result,
      this.#failure && h("p", { class: "failure", role: "alert" }, this.#failure),
      latest && fromServer(latest.html),
      this.#wanted > 0 && h("p", { class: "muted" }, h("small", null, t("playout.about"))),
    );
  }
}
