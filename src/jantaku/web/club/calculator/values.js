/** How the value of a hand is written. */

import { points, t } from "../../lib/i18n.js";

/**
 * @param {string} limit
 * @param {number} yakuman
 */
export function limitName(limit, yakuman) {
  return yakuman > 1 ? t("limit.multiple", { count: yakuman }) : t(`limit.${limit}`);
}

/** @param {import("./types.js").Score} score */
export function valueName({ han, fu, yakuman, limit }) {
  if (yakuman) return limitName("yakuman", yakuman);
  const count = t("han", { count: han });
  if (!limit) return `${count} ${t("fu", { count: fu })}`;
  return `${count} · ${limit === "yakuman" ? t("limit.counted") : t(`limit.${limit}`)}`;
}

/**
 * As it is called out at a table: 3,900 for a ron; 1,000 / 2,000 or 2,000 all for a self-draw.
 * @param {number[]} payments
 */
export function paymentsName([first, other]) {
  if (other === undefined) return points(first);
  return first === other ? t("calc.all", { points: points(first) }) : `${points(other)} / ${points(first)}`;
}
