/** The sheet laid over the table: a deal's result, a winner at a time, or the final standings. */

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shownNames } from "../lib/names.js";
import { redraw } from "../lib/part.js";
import { verdictEl } from "./fairness.js";
import { resultEl } from "./result.js";
import { standingsEl } from "./standings.js";
import { totalsEl } from "./totals.js";

/** @typedef {import("../lib/messages.js").Room} Room */
/** @typedef {import("../lib/messages.js").Table} Table */

// Milliseconds at pace 1.
const ENDING = 1200; // to see the call and the hands, before the sheet covers them
const GUARD = 700; // in which a stray click cannot skip what has just been shown

export class Sheet {
  #body = h("div", { class: "sheet-body", tabindex: 0 });
  #foot = h("div", { class: "sheet-foot" });
  #card = h("section", { class: "sheet" }, this.#body, this.#foot);
  element = h("div", { class: "veil", hidden: true }, this.#card);

  #subject = "";
  #page = 0;
  #isPeeking = false;
  /** @type {"hidden" | "guarded" | "ready"} */
  #stage = "ready";
  #timer = 0;
  #pace;
  #on;

  /**
   * @param {number} pace
   * @param {{next: () => void, send: import("../lib/api.js").Send, change: () => void}} on `change` asks for a new drawing
   */
  constructor(pace, on) {
    this.#pace = pace;
    this.#on = on;
  }

  /**
   * @param {Room} room
   * @param {Table} table
   * @param {boolean} isAsked whether the player may move on
   * @param {HTMLElement} countdown
   */
  draw(room, { deal, snapshot, walls }, isAsked, countdown) {
    const { result, standings, seat } = snapshot;
    const subject = result ? `${room.game} ${standings ? "final" : deal}` : "";
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#turnTo(0, !standings && snapshot.happened.length > 0 ? "hidden" : "guarded");
    }
    this.element.hidden = !result || this.#stage === "hidden";
    this.element.classList.toggle("peeking", this.#isPeeking);
    this.#card.classList.toggle("final", Boolean(standings));
    const names = shownNames(room.members, room.you);
    const pages = seat === null ? 1 : (result?.wins.length ?? 1);
    redraw(this.#body, [subject, this.#page, room.totals], () => {
      if (!standings) return result && resultEl(snapshot, names, pages > 1 ? this.#page : undefined);
      return standingsEl(standings, names, seat, [
        seat !== null && verdictEl(room.game ?? "", walls, deal),
        room.totals.some(({ places }) => places.length > 1) && totalsEl(room.totals),
      ]);
    });
    redraw(this.#foot, [subject, this.#page, this.#stage, this.#isPeeking, isAsked, room.members], () => {
      if (!result) return null;
      if (standings) return this.#finalButtons(room, names);
      const peek = () => {
        this.#isPeeking = !this.#isPeeking;
        this.#on.change();
      };
      const label = t(this.#isPeeking ? "sheet.result" : "sheet.table");
      return [
        button(label, peek, { class: "quiet", "data-key": "peek" }),
        seat !== null && [countdown, this.#nextEl(pages, isAsked)],
      ];
    });
  }

  /**
   * @param {number} page
   * @param {"hidden" | "guarded"} stage
   */
  #turnTo(page, stage) {
    clearTimeout(this.#timer);
    this.#page = page;
    this.#isPeeking = false;
    this.#body.scrollTop = 0;
    this.#stage = this.#pace > 0 && this.#subject ? stage : "ready";
    if (this.#stage === "ready") return;
    const advance = () => {
      if (stage === "hidden") this.#turnTo(page, "guarded");
      else this.#stage = "ready";
      this.#on.change();
    };
    this.#timer = setTimeout(advance, this.#pace * (stage === "hidden" ? ENDING : GUARD));
  }

  /**
   * @param {number} pages
   * @param {boolean} isAsked
   */
  #nextEl(pages, isAsked) {
    if (!isAsked) return h("p", { class: "muted" }, t("sheet.waiting"));
    const isLast = this.#page + 1 >= pages;
    const isReady = this.#stage === "ready";
    const onclick = () => {
      if (isLast) return this.#on.next();
      this.#turnTo(this.#page + 1, "guarded");
      this.#on.change();
    };
    const label = isLast ? t("sheet.next") : t("sheet.next-winner", { number: this.#page + 2, count: pages });
    return button(label, onclick, {
      class: "primary",
      "data-key": "next",
      "data-action": isReady && "next",
      disabled: !isReady,
    });
  }

  /**
   * @param {Room} room
   * @param {string[]} names
   */
  #finalButtons({ members, you, game, solo, back }, names) {
    const replay = you !== null && h("a", { class: "button", href: `/replay?id=${game}` }, t("final.replay"));
    if (back) return [replay, h("a", { class: "button primary", href: back }, t("final.back"))];
    const disabled = this.#stage !== "ready";
    /** @type {(type: "lobby" | "rematch", isPrimary: boolean, disabled: boolean) => HTMLElement} */
    const sender = (type, isPrimary, disabled) =>
      button(t(`final.${type}`), () => this.#on.send({ type }), {
        class: isPrimary && "primary",
        "data-key": type,
        disabled,
      });
    const willing = names.filter((_, seat) => members[seat].wants_rematch);
    return [
      willing.length > 0 && h("p", { class: "willing muted" }, t("final.willing", { names: willing.join(", ") })),
      h("a", { class: "button", href: "/" }, t("back.play")),
      replay,
      !solo && sender("lobby", you === null, disabled),
      you !== null && sender("rematch", true, disabled),
    ];
  }
}
