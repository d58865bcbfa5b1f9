/** The hint button at a table of bots, and the panel that it opens until the move is made. */

import { api } from "../lib/api.js";
import { button, checkbox, icon } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { isAlone } from "../lib/names.js";
import { redraw } from "../lib/part.js";
import { remember, setting } from "../lib/settings.js";
import { failureEl, JudgePicker } from "./judges.js";
import { fromServer } from "./markup.js";

const BULB = "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z";
const STALE = 409;

/** @typedef {{language: string, advice?: import("./types.js").ShownAdvice, failure?: string}} Asked */

export class Hint {
  #button = button(icon(BULB), () => this.#toggle(), { class: "ask-hint", "aria-keyshortcuts": "H" });
  #panel = h("section", { class: "coach hint-panel", "aria-live": "polite" });
  elements = [this.#button];

  #table;
  /** @type {JudgePicker | undefined} */
  #picker;
  /** @type {string | undefined} where to ask about the move that is now open */
  #path;
  /** @type {Asked | undefined} */
  #asked;
  #isAlone = false;

  /** @param {import("../table/live.js").LiveTable} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * @param {import("../lib/messages.js").Room} room
   * @param {import("../lib/messages.js").Table["prompt"]} prompt
   */
  draw(room, prompt) {
    this.#isAlone = isAlone(room);
    this.#picker ??= new JudgePicker(`/api/rooms/${room.id}/judges`, () => this.#ask());
    const isOpen = this.#isAlone && prompt && prompt.kind !== "next";
    const path = isOpen ? `/api/rooms/${room.id}/hint?prompt=${prompt.id}` : undefined;
    const isNew = path !== this.#path;
    this.#path = path;
    if (isNew) this.#asked = undefined;
    if (isNew ? setting("coach", false) : this.#asked && this.#asked.language !== language()) this.#ask();
    this.#redraw();
  }

  #toggle() {
    if (this.#asked) this.#asked = undefined;
    else this.#ask();
    this.#redraw();
  }

  async #ask() {
    const path = this.#path;
    if (!path || !this.#picker) return;
    /** @type {Asked} */
    const asked = { language: language() };
    this.#asked = asked;
    try {
      const query = new URLSearchParams(await this.#picker.query());
      this.#redraw();
      asked.advice = await api(`${path}&${query}`);
    } catch (error) {
      const { status, message } = /** @type {import("../lib/api.js").ApiError} */ (error);
      asked.failure = message;
      if (status === STALE && asked === this.#asked) this.#asked = undefined;
    }
    this.#redraw();
  }

  #redraw() {
    const asked = this.#asked;
    this.#button.hidden = !this.#isAlone;
    this.#button.title = this.#button.ariaLabel = this.#panel.ariaLabel = t("coach.hint");
    this.#button.ariaDisabled = String(!this.#path);
    this.#button.ariaPressed = String(Boolean(asked));
    // While every move has a hint, the panel stays between moves, so that the table does not jump.
    const stays = this.#isAlone && !this.#path && setting("coach", false);
    this.#table.showAside(asked || stays ? this.#panel : null);
    redraw(this.#panel, [this.#path, asked, this.#picker?.waiting], () => [asked && this.#answer(asked), this.#foot()]);
    const preferences = asked?.advice?.preferences ?? [];
    this.#table.mark(preferences.map(({ action, share }, nth) => ({ action, share, isAdvised: nth === 0 })));
  }

  /** @param {Asked} asked */
  #answer({ advice, failure }) {
    if (advice) return fromServer(advice.html + advice.legend);
    return failure ? failureEl(failure, () => this.#ask()) : h("p", { class: "muted" }, this.#picker?.waiting);
  }

  #foot() {
    /** @param {boolean} isOn */
    const always = (isOn) => {
      remember("coach", isOn);
      this.#redraw();
    };
    return h(
      "div",
      { class: "coach-foot" },
      checkbox(t("coach.always"), setting("coach", false), always),
      this.#picker?.button(),
    );
  }
}
