/** What is at hand beside the table: the yaku list, the guide, sound, the menu, and the toggles that play for one. */

import { button, icon } from "../lib/controls.js";
import { complain, openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { openMenu } from "../lib/menu.js";
import { redraw } from "../lib/part.js";
import { menuParts } from "./menu.js";
import { isMuted, mute } from "./sound.js";

/** @typedef {import("../lib/messages.js").Room} Room */
/** @typedef {import("../lib/messages.js").Table} Table */
/** @typedef {import("../lib/messages.js").Toggles} Toggles */
/** @typedef {{yaku: (rules: Room["settings"]["rules"]) => Promise<HTMLElement>, guide: () => HTMLElement}} References */

const SPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4z";
const ICONS = {
  guide: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.2.7-1.7 1.3-1.7 2.5M12 18.5v.1",
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  menu: "M5 7h14M5 12h14M5 17h14",
};
/** @type {[keyof Toggles, string][]} */
const TOGGLES = [
  ["auto_win", "1"],
  ["no_calls", "2"],
  ["auto_discard", "3"],
];

export class Tools {
  element = h("div", { class: "tools" });
  toggles = h("div", { class: "toggles" });
  seal = h("p", { class: "seal" });
  #config;
  #references;
  #on;
  /** @type {{room: Room, table: Table} | undefined} */
  #now;

  /**
   * @param {import("../lib/messages.js").Config} config
   * @param {References} references
   * @param {{send: import("../lib/api.js").Send, turn: () => void, change: () => void}} on
   *   `turn` gives a spectator the next seat, and `change` asks for a new drawing
   */
  constructor(config, references, on) {
    this.#references = references;
    this.#config = config;
    this.#on = on;
  }

  /**
   * @param {Room} room
   * @param {Table} table
   */
  draw(room, table) {
    this.#now = { room, table };
    const { rules } = room.settings;
    const toggleSound = () => {
      mute(!isMuted());
      this.#on.change();
    };
    const openYaku = () => this.#references.yaku(rules).then((list) => openLesson("yaku", list), complain);
    redraw(this.element, [isMuted(), rules], () => [
      tool("yaku", "Y", openYaku),
      tool("guide", "G", () => openLesson("guide", this.#references.guide())),
      tool(isMuted() ? "muted" : "sound", "M", toggleSound),
      tool("menu", "O", () => openMenu("tools.menu", () => this.#menuParts())),
    ]);
    const { toggles, commitment } = table;
    redraw(this.seal, commitment, () => [
      t("walls.hash"),
      " ",
      h("code", { title: commitment }, commitment.slice(0, 8)),
    ]);
    redraw(this.toggles, toggles, () => {
      if (!toggles) return button(t("tools.watching"), this.#on.turn, { "data-repeats": true });
      return TOGGLES.map(([name, key]) =>
        button(t(`toggle.${name}`), () => this.#set(name, !toggles[name]), {
          title: t(`toggle.${name}.about`),
          "aria-pressed": toggles[name],
          "aria-keyshortcuts": key,
          "data-key": name,
        }),
      );
    });
  }

  /**
   * @param {keyof Toggles} name
   * @param {boolean} isOn
   */
  #set(name, isOn) {
    // Only this one: the others may have been pressed since the server last spoke.
    this.#on.send({ type: "toggles", toggles: /** @type {Toggles} */ ({ [name]: isOn }) });
  }

  #menuParts() {
    /** @param {boolean} isOn */
    const declareNoten = (isOn) => this.#set("declare_noten", isOn);
    const on = { change: this.#on.change, declareNoten, end: () => this.#on.send({ type: "end" }) };
    return this.#now && menuParts(this.#config, this.#now.room, this.#now.table, on);
  }
}

/**
 * @param {keyof typeof ICONS | "yaku"} name
 * @param {string} key
 * @param {() => unknown} onclick
 */
function tool(name, key, onclick) {
  const title = t(`tools.${name}`);
  const label = name === "yaku" ? title : icon(ICONS[name]);
  return button(label, onclick, { title, "aria-label": title, "aria-keyshortcuts": key, "data-key": key });
}

/**
 * @param {string} name
 * @param {HTMLElement} lesson
 */
function openLesson(name, lesson) {
  // The yaku come from the server, and a second click may have been quicker than the first one's answer.
  if (!document.querySelector("dialog[open]")) openDialog(t(`tools.${name}`), lesson).classList.add("wide");
}
