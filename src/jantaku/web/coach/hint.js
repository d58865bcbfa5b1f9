/** The hint button at a table of bots, and the panel that it opens until the move is made. */

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { isAlone } from "../lib/names.js";
import { button, icon, toast } from "../lib/page.js";
import { redraw } from "../lib/part.js";
import { adviceParts } from "./advice.js";

const BULB = "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z";
const STALE = 409;

export class Hint {
  #button = button(icon(BULB), () => this.#toggle(), { class: "ask-hint", "aria-keyshortcuts": "H" });
  #panel = h("section", { class: "coach hint-panel", "aria-live": "polite" });
  elements = [this.#button];

  #table;
  /** @type {string | undefined} where to ask about the move that is now open */
  #path;
  /** @type {{advice?: import("./types.js").Advice} | undefined} */
  #asked;

  /** @param {import("../table/live.js").LiveTable} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * @param {import("../lib/messages.js").Room} room
   * @param {import("../lib/messages.js").Table["prompt"]} prompt
   */
  draw(room, prompt) {
    const isOpen = isAlone(room) && prompt && prompt.kind !== "next";
    const path = isOpen ? `/api/rooms/${room.id}/hint?prompt=${prompt.id}` : undefined;
    if (path !== this.#path) this.#asked = undefined;
    this.#path = path;
    this.#button.hidden = !isAlone(room);
    this.#redraw();
  }

  async #toggle() {
    if (!this.#path) return;
    this.#asked = this.#asked ? undefined : {};
    const asked = this.#asked;
    this.#redraw();
    if (!asked) return;
    try {
      asked.advice = await api(this.#path);
    } catch (error) {
      const { status, message } = /** @type {import("../lib/api.js").ApiError} */ (error);
      if (status !== STALE) toast(message);
      if (asked === this.#asked) this.#asked = undefined;
    }
    this.#redraw();
  }

  #redraw() {
    const asked = this.#asked;
    const advice = asked?.advice;
    this.#button.title = this.#button.ariaLabel = this.#panel.ariaLabel = t("coach.hint");
    this.#button.ariaDisabled = String(!this.#path);
    this.#button.ariaPressed = String(Boolean(asked));
    this.#table.showAside(asked ? this.#panel : null);
    redraw(this.#panel, [this.#path, asked], () => asked && (advice ? adviceParts(advice) : t("coach.thinking")));
    this.#table.mark(advice ? [{ action: advice.choices[0].action, isAdvised: true }] : []);
  }
}
