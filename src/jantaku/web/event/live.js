/** An event on the server, as this page last saw it. It fires `change` whenever there is news, and `poll` in any case. */

import { api } from "../lib/api.js";

const POLL = 2000; // milliseconds

export class LiveEvent extends EventTarget {
  /** Why the event may be out of date. */
  trouble = "";
  /** The server's time less this device's, in seconds. */
  #skew = 0;

  /** @param {import("./types.js").Scene} scene */
  constructor(scene) {
    super();
    this.scene = scene;
    this.path = `/api/events/${scene.id}`;
    this.page = `/event/${scene.id}`;
  }

  /** The event in this page's address. */
  static async open() {
    const live = new LiveEvent(await api(`/api/events/${location.pathname.split("/")[2]}`));
    await live.refresh();
    return live;
  }

  /** Null where there is no clock. */
  get secondsLeft() {
    const { clock } = this.scene;
    if (!clock || clock.since === null) return clock?.left ?? null;
    return Math.min(clock.left, Math.max(0, clock.left + clock.since - this.#skew - Date.now() / 1000));
  }

  /** @param {boolean} [evenHidden] the desk's polls also call time at online tables */
  async follow(evenHidden) {
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    for (;;) {
      await new Promise((wake) => setTimeout(wake, POLL));
      if (evenHidden || !document.hidden) await this.refresh();
    }
  }

  /** @param {boolean} [hasWritten] the pulse may lag by a moment, and this page must see its own order */
  async refresh(hasWritten) {
    const [seen, trouble] = [this.scene, this.trouble];
    try {
      const { stamp, now } = await api(`${this.path}/pulse`);
      this.#skew = now - Date.now() / 1000;
      if (hasWritten || stamp > this.scene.stamp) {
        const scene = await api(hasWritten ? this.path : `${this.path}?stamp=${stamp}`);
        if (scene.stamp > this.scene.stamp) this.scene = scene;
      }
      this.trouble = "";
    } catch (error) {
      this.trouble = /** @type {Error} */ (error).message;
    }
    if (this.scene !== seen || this.trouble !== trouble) this.dispatchEvent(new Event("change"));
    this.dispatchEvent(new Event("poll"));
  }

  /**
   * A referee's order.
   * @param {string} route
   * @param {object} [body]
   * @param {string} [method]
   */
  order(route, body, method = "POST") {
    return api(`${this.path}/${route}`, { body, method }).finally(() => this.refresh(true));
  }
}

/** @param {import("./types.js").Scene} scene */
export function isPlaying({ rounds, begun }) {
  return begun > 0 && rounds[begun - 1].tables.some((table) => !table.scores.length);
}

/**
 * The round being played, or else the next one, or else the last. 0 where there is none.
 * @param {import("./types.js").Scene} scene
 */
export function roundInView(scene) {
  return isPlaying(scene) ? scene.begun : Math.min(scene.begun + 1, scene.rounds.length);
}

/**
 * @param {import("./types.js").Round} round
 * @param {number} player
 */
export function seatIn({ tables }, player) {
  const nth = tables.findIndex((table) => table.players.includes(player));
  return nth < 0 ? null : { number: nth + 1, table: tables[nth], seat: tables[nth].players.indexOf(player) };
}

/**
 * Start numbers, in the order of the names.
 * @param {import("./types.js").Scene} scene
 */
export function byName({ players }) {
  return Object.keys(players)
    .map(Number)
    .sort((a, b) => players[a].name.localeCompare(players[b].name, undefined, { numeric: true }));
}
