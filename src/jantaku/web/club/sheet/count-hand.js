/** The calculator, opened for one winner with what the sheet already knows. */

import { button, toggled } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { Calculator } from "../calculator/calculator.js";
import { BLANK } from "../calculator/question.js";

/**
 * @param {import("./draft.js").Asking} asking
 * @param {number} winner
 * @param {(value: Partial<import("./draft.js").Hand>, more: Partial<import("./draft.js").Draft>) => void} take
 */
export async function countHand(asking, winner, take) {
  const { scene, position, draft, counted } = asking;
  const wasRiichi = draft.riichi.includes(winner);
  const earlier = counted.get(winner) ?? BLANK;
  const isRiichiFlag = (/** @type {string} */ flag) => flag.endsWith("riichi");
  const others = earlier.flags.filter((flag) => !isRiichiFlag(flag) && flag !== "ippatsu");
  const calculator = new Calculator({
    ...earlier,
    tsumo: draft.source === null ? earlier.tsumo : draft.source === "tsumo",
    seat: position.winds[winner],
    round: position.round_wind,
    counters: position.counters,
    flags: earlier.flags.some(isRiichiFlag) === wasRiichi ? earlier.flags : wasRiichi ? [...others, "riichi"] : others,
  });
  const use = () => {
    const { question, score } = calculator;
    if (!score) return;
    const yakuman = score.yakuman || Number(score.limit === "yakuman");
    const isRiichi = question.flags.some(isRiichiFlag);
    const { draft } = asking; // another phone may have marked a riichi meanwhile
    const discarder = draft.source === "tsumo" ? null : draft.source;
    dialog.close();
    take(
      { han: yakuman ? 0 : score.han, fu: score.fu, yakuman },
      {
        source: question.tsumo && draft.hands.length === 1 ? "tsumo" : discarder,
        riichi:
          isRiichi === wasRiichi || isRiichi === draft.riichi.includes(winner)
            ? draft.riichi
            : toggled(draft.riichi, winner),
      },
    );
  };
  const done = button(t("entry.use"), use, { class: "primary", disabled: true });
  calculator.addEventListener("change", () => {
    counted.set(winner, calculator.question);
    done.disabled = !calculator.score;
  });
  const dialog = openDialog(t("entry.hand-of", { name: scene.names[winner] }), calculator.element);
  dialog.classList.add("wide", "counting");
  dialog.append(h("div", { class: "dialog-foot" }, done));
  await calculator.useRules(scene.rules);
}
