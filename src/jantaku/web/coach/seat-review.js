/** One seat's review by one judge, fetched a deal at a time. */

import { api } from "../lib/api.js";

/** @typedef {import("./types.js").ShownDecision} Decision */

export class SeatReview {
  /** @type {import("./types.js").ShownDeal[]} those that have arrived */
  deals = [];
  /** @type {string | undefined} its HTML, once every deal has arrived */
  overview;
  /** @type {string | undefined} */
  failure;
  #path;
  #count;
  #query;
  #isLoading = false;

  /**
   * @param {string} id
   * @param {number} count of deals
   * @param {Record<string, string>} query the seat, judge, objective and language
   */
  constructor(id, count, query) {
    this.#path = `/api/history/${id}`;
    this.#count = count;
    this.#query = new URLSearchParams(query);
  }

  get decisions() {
    return this.deals.flatMap(({ decisions }) => decisions);
  }

  /**
   * Fetches the next part, if there is one, and then calls `done`.
   * @param {() => void} done
   */
  async load(done) {
    if (this.#isLoading || this.failure || this.overview) return;
    this.#isLoading = true;
    try {
      const next = this.deals.length;
      if (next < this.#count) this.deals.push(await api(`${this.#path}/deals/${next}/review?${this.#query}`));
      else this.overview = (await api(`${this.#path}/overview?${this.#query}`)).html;
    } catch (error) {
      this.failure = /** @type {Error} */ (error).message;
    }
    this.#isLoading = false;
    done();
  }

  /**
   * The address of something more about a decision.
   * @param {Decision} decision
   * @param {"review" | "playout"} kind
   * @param {Record<string, string>} more
   */
  pathOf({ deal, step }, kind, more) {
    return `${this.#path}/deals/${deal - 1}/${kind}/${step}?${this.#query}&${new URLSearchParams(more)}`;
  }
}
