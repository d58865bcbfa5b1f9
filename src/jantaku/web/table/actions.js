/** A button for each choice that is not a discard. Each way of calling is its own button, and shows its tiles. */

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { tilesEl } from "../lib/tiles.js";

/** @typedef {import("./types.js").Choice} Choice */

/**
 * In the order shown. Pass is last, so that it is always in the same place.
 * @type {Record<string, string>}
 */
const KEYS = {
  ron: "W",
  tsumo: "W",
  riichi: "R",
  daiminkan: "K",
  ankan: "K",
  kakan: "K",
  pon: "P",
  chi: "C",
  north: "N",
  "nine-terminals": "A",
  pass: "S",
};

/** @param {string} key */
export function typesOfKey(key) {
  return Object.keys(KEYS).filter((type) => KEYS[type] === key.toUpperCase());
}

/**
 * @param {Choice[]} choices
 * @param {boolean} isDeclaring whether the player has pressed Riichi, and is choosing the tile
 * @param {{play: (choice: Choice) => void, declare: (isDeclaring: boolean) => void}} on
 */
export function actionButtons(choices, isDeclaring, on) {
  if (isDeclaring) {
    return button(t("cancel"), () => on.declare(false), {
      class: "choice pass",
      "aria-keyshortcuts": "Escape",
      "data-key": "cancel",
    });
  }
  return Object.keys(KEYS).map((type) => {
    const found = choices.filter((choice) => choice.type === type);
    if (type === "riichi") return found.length > 0 && choiceEl(type, type, [], () => on.declare(true));
    return found.map((choice) => choiceEl(type, choice.action, shownTiles(choice), () => on.play(choice)));
  });
}

/**
 * The tiles that tell this choice from another of its type.
 * @param {Choice} choice
 */
function shownTiles({ type, tile, tiles }) {
  if (type === "chi" || type === "pon") return tiles;
  return tile && type !== "north" ? [tile] : [];
}

/**
 * @param {string} type
 * @param {string} action
 * @param {string[]} tiles
 * @param {() => void} onclick
 */
function choiceEl(type, action, tiles, onclick) {
  const key = KEYS[type];
  const label = [t(`action.${type}`), tiles.length > 0 && tilesEl(tiles), h("kbd", { "aria-hidden": true }, key)];
  return button(label, onclick, {
    class: ["choice", type],
    "data-action": action,
    "data-key": action,
    "aria-keyshortcuts": key,
  });
}
