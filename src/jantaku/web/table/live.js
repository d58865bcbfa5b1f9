/** A game in play: the board, and all by which a player answers what the server asks. */

import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shownNames } from "../lib/names.js";
import { setTitle } from "../lib/page.js";
import { Answering } from "./answering.js";
import { Board } from "./board.js";
import { Countdown } from "./clock.js";
import { noteWall } from "./fairness.js";
import { Narrator } from "./narrator.js";
import { Sheet } from "./sheet.js";
import { play } from "./sound.js";
import { isOn } from "./switches.js";
import { Tools } from "./tools.js";

/** @typedef {import("../lib/messages.js").Room} Room */
/** @typedef {import("../lib/messages.js").Table} Table */
/** @typedef {import("../lib/messages.js").Prompt} Prompt */
/** @typedef {{elements?: Node[], draw: (room: Room, prompt: Prompt | null) => void}} Attachment */

export class LiveTable {
  #board = new Board();
  #answering = new Answering(this.#board, { play: ({ action }) => this.#answer(action), change: () => this.#redraw() });
  #countdown = new Countdown();
  #narrator = new Narrator();
  // On the board, a right click would pass.
  #aside = h("div", {
    class: "aside",
    tabindex: 0,
    oncontextmenu: (/** @type {Event} */ event) => event.stopPropagation(),
  });
  #asking = h("div", { class: "asking" });
  #tools;
  #sheet;
  #pace;
  #send;
  element = this.#board.element;

  /** @type {{room: Room, table: Table, arrived: number} | undefined} */
  #now;
  #isOpen = false;
  #isFresh = false;
  #answered = -1;
  #focused = -1;
  #watched = 0;
  /** @type {Attachment[]} */
  #attached = [];
  /** @type {import("./marks.js").Mark[]} */
  #marks = [];

  /**
   * @param {import("../lib/messages.js").Config} config
   * @param {import("../lib/api.js").Send} send
   * @param {import("./tools.js").References} references
   */
  constructor(config, send, references) {
    this.#pace = config.pace;
    this.#send = send;
    this.element.style.setProperty("--pace", String(config.pace));
    const turn = () => {
      this.#watched++;
      this.#redraw();
    };
    const change = () => {
      this.#redraw();
      if (document.activeElement?.getAttribute("data-key") !== "peek") this.#answering.focus();
    };
    this.#tools = new Tools(config, references, { send, turn, change: () => this.#redraw() });
    this.#sheet = new Sheet(config.pace, {
      next: () => this.#answer("next"),
      send,
      change,
    });
    const { question, waits, choices } = this.#answering;
    this.#asking.append(question.barred, question.asked, choices);
    const tray = h("div", { class: "tray" }, h("div", { class: "advice" }, this.#aside, waits), this.#asking);
    this.element.prepend(h("h1", { class: "for-readers" }, "Jantaku"));
    this.#board.layout.append(
      tray,
      this.#tools.toggles,
      this.#tools.seal,
      this.#sheet.element,
      this.#tools.element,
      this.#narrator.element,
    );
  }

  /** @param {Attachment} attachment its elements join the board's layout, and it is drawn with the table */
  attach(attachment) {
    this.#attached.push(attachment);
    this.#sheet.element.before(...(attachment.elements ?? []));
    this.#redraw();
  }

  /**
   * Shows a panel where it hides neither the table nor the waits, or takes it away.
   * @param {Node | null} panel
   */
  showAside(panel) {
    if (this.#aside.firstChild !== panel) fill(this.#aside, panel);
    this.element.classList.toggle("with-aside", panel !== null);
  }

  /** @param {import("./marks.js").Mark[]} marks on the present question's tiles and buttons, until the next question */
  mark(marks) {
    if (JSON.stringify(marks) === JSON.stringify(this.#marks)) return;
    this.#marks = marks;
    this.#redraw();
  }

  /** What the player may answer now. */
  get #prompt() {
    const prompt = this.#now?.table.prompt;
    return prompt && this.#isOpen && prompt.id !== this.#answered ? prompt : null;
  }

  /**
   * Takes in a new state of the table, which the next drawing shows in motion.
   * @param {Room} room
   * @param {Table} table
   */
  hear(room, table) {
    const { snapshot, prompt } = table;
    const { happened } = snapshot;
    if (prompt?.id !== this.#now?.table.prompt?.id) {
      this.#marks = [];
      this.#answering.forgetQuestion();
      if (prompt?.kind === "claim") play("claim");
    }
    if (happened.some(({ type }) => type === "deal")) this.#answering.forgetOrder();
    this.#answering.question.hear(snapshot, prompt);
    this.#now = { room, table, arrived: performance.now() };
    this.#isFresh = true;
    noteWall(room.game ?? "", table);
    this.#narrator.tell(snapshot, shownNames(room.members, room.you));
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
    this.#answering.focus();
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

  #redraw() {
    if (!this.#now) return;
    const { room, table, arrived } = this.#now;
    const { snapshot } = table;
    const prompt = this.#prompt;
    const asked = { snapshot, prompt, marks: this.#marks, hasButtons: snapshot.seat !== null };
    this.element.classList.toggle("unshaded", !isOn("shading"));
    this.#answering.draw(asked, {
      names: shownNames(room.members, room.you),
      seat: snapshot.seat ?? this.#watched % snapshot.seats.length,
      notes: room.members.map(({ is_online, is_away }) =>
        is_online ? (is_away ? t("room.idle") : "") : t("room.offline"),
      ),
      pace: this.#isFresh ? this.#pace : 0,
    });
    this.#isFresh = false;
    this.#countdown.draw(prompt, arrived);
    if (!snapshot.result) this.#asking.prepend(this.#countdown.element);
    this.#sheet.draw(room, table, prompt?.kind === "next", this.#countdown.element);
    this.#tools.draw(room, table);
    setTitle(t(prompt && prompt.kind !== "next" ? "play.your-move" : "nav.play"));
    for (const attachment of this.#attached) attachment.draw(room, prompt);
  }
}
