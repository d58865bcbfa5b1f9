/** The choice of rules, as fields and in an address: `rules=tenhou&house={"kiriage":true}`. */

import { selectField } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { houseRuleCount, houseRulesButton, optionsOf } from "../lib/house-rules.js";
import { t } from "../lib/i18n.js";
import { presetField, traitsEl } from "../lib/presets.js";

/** @typedef {import("../lib/messages.js").Config} Config */
/** @typedef {import("../lib/messages.js").RulesChoice} RulesChoice */

/**
 * @param {Config} config
 * @param {RulesChoice} rules
 * @param {(rules: RulesChoice) => void} pick
 */
export function rulesFields(config, rules, pick) {
  const { rounds } = optionsOf(config, rules);
  return {
    preset: presetField(config, rules, pick),
    length: selectField(
      t("rules.length"),
      [...new Set([1, 2, rounds])].map((length) => [length, t(`length.${length}`)]),
      rounds,
      (length) => pick({ ...rules, changes: { ...rules.changes, rounds: Number(length) } }),
    ),
    traits: traitsEl(config, rules),
    house: houseRulesButton(config, rules, pick),
  };
}

/**
 * Those fields in an element that keeps its own choice.
 * @param {Config} config
 * @param {RulesChoice} rules
 */
export function rulesChoice(config, rules) {
  const choice = { rules, element: h("div", { class: "rules-choice" }) };
  /** @param {RulesChoice} picked */
  const pick = (picked) => {
    choice.rules = picked;
    refill(choice.element, Object.values(rulesFields(config, picked, pick)));
  };
  pick(rules);
  return choice;
}

/** @param {RulesChoice} rules */
export function rulesName(rules) {
  const [count, { rounds }] = [houseRuleCount(rules), rules.changes];
  const parts = [t(`preset.${rules.preset}`), rounds && t(`length.${rounds}`), count && t("house.count", { count })];
  return parts.filter(Boolean).join(" · ");
}

/** @param {RulesChoice} rules */
export function rulesParams({ preset, changes }) {
  const params = new URLSearchParams({ rules: preset });
  if (Object.keys(changes).length) params.set("house", JSON.stringify(changes));
  return params;
}

/**
 * @param {URLSearchParams} params
 * @param {Config} config
 * @returns {RulesChoice | null}
 */
export function rulesIn(params, config) {
  const preset = params.get("rules");
  if (preset === null) return null;
  try {
    const changes = { ...JSON.parse(params.get("house") ?? "{}") };
    if (config.presets.some(({ name }) => name === preset)) return { preset, changes };
  } catch {
    // The same message serves.
  }
  throw new Error(t("club.bad-address"));
}
