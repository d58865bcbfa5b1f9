/** A position as a question, and the judge's answer to it. */

import { fromServer } from "../coach/markup.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { dealName } from "../table/pieces.js";

/** @typedef {import("./types.js").Verdict} Verdict */
/** @typedef {import("../table/types.js").Snapshot} Snapshot */

/**
 * @param {import("./types.js").Asked} asked
 * @param {Verdict} [verdict]
 * @returns {import("./study.js").Scene}
 */
export function sceneOf({ snapshot, choices }, verdict) {
  const marks = verdict?.preferences.map(({ action, share }, nth) => ({ action, share, isAdvised: nth === 0 }));
  return { snapshot, choices, marks, isAnswered: Boolean(verdict) };
}

/** @param {Snapshot} snapshot */
export function whereText(snapshot) {
  const { wind, river } = snapshot.seats[snapshot.seat ?? 0];
  return t("position.where", { deal: dealName(snapshot), wind: t(`wind.${wind}`), turn: river.length + 1 });
}

/**
 * @param {Snapshot} snapshot
 * @param {Verdict} [verdict]
 */
export function questionParts(snapshot, verdict) {
  return [
    h("p", { class: "muted" }, whereText(snapshot)),
    verdict
      ? h("div", { class: "coach stack" }, fromServer(verdict.html))
      : h("p", null, t(snapshot.offer ? "position.claim" : "position.discard")),
  ];
}
