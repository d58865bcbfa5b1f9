/** A scoresheet on the server, as this phone last saw it. It fires `change` whenever there is news. */

import { api } from "../../lib/api.js";
import { complain } from "../../lib/dialogs.js";

/** @typedef {import("./types.js").Scene} Scene */

const POLL = 1000; // milliseconds

export class Sheet extends EventTarget {
  /** Why the sheet may be out of date. */
  trouble = "";
  #seenAt = performance.now();
  /** @type {Promise<unknown>} */
  #marking = Promise.resolve();

  /**
   * @param {string} path
   * @param {Scene} scene
   */
  constructor(path, scene) {
    super();
    this.path = path;
    this.scene = scene;
  }

  get secondsLeft() {
    const { left = 0, running = false } = this.scene.timer ?? {};
    return Math.max(0, left - (running ? (performance.now() - this.#seenAt) / 1000 : 0));
  }

  async follow() {
    // A phone's clock stands still while it sleeps, so the timer is asked for again.
    document.addEventListener("visibilitychange", () => document.hidden || this.#refresh(""));
    for (;;) {
      await new Promise((wake) => setTimeout(wake, POLL));
      if (!document.hidden) await this.#refresh(`?stamp=${this.scene.stamp}`);
    }
  }

  /**
   * @param {"changes" | "undo" | "names" | "timer"} route
   * @param {object} body
   */
  async write(route, body) {
    try {
      this.#show(await api(`${this.path}/${route}`, { body }), "");
    } catch (error) {
      this.#refresh(""); // a sheet locks with time alone, which its stamp does not show
      throw error;
    }
  }

  /**
   * Marks wait their turn, so that quick taps on two seats both count.
   * @param {number} seat
   */
  toggleRiichi(seat) {
    const change = { kind: "mark", mark: "riichi", seat, on: !this.scene.riichi.includes(seat) };
    this.#marking = this.#marking
      .then(() => this.write("changes", { revision: this.scene.revision, change }))
      .catch(complain);
  }

  /** @param {string} query */
  async #refresh(query) {
    await api(this.path + query).then(
      (scene) => this.#show(scene, ""),
      (error) => this.#show(null, error.message),
    );
  }

  /**
   * @param {Scene | null} scene
   * @param {string} trouble
   */
  #show(scene, trouble) {
    if (scene && scene.stamp >= this.scene.stamp) [this.scene, this.#seenAt] = [scene, performance.now()];
    else if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.dispatchEvent(new Event("change"));
  }
}
