/** A ready hand's waits: how many are left, and what each would pay or what stands in its way. */

import { withTerms } from "../glossary/term.js";
import { h } from "../lib/dom.js";
import { points, t } from "../lib/i18n.js";
import { tileEl, tileName } from "../lib/tiles.js";

/** @typedef {import("./types.js").Wait} Wait */

const MOST_IN_FULL = 3;

/**
 * What stands in the way of a ron, if anything.
 * @param {Wait} wait
 */
function obstacle({ ron, tsumo, furiten }) {
  if (tsumo === 0 && ron === 0) return t("term.no-yaku");
  if (furiten) return t("term.furiten");
  return ron === 0 ? t("waits.tsumo-only") : "";
}

/**
 * For a screen reader.
 * @param {Wait[]} waits
 */
export function waitsText(waits) {
  const each = waits.map((wait) => `${tileName(wait.tile)} ${t("waits.left", { count: wait.left })} ${obstacle(wait)}`);
  return waits.length > 0 ? `${t("waits.after")}: ${each.map((text) => text.trim()).join("; ")}` : "";
}

/**
 * @param {Wait[]} waits
 * @param {boolean} isPreview whether they are what a discard would leave
 */
export function waitsEl(waits, isPreview) {
  const total = waits.reduce((sum, { left }) => sum + left, 0);
  const isMany = waits.length > MOST_IN_FULL;
  // Where there are many, what they all have in common is said once.
  const common = isMany && new Set(waits.map(obstacle)).size === 1 ? obstacle(waits[0]) : undefined;
  const mark = waits.some(({ furiten }) => furiten) ? t("term.furiten") : common;
  /** @param {Wait} wait */
  const item = (wait) => {
    const why = obstacle(wait);
    return h(
      "li",
      { class: wait.left === 0 && "gone" },
      tileEl(wait.tile),
      h("b", null, isMany ? `×${wait.left}` : t("waits.left", { count: wait.left })),
      why
        ? why !== common && h("small", { class: "loss" }, withTerms(why))
        : !isMany && h("small", null, points(wait.ron)),
    );
  };
  return h(
    "div",
    { class: ["waits", isMany && "many"] },
    h(
      "p",
      null,
      h("b", null, t(isPreview ? "waits.after" : "waits.title")),
      mark
        ? h("span", { class: "warning" }, withTerms(mark))
        : waits.length > 1 && h("span", { class: "muted" }, t("waits.left", { count: total })),
    ),
    h("ul", null, waits.map(item)),
  );
}
