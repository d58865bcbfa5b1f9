/** Keeps each wall's hash from the start of its deal, and checks the walls against them when the game is over. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";
import { sha256 } from "./sha256.js";

/** @typedef {{game: string, deals: Record<number, {commitment: string, dealt: string[] | null}>}} Notes */

const GAMES_KEPT = 20;

/** @returns {Notes[]} */
function allNotes() {
  return setting("walls", []);
}

/**
 * Only what was seen first counts.
 * @param {string} game
 * @param {import("../lib/messages.js").Table} table
 */
export function noteWall(game, { deal, commitment, snapshot }) {
  if (snapshot.seat === null || snapshot.standings) return;
  const all = allNotes();
  const notes = all.find((one) => one.game === game) ?? { game, deals: {} };
  if (notes.deals[deal]) return;
  const { hand, river, melds, norths } = snapshot.seats[snapshot.seat];
  notes.deals[deal] = { commitment, dealt: river.length + melds.length + norths === 0 ? hand : null };
  remember("walls", [notes, ...all.filter((one) => one !== notes)].slice(0, GAMES_KEPT));
}

/**
 * @param {string} game
 * @param {import("../lib/messages.js").WallProof[]} walls
 * @param {number} last the last deal that was finished; a game that is ended by agreement drops the one after it
 */
export function verdictEl(game, walls, last) {
  const seen = Object.entries(allNotes().find((one) => one.game === game)?.deals ?? {});
  const noted = seen.filter(([deal]) => Number(deal) !== last + 1);
  const failed = noted.filter(([deal, { commitment, dealt }]) => {
    const wall = walls[Number(deal)];
    if (!wall || sha256(`${wall.salt}:${wall.tiles.join("")}`) !== commitment) return true;
    return dealt && String(dealt.toSorted()) !== String(wall.dealt.map((place) => wall.tiles[place]).sort());
  });
  if (failed.length > 0) {
    const deals = failed.map(([deal]) => Number(deal) + 1).join(", ");
    return h("p", { class: "verdict loss" }, `✗ ${t("walls.failed", { deals })}`);
  }
  if (noted.length === 0) return h("p", { class: "verdict muted" }, t("walls.unseen"));
  return h("p", { class: "verdict gain" }, `✓ ${t("walls.checked", { count: noted.length, total: walls.length })}`);
}
