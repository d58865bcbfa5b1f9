/** A game in play: the board, and all by which a player answers what the server asks. */

import { Hint } from "../coach/hint.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shownNames } from "../lib/names.js";
import { redraw } from "../lib/part.js";
import { kindOf, tileEl } from "../lib/tiles.js";
import { actionButtons } from "./actions.js";
import { Board } from "./board.js";
import { Countdown } from "./clock.js";
import { noteWall } from "./fairness.js";
import { OwnHand } from "./hand.js";
import { Narrator } from "./narrator.js";
import { Sheet } from "./sheet.js";
import { Shortcuts } from "./shortcuts.js";
import { play } from "./sound.js";
import { isOn } from "./switches.js";
import { Tools } from "./tools.js";
import { waitsEl } from "./waits.js";

/** @typedef {import("../lib/messages.js").Room} Room */
/** @typedef {import("../lib/messages.js").Table} Table */

export class LiveTable {
  #board = new Board();
  #hand = new OwnHand({
    play: ({ action }) => this.#answer(action),
    point: () => this.#advise(true),
    change: () => this.#redraw(),
  });
  #coach = new Hint(this.#board.element);
  #countdown = new Countdown();
  #narrator = new Narrator();
  #shortcuts = new Shortcuts(this.#board.element, this.#hand);
  #waits = h("div", { class: "advice" });
  #hint = h("p", { class: "hint", role: "status" });
  #choices = h("div", { class: "choices" });
  #asking = h("div", { class: "asking" }, this.#hint, this.#choices);
  #tools;
  #sheet;
  #pace;
  #send;
  element = this.#board.element;

  /** @type {{room: Room, table: Table, arrived: number} | undefined} */
  #now;
  #isOpen = false;
  #isFresh = false;
  #isDeclaring = false;
  #answered = -1;
  #focused = -1;
  #watched = 0;
  /**
   * A completing tile that could not be won on. It is gone in a moment, so the reason stays until the next discard.
   * @type {{tile: string, why: string} | undefined}
   */
  #missed;

  /**
   * @param {import("../lib/messages.js").Config} config
   * @param {import("../lib/messages.js").Send} send
   */
  constructor(config, send) {
    this.#pace = config.pace;
    this.#send = send;
    this.element.style.setProperty("--pace", String(config.pace));
    const turn = () => {
      this.#watched++;
      this.#redraw();
    };
    const change = () => {
      this.#redraw();
      if (document.activeElement?.getAttribute("data-key") !== "peek") this.#shortcuts.focus();
    };
    this.#tools = new Tools(config, { send, turn, change: () => this.#redraw() });
    this.#sheet = new Sheet(config.pace, {
      next: () => this.#answer("next"),
      rematch: () => send({ type: "rematch" }),
      change,
    });
    const tray = h("div", { class: "tray" }, this.#waits, this.#asking);
    this.element.prepend(h("h1", { class: "for-readers" }, "Jantaku"));
    this.#board.layout.append(
      tray,
      this.#tools.toggles,
      this.#tools.seal,
      ...this.#coach.elements,
      this.#sheet.element,
      this.#tools.element,
      this.#narrator.element,
    );
  }

  /** What the player may answer now. */
  get #prompt() {
    const prompt = this.#now?.table.prompt;
    return prompt && this.#isOpen && prompt.id !== this.#answered ? prompt : null;
  }

  get #mayWin() {
    return this.#prompt?.choices.some(({ type }) => type === "ron" || type === "tsumo");
  }

  /**
   * Takes in a new state of the table, which the next drawing shows in motion.
   * @param {Room} room
   * @param {Table} table
   */
  hear(room, table) {
    const { snapshot, prompt } = table;
    const { happened, hints, seat } = snapshot;
    if (prompt?.id !== this.#now?.table.prompt?.id) {
      this.#isDeclaring = false;
      this.#hand.forgetTap();
      if (prompt?.kind === "claim") play("claim");
    }
    if (happened.some(({ type }) => type === "deal")) this.#hand.order.reset();
    if (happened.some((one) => one.type === "deal" || (["discard", "riichi"].includes(one.type) && one.seat === seat)))
      this.#missed = undefined;
    const tile = seat !== null && (snapshot.offer?.tile ?? snapshot.seats[seat].drawn);
    if (hints?.no_win && tile) this.#missed = { tile, why: hints.no_win };
    this.#now = { room, table, arrived: performance.now() };
    this.#isFresh = true;
    noteWall(room.game ?? "", table);
    this.#narrator.tell(snapshot, shownNames(room.members));
    if (this.#pace > 0) for (const type of new Set(happened.map((one) => one.type))) play(type);
  }

  /** Offers the present question again, since the answer did not count. */
  askAgain() {
    this.#answered = -1;
  }

  /**
   * @param {Room} room
   * @param {boolean} isOpen whether moves can be made
   */
  draw(room, isOpen) {
    if (this.#now) this.#now.room = room;
    this.#isOpen = isOpen;
    this.#redraw();
    if (!this.#prompt || this.#prompt.id === this.#focused) return;
    this.#focused = this.#prompt.id;
    this.#shortcuts.focus();
  }

  /** @param {string} action */
  #answer(action) {
    const prompt = this.#prompt;
    if (!prompt) return;
    this.#answered = prompt.id;
    this.#send({ type: "act", prompt: prompt.id, action });
    this.#redraw();
    this.#board.light(); // a finger never points away
  }

  /** @param {boolean} isDeclaring */
  #declare(isDeclaring) {
    this.#isDeclaring = isDeclaring;
    this.#hand.forgetTap();
    this.#redraw();
    this.#shortcuts.focus();
  }

  #redraw() {
    if (!this.#now) return;
    const { room, table, arrived } = this.#now;
    const { snapshot } = table;
    const prompt = this.#prompt;
    const choices = prompt?.choices ?? [];
    const isDeclaring = this.#isDeclaring && prompt !== null;
    const thrown = isDeclaring ? "riichi" : "discard";
    const discards = prompt?.kind === "turn" ? choices.filter(({ type }) => type === thrown) : null;
    this.element.classList.toggle("unshaded", !isOn("shading"));
    this.#board.draw(snapshot, {
      names: shownNames(room.members),
      seat: snapshot.seat ?? this.#watched % snapshot.seats.length,
      notes: room.members.map(({ is_online, is_away }) =>
        is_online ? (is_away ? t("room.idle") : "") : t("room.offline"),
      ),
      pace: this.#isFresh ? this.#pace : 0,
      drawHand: snapshot.seat === null ? undefined : (element) => this.#hand.draw(element, snapshot, discards),
    });
    this.#isFresh = false;
    redraw(this.#choices, [choices, isDeclaring], () =>
      actionButtons(choices, isDeclaring, {
        play: ({ action }) => this.#answer(action),
        declare: (on) => this.#declare(on),
      }),
    );
    this.#countdown.draw(prompt, arrived);
    if (!snapshot.result) this.#asking.prepend(this.#countdown.element);
    this.#sheet.draw(room, table, prompt?.kind === "next", this.#countdown.element);
    this.#tools.draw(room, table);
    this.#coach.draw(room, prompt);
    this.#advise(false);
    document.title = prompt && prompt.kind !== "next" ? `${t("play.your-move")} · Jantaku` : "Jantaku";
  }

  /** @param {boolean} hasMoved whether the player has pointed at another tile */
  #advise(hasMoved) {
    const snapshot = this.#now?.table.snapshot;
    if (!snapshot) return;
    const { pointed } = this.#hand;
    if (hasMoved) this.#board.light(pointed && kindOf(pointed.tile));
    const preview = pointed?.choice?.waits;
    const waits = snapshot.result || (this.#mayWin && !preview) ? [] : (preview ?? snapshot.hints?.waits ?? []);
    redraw(this.#waits, [waits, Boolean(preview)], () => waits.length > 0 && waitsEl(waits, Boolean(preview)));
    const [key, tile] = snapshot.result ? [] : this.#hintNow(snapshot);
    this.#hint.classList.toggle("refusal", /^(barred|no-win)/.test(key ?? ""));
    this.#hint.classList.toggle("plain", key === "play.claim" || key === "play.discard");
    redraw(this.#hint, [key, tile], () => key && [tile && tileEl(tile), h("span", { class: "wording" }, t(key))]);
  }

  /**
   * @param {import("./types.js").Snapshot} snapshot
   * @returns {[key?: string, tile?: string]}
   */
  #hintNow({ offer }) {
    const { pointed, isTapped } = this.#hand;
    const kind = this.#prompt?.kind;
    if (pointed?.barred) return [`barred.${pointed.barred}`];
    if (pointed?.choice && isTapped) return ["play.tap-again"];
    if (kind === "turn" && this.#isDeclaring) return ["play.riichi"];
    if (this.#missed && !this.#mayWin) return [`no-win.${this.#missed.why}`, this.#missed.tile];
    if (kind === "claim") return ["play.claim", offer?.tile];
    return kind === "turn" ? ["play.discard"] : [];
  }
}
