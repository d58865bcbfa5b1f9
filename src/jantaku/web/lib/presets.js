/** The picker of presets: grouped, with a line that says what sets the chosen rules apart. */

import { toast } from "./dialogs.js";
import { h } from "./dom.js";
import { checkRules, houseRuleCount, optionsOf } from "./house-rules.js";
import { points, t } from "./i18n.js";

/** @typedef {import("./messages.js").Config} Config */
/** @typedef {import("./messages.js").RulesChoice} RulesChoice */

/**
 * The `<optgroup>`s of a list of presets.
 * @param {Config} config
 * @param {string} [selected]
 */
export function presetGroups(config, selected) {
  return [...new Set(config.presets.map(({ group }) => group))].map((group) =>
    h(
      "optgroup",
      { label: t(`presets.${group}`) },
      config.presets
        .filter((preset) => preset.group === group)
        .map(({ name, options }) =>
          h(
            "option",
            { value: name, selected: name === selected, title: traits(options).join(" · ") },
            t(`preset.${name}`),
          ),
        ),
    ),
  );
}

/**
 * A labelled list of presets. House rules carry over to the next preset, as far as they fit it.
 * @param {Config} config
 * @param {RulesChoice} rules
 * @param {(rules: RulesChoice) => void} [change] without this, the rules are only shown
 */
export function presetField(config, rules, change) {
  const pick = async () => {
    const preset = select.value;
    const next = await withPreset(config, rules, preset);
    if (select.value === preset) change?.(next);
  };
  const select = h(
    "select",
    { "data-key": "preset", disabled: !change, onchange: pick },
    presetGroups(config, rules.preset),
  );
  return h("label", { class: "field preset" }, t("rules.label"), select);
}

/**
 * @param {Config} config
 * @param {RulesChoice} rules
 */
export function traitsEl(config, rules) {
  return h(
    "p",
    { class: "traits muted" },
    traits(optionsOf(config, rules)).map((trait, nth) => [nth > 0 && " · ", h("span", null, trait)]),
  );
}

/**
 * "25,000 points, return 30,000", "uma +20/+10/−10/−20", "red fives", "ends below zero"
 * @param {Record<string, any>} rules every option
 */
function traits(rules) {
  const start = { points: points(rules.start_points), back: points(rules.return_points) };
  const uma = rules.uma.map(
    (/** @type {number} */ one) => `${one > 0 ? "+" : one < 0 ? "−" : ""}${Math.abs(one) / 1000}`,
  );
  const aborts = ["nine_terminals", "four_winds", "four_riichi", "four_kans"].some((name) => rules[`abort_${name}`]);
  return [
    rules.start_points === rules.return_points ? t("trait.points", start) : t("trait.oka", start),
    rules.uma_one_above.length + rules.uma_one_below.length > 0
      ? t("trait.floating-uma")
      : t("trait.uma", { uma: uma.join("/") }),
    rules.red_fives.some(Boolean) ? t("trait.reds") : t("trait.no-reds"),
    !rules.open_tanyao && t("trait.no-open-tanyao"),
    !rules.ippatsu && t("trait.no-ippatsu"),
    !rules.ura_dora && t("trait.no-ura"),
    !rules.kan_dora && t("trait.no-kan-dora"),
    rules.kuikae && t("trait.kuikae"),
    !rules.kan_after_riichi && t("trait.no-riichi-kan"),
    rules.two_han_counters > 0 && t("trait.two-han", { count: rules.two_han_counters }),
    rules.kiriage && t("trait.kiriage"),
    rules.double_wait_yakuman && t("trait.double-yakuman"),
    rules.double_ron === "head-bump" && t("trait.head-bump"),
    !aborts && t("trait.no-aborts"),
    !rules.pao && t("trait.no-pao"),
    rules.noten_points_each === 0 && t("trait.no-noten"),
    rules.counter_points_each === 0 && t("trait.no-counters"),
    rules.dealer_stays_on === "win" && t("trait.win-renchan"),
    rules.bust && t("trait.bust"),
    rules.ties === "seat-order" && t("trait.seat-ties"),
  ].filter(Boolean);
}

/** What was asked for, and what the last preset made of it: passing through a preset must lose nothing. */
let carried = { wanted: /** @type {RulesChoice["changes"]} */ ({}), gave: "" };

/** @param {RulesChoice} rules */
const keyOf = ({ preset, changes }) => JSON.stringify([preset, Object.entries(changes).sort()]);

/**
 * @param {Config} config
 * @param {RulesChoice} rules
 * @param {string} preset
 * @returns {Promise<RulesChoice>}
 */
async function withPreset(config, rules, preset) {
  const wanted = carried.gave === keyOf(rules) ? carried.wanted : rules.changes;
  const usual = optionsOf(config, { preset, changes: {} });
  const differing = Object.entries(wanted).filter(
    ([name, value]) => name !== "players" && String(value) !== String(usual[name]),
  );
  const next = { preset, changes: await fitting(preset, Object.fromEntries(differing)) };
  carried = { wanted, gave: keyOf(next) };
  const dropped = differing.filter(([name]) => !(name in next.changes));
  const options = dropped
    .map(([name, value]) => t(name === "rounds" ? `length.${value}` : `option.${name}`))
    .join("; ");
  if (options) toast(t("house.dropped", { preset: t(`preset.${preset}`), options }));
  else if (houseRuleCount(next) > 0) toast(t("house.kept"));
  return next;
}

/**
 * As many of the changes as the preset can take.
 * @param {string} preset
 * @param {RulesChoice["changes"]} changes
 */
async function fitting(preset, changes) {
  /** @param {RulesChoice["changes"]} changes */
  const fits = (changes) =>
    checkRules({ preset, changes }).then(
      () => true,
      (refusal) => ![400, 422].includes(refusal.status), // a failed request is no reason to drop anything
    );
  if (Object.keys(changes).length === 0 || (await fits(changes))) return changes;
  /** @type {RulesChoice["changes"]} */
  const kept = {};
  // Twice, since one change may need a later one.
  for (const [name, value] of [...Object.entries(changes), ...Object.entries(changes)]) {
    if (!(name in kept) && (await fits({ ...kept, [name]: value }))) kept[name] = value;
  }
  return kept;
}
