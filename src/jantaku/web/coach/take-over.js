/** Asks which bots to play on against, from a position in the replay viewer. */

import { api } from "../lib/api.js";
import { button, checkbox } from "../lib/controls.js";
import { complain, openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { botName } from "../lib/names.js";

const LEVELS = ["novice", "steady", "expert", "master"];

/**
 * @param {string} id
 * @param {import("../history/types.js").Outline} outline
 * @param {import("../history/position.js").Position} position
 */
export function openTakeOver(id, { has_walls }, { deal, step, seat }) {
  let afresh = false;
  /** @param {string} bot */
  const start = async (bot) => {
    levels.disabled = true;
    try {
      const { path } = await api(`/api/history/${id}/take-over`, { body: { deal, step, seat, afresh, bots: [bot] } });
      location.assign(path);
      dialog.close();
    } catch (error) {
      levels.disabled = false;
      complain(error);
    }
  };
  const levels = h(
    "fieldset",
    { class: "levels" },
    LEVELS.map((bot) => button(t("review.against", { bot: botName(bot) }), () => start(bot))),
  );
  const about = h("p", null, t(has_walls ? "review.take-over.same" : "review.take-over.shuffled"));
  const redeal = checkbox(t("review.take-over.afresh"), afresh, (isOn) => (afresh = isOn));
  const dialog = openDialog(t("review.take-over"), h("div", { class: "stack" }, about, redeal, levels));
}
