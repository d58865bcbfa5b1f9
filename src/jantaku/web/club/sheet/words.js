/** A sheet's lines in words. */

import { points, t } from "../../lib/i18n.js";
import { hanAndFu, limitName } from "../../lib/values.js";
import { dealName } from "../../table/pieces.js";

/** @typedef {import("./types.js").Line} Line */

/** @param {import("./types.js").Position} position */
export function positionName(position) {
  const deal = dealName(position);
  return position.counters ? t("sheet.deal-counters", { deal, count: position.counters }) : deal;
}

/**
 * What happened, in a few words.
 * @param {Line} line
 * @param {string[]} names
 */
export function summary({ entry, limits }, names) {
  /** @param {number[]} seats */
  const listed = (seats) => seats.map((seat) => names[seat]).join(t("club.comma"));
  /** @type {(win: import("./types.js").Win, nth: number) => string} */
  const hand = ({ winner, han, fu, yakuman, liable }, nth) => {
    const value = limits[nth] ? limitName(limits[nth], yakuman) : hanAndFu({ han, fu });
    return t(liable === null ? "line.hand" : "line.hand-liable", {
      name: names[winner],
      value,
      liable: names[liable ?? 0],
    });
  };
  switch (entry.kind) {
    case "ron":
      return t("line.ron", { hands: entry.wins.map(hand).join(t("club.comma")), name: names[entry.discarder] });
    case "tsumo":
      return t("line.tsumo", { hands: hand(entry.win, 0) });
    case "draw":
      if (entry.nagashi.length) return t("line.nagashi", { names: listed(entry.nagashi) });
      return entry.tenpai.length ? t("line.draw", { names: listed(entry.tenpai) }) : t("line.all-noten");
    case "abort":
      return t("line.abort", { reason: t(`ending.${entry.reason}`) });
    case "chombo":
      return t("line.chombo", { name: names[entry.offender] });
    case "penalty":
      return t("line.penalty", { name: names[entry.offender], points: points(entry.points) });
    default:
      return t("line.stop");
  }
}

/**
 * Who took the riichi sticks that were still on the table when the game ended.
 * @param {Line} line
 * @param {string[]} names
 */
export function leftoverTexts({ leftover }, names) {
  return leftover.flatMap((sum, seat) => (sum ? [t("line.leftover", { name: names[seat], points: points(sum) })] : []));
}

/** @param {number} seconds whole ones */
export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} left deals to play now that time is up, with the one under way */
export function lastDealsText(left) {
  if (left < 2) return left === 1 ? t("timer.last-deal") : t("timer.up");
  return t("timer.more-deals", { count: left - 1 });
}
