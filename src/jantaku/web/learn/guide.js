/** A guide for someone who has never played. It keeps to what all the presets share. */

import { withTerms } from "../glossary/term.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { parseTiles, tileEl } from "../lib/tiles.js";
import { specimen } from "./specimen.js";

/**
 * Each chapter's figures, named for their captions. Spaces part the groups, and a star turns the next tile sideways.
 * @type {Record<string, Record<string, string>>}
 */
const CHAPTERS = {
  goal: {},
  tiles: { characters: "123456789m", circles: "123456789p", bamboo: "123456789s", winds: "1234z", dragons: "567z" },
  hand: { run: "345p", triplet: "777s", pair: "11z", complete: "123m 345p 678p 777s 11z" },
  turn: { tenpai: "123m 678p 777s 11z 34p", waits: "2p 5p" },
  calls: { chi: "*435m", pon: "8p*88p", kan: "222s*2s" },
  yaku: { tanyao: "234m 666m 345p 678s 88p", yakuhai: "123m 789p 456s 99m *777z" },
  furiten: { "furiten-wait": "234m 567m 345p 22p 78s", "furiten-discards": "4z1m9s5z1p" },
  points: { indicator: "3s", dora: "4s" },
  defence: { safe: "3z9p1s7z2m8s*4p6m" },
  end: {},
};

export function guideEl() {
  return h(
    "ol",
    { class: "guide" },
    Object.entries(CHAPTERS).map(([name, figures]) =>
      h(
        "li",
        null,
        h("div", null, h("h2", null, t(`guide.${name}`)), h("p", null, withTerms(t(`guide.${name}.text`)))),
        Object.keys(figures).length > 0 && h("div", { class: "figures" }, Object.entries(figures).map(figureEl)),
      ),
    ),
  );
}

/** @param {[string, string]} figure */
function figureEl([name, notation]) {
  const tiles = specimen(notation.split(" ").map((group) => groupEl(group, name === "dora")));
  const size = parseTiles(notation).length > 4 ? "long" : "short";
  return h("figure", { class: size, "data-figure": name }, tiles, h("figcaption", null, t(`figure.${name}`)));
}

/**
 * @param {string} notation
 * @param {boolean} dora
 */
function groupEl(notation, dora) {
  const turned = notation.replace(/[mpsz]/g, "").indexOf("*");
  const tiles = parseTiles(notation.replace("*", ""));
  return h(
    "span",
    { class: "tiles" },
    tiles.map((tile, place) => tileEl(tile, { sideways: place === turned, dora })),
  );
}
