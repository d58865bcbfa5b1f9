/** The penalties that stand, and the log of all that was given, corrected and locked. */

import { logEl } from "../../club/sheet/log.js";
import { api } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { complain } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { signed, t } from "../../lib/i18n.js";
import { redraw } from "../../lib/part.js";
import { askSigned } from "./table.js";

/** @typedef {import("../../club/sheet/types.js").Note} Note */

/** @param {import("../live.js").LiveEvent} live */
export function logTab(live) {
  const element = h("div", { class: "stack" });
  /** @type {Map<number, Note>} */
  const notes = new Map();
  /** @type {import("../types.js").Desk["penalties"]} */
  let penalties = {};
  let hasMore = false;
  let stamp = -1;

  /** @param {number} [before] */
  const load = async (before) => {
    /** @type {import("../types.js").LogPage} */
    const page = await api(`${live.path}/log${before ? `?before=${before}` : ""}`);
    if (!before && !page.notes.some(({ id }) => notes.has(id))) notes.clear(); // or there could be a gap
    if (before || !notes.size) hasMore = page.has_more;
    for (const note of page.notes) notes.set(note.id, note);
    if (stamp !== live.scene.stamp) ({ penalties, stamp } = await api(`${live.path}/desk`));
    draw();
  };
  const penaltyEls = () =>
    Object.entries(penalties).map(([id, { player, round, points, reason }]) => {
      const text = [live.scene.players[player]?.name, t("log.round", { round }), signed(-points), reason].join(" · ");
      const pardon = () => askSigned(live, t("desk.pardon"), text, `penalties/${id}/pardon`);
      return h("div", { class: "penalty" }, h("span", { class: "typed" }, text), button(t("desk.pardon"), pardon));
    });
  const draw = () =>
    redraw(element, [notes.size, stamp, hasMore], () => [
      penaltyEls(),
      h("h2", null, t("log.title")),
      notes.size
        ? logEl([...notes.values()].sort((a, b) => b.id - a.id))
        : h("p", { class: "muted" }, t("desk.no-notes")),
      hasMore && button(t("desk.older"), () => load(Math.min(...notes.keys())).catch(complain)),
    ]);
  return { element, draw, poll: () => load().catch(() => {}) }; // the pulse reports any trouble with the server
}
