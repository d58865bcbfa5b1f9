/** Fields for tiles, which take typed notation, and one keypad that adds to whichever was last touched. */

import { button, icon } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { formatTiles, parseTiles, tileEl, tileName } from "../lib/tiles.js";

/** @typedef {{label: string, element: HTMLElement, input: HTMLInputElement, set: (text: string) => void}} Field */

const ERASE = "M9 6h11v12H9l-6-6zM12 9.5l5 5M17 9.5l-5 5";

/**
 * The tiles, if the text is plain notation. The server reads other spellings too.
 * @param {string} text
 */
export function typedTiles(text) {
  const plain = text.normalize("NFKC").toLowerCase().replace(/[\s,]/g, "");
  return /^(\d+[mps]|[1-7]+z)*$/.test(plain) ? parseTiles(plain) : undefined;
}

export class TileFields {
  /** @type {Field | undefined} */
  #active;
  #target = h("p", { class: "muted", role: "status" });

  /**
   * The first that is made is the keypad's at first.
   * @param {string} label
   * @param {string} value
   * @param {(text: string) => void} change
   * @param {{name: string, whose?: string, example?: string}} about
   */
  field(label, value, change, { name, whose, example }) {
    const strip = h("div", { class: "strip", "data-repeats": true });
    const count = h("span", { class: "count" });
    const input = h("input", {
      value,
      name,
      placeholder: example,
      maxlength: 4000,
      autocapitalize: "off",
      autocomplete: "off",
      spellcheck: "false",
      oninput: () => set(input.value),
    });
    const draw = () => {
      const tiles = typedTiles(input.value)?.slice(0, 40) ?? [];
      /** @type {(tile: string, place: number) => HTMLElement} */
      const removable = (tile, place) =>
        button(tileEl(tile), () => set(formatTiles(tiles.toSpliced(place, 1))), {
          "aria-label": t("position.remove", { tile: tileName(tile) }),
          tabindex: -1,
        });
      fill(strip, tiles.map(removable));
      fill(count, tiles.length > 0 && tiles.length);
    };
    /** @param {string} text */
    const set = (text) => {
      if (input.value !== text) input.value = text;
      change(text);
      draw();
    };
    const activate = () => this.#activate(field);
    const element = h(
      "div",
      { class: "tile-field", onclick: activate, onfocusin: activate },
      h("label", null, h("span", null, label), count, input),
      strip,
    );
    const field = { label: whose ? `${whose} · ${label}` : label, element, input, set };
    draw();
    if (!this.#active) activate();
    return element;
  }

  /** @param {Record<string, any>} rules every option */
  keypad({ players, red_fives }) {
    const rows = [..."mps"].map((suit, nth) =>
      suit === "m" && players === 3 ? "19m" : `123456789${red_fives[nth] ? "0" : ""}${suit}`,
    );
    /** @param {string} tile */
    const key = (tile) => button(tileEl(tile), () => this.#add(tile), { "data-add": tile, tabindex: -1 });
    const erase = button(icon(ERASE), () => this.#erase(), { class: "erase", "aria-label": t("position.undo") });
    const keys = [...rows, "1234567z"].map((row, nth) => h("div", null, parseTiles(row).map(key), nth === 3 && erase));
    return h("div", { class: "tile-keys", "data-repeats": true }, this.#target, keys);
  }

  /** @param {Field} field */
  #activate(field) {
    this.#active?.element.classList.remove("active");
    this.#active = field;
    field.element.classList.add("active");
    fill(this.#target, t("position.keypad", { field: field.label }));
  }

  /** @param {string} tile */
  #add(tile) {
    const text = this.#active?.input.value ?? "";
    this.#active?.set((text.endsWith(tile[1]) ? text.slice(0, -1) : text) + tile);
  }

  #erase() {
    const text = this.#active?.input.value ?? "";
    const tiles = typedTiles(text);
    this.#active?.set(tiles ? formatTiles(tiles.slice(0, -1)) : [...text].slice(0, -1).join(""));
  }
}
