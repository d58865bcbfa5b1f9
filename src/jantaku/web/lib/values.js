/** How the value of a hand is written. */

import { points, t } from "./i18n.js";

/**
 * @param {string} limit
 * @param {number} yakuman
 */
export function limitName(limit, yakuman) {
  return yakuman > 1 ? t("limit.multiple", { count: yakuman }) : t(`limit.${limit}`);
}

/** @param {{han: number, fu: number}} hand */
export function hanAndFu({ han, fu }) {
  return `${t("han", { count: han })} ${t("fu", { count: fu })}`;
}

/**
 * The limit that a scored hand has reached, if any. A yakuman by han alone is a counted one.
 * @param {{limit: string, yakuman: number}} hand
 */
export function limitReached({ limit, yakuman }) {
  if (yakuman) return limitName("yakuman", yakuman);
  return limit && t(limit === "yakuman" ? "limit.counted" : `limit.${limit}`);
}

/** @param {{han: number, fu: number, limit: string, yakuman: number}} hand */
export function valueName(hand) {
  if (hand.yakuman) return limitReached(hand);
  return hand.limit ? `${t("han", { count: hand.han })} · ${limitReached(hand)}` : hanAndFu(hand);
}

/**
 * As it is called out at a table: 3,900 for a ron; 1,000 / 2,000 or 2,000 all for a self-draw.
 * @param {number[]} payments
 */
export function paymentsName([first, other]) {
  if (other === undefined) return points(first);
  return first === other ? t("calc.all", { points: points(first) }) : `${points(other)} / ${points(first)}`;
}
