/** House rules: a preset's options, to read or to change. The server lists them, and judges them. */

import { api } from "./api.js";
import { button } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { has, t } from "./i18n.js";

/** @typedef {import("./messages.js").Config} Config */
/** @typedef {import("./messages.js").Option} Option */
/** @typedef {import("./messages.js").RulesChoice} RulesChoice */

const CHOSEN_ELSEWHERE = ["players", "rounds"];
const THREE_PLAYERS_ONLY = ["tsumo_loss", "nuki_dora"];
/** Options that mean nothing while one of these others is off, and so are not shown then. */
const NEEDS = new Map([
  ["kan_ura_dora", ["ura_dora", "kan_dora"]],
  ["open_kan_indicator", ["kan_dora"]],
  ["riichi_ankan", ["kan_after_riichi"]],
  ["riichi_ankan_drawn_only", ["kan_after_riichi"]],
  ["ippatsu_with_chankan", ["ippatsu"]],
  ["ippatsu_meets_minimum", ["ippatsu"]],
  ["pao_four_kans", ["pao"]],
  ["pao_counts_ankan", ["pao"]],
  ["pao_whole_hand", ["pao"]],
  ["pao_ron_counters", ["pao"]],
  ["bust_at_zero", ["bust"]],
]);

/**
 * Every option's value.
 * @param {Config} config
 * @param {RulesChoice} rules
 * @returns {Record<string, any>}
 */
export function optionsOf(config, { preset, changes }) {
  return { ...config.presets.find(({ name }) => name === preset)?.options, ...changes };
}

/** @param {RulesChoice} rules */
export function houseRuleCount({ changes }) {
  return Object.keys(changes).filter((name) => name !== "rounds").length;
}

/**
 * "Tenhou · East only · 2 house rules"
 * @param {Config} config
 * @param {RulesChoice} rules
 */
export function rulesSummary(config, rules) {
  const count = houseRuleCount(rules);
  const length = t(`length.${optionsOf(config, rules).rounds}`);
  return [t(`preset.${rules.preset}`), length, count > 0 && t("house.count", { count })].filter(Boolean).join(" · ");
}

/**
 * Counts the house rules, and opens them.
 * @type {(...given: Parameters<typeof openHouseRules>) => HTMLElement}
 */
export function houseRulesButton(config, rules, change) {
  const count = houseRuleCount(rules);
  const label = count > 0 ? t("house.count", { count }) : t("house.title");
  return button(label, () => openHouseRules(config, rules, change), { "data-key": "house" });
}

/**
 * @param {Config} config
 * @param {RulesChoice} rules
 * @param {(rules: RulesChoice) => void} [change] without this, the rules are only shown
 */
export function openHouseRules(config, rules, change) {
  const preset = optionsOf(config, { ...rules, changes: {} });
  const values = optionsOf(config, rules);
  /** @param {string} name */
  const differs = (name) => String(values[name]) !== String(preset[name]);
  const hidden = values.players === 3 ? CHOSEN_ELSEWHERE : [...CHOSEN_ELSEWHERE, ...THREE_PLAYERS_ONLY];
  const options = config.options.filter(({ name }) => !hidden.includes(name));
  const list = h("fieldset", { class: "options", disabled: !change });
  const error = h("p", { class: "error", role: "alert" });

  /** @param {Option} option */
  const row = (option) => {
    const { name } = option;
    const badge = h("span", { class: "badge", hidden: !differs(name) }, t("house.changed"));
    /** @param {unknown} value */
    const set = (value) => {
      values[name] = value;
      badge.hidden = !differs(name);
      filter();
    };
    const control = name.startsWith("uma_")
      ? otherUma(option, values[name], () => values.uma, set)
      : controlFor(option, values[name], set);
    return [
      has(`options.from.${name}`) && h("h3", null, t(`options.from.${name}`)),
      h("label", { "data-option": name }, h("span", null, t(`option.${name}`), " ", badge), control),
    ];
  };
  const nothing = h("p", { class: "muted", hidden: true }, t("house.none-found"));
  const filter = () => {
    const words = search.value.normalize("NFKC").toLowerCase().split(/\s+/).filter(Boolean);
    for (const line of list.querySelectorAll("h3, label")) {
      const name = line.getAttribute("data-option") ?? "";
      const isMoot = NEEDS.get(name)?.some((other) => !values[other]) ?? false;
      const text = `${name} ${line.firstChild?.textContent}`.normalize("NFKC");
      const isFound = line.matches("label") && words.every((word) => text.toLowerCase().includes(word));
      line.toggleAttribute("hidden", isMoot || (words.length > 0 && !isFound));
    }
    nothing.hidden = list.querySelector("label:not([hidden])") !== null;
  };
  const label = t("house.search");
  const search = h("input", { type: "search", class: "options-search", placeholder: label, "aria-label": label });
  search.oninput = filter;
  const showAll = () => {
    search.value = "";
    filter();
  };
  const reset = () => {
    for (const { name } of options) values[name] = preset[name];
    fill(list, options.map(row));
    fill(error);
    showAll();
  };
  /** @param {Event} event */
  const apply = async (event) => {
    event.preventDefault();
    const changed = { ...rules, changes: Object.fromEntries(Object.entries(values).filter(([name]) => differs(name))) };
    try {
      await checkRules(changed);
    } catch (refusal) {
      const { message, option } = /** @type {import("./api.js").ApiError} */ (refusal);
      fill(error, message);
      showAll();
      /** @type {HTMLElement | null} */
      const culprit = list.querySelector(`[data-option="${option}"] :is(input, select)`);
      culprit?.focus();
      culprit?.closest("label")?.scrollIntoView();
      return;
    }
    dialog.close();
    change?.(changed);
  };

  const buttons = h(
    "div",
    { class: "row options-foot" },
    error,
    button(t("house.reset"), reset),
    h("button", { class: "primary" }, t("house.apply")),
  );
  const form = h("form", { onsubmit: apply }, fill(list, options.map(row)), change && buttons);
  filter();
  form.addEventListener("invalid", showAll, true); // a hidden field could not show its fault
  const dialog = openDialog(`${t("house.title")} · ${t(`preset.${rules.preset}`)}`, search, nothing, form);
}

/**
 * Throws an `ApiError` with the reason, if the rules make no sense.
 * @param {RulesChoice} rules
 */
export async function checkRules(rules) {
  await api("/api/yaku", { body: rules });
}

/**
 * An uma that is either unused, and so empty, or has a number for each place.
 * @param {Option} option
 * @param {number[]} value
 * @param {() => number[]} usual
 * @param {(value: unknown) => void} set
 */
function otherUma(option, value, usual, set) {
  let numbers = value.length > 0 ? controlFor(option, value, set) : null;
  const toggle = () => {
    numbers?.remove();
    numbers = box.checked ? controlFor(option, usual(), set) : null;
    if (numbers) box.after(numbers);
    set(box.checked ? usual() : []);
  };
  const box = h("input", { type: "checkbox", checked: value.length > 0, onchange: toggle });
  return [box, numbers];
}

/**
 * @param {Option} option
 * @param {any} value
 * @param {(value: unknown) => void} set
 */
function controlFor({ name, kind, choices, within }, value, set) {
  if (kind === "bool") {
    const box = h("input", { type: "checkbox", checked: value, onchange: () => set(box.checked) });
    return box;
  }
  if (kind === "choice") {
    /** @param {string} one */
    const word = (one) => t(has(`choice.${name}.${one}`) ? `choice.${name}.${one}` : `choice.${one}`);
    const picker = h(
      "select",
      { onchange: () => set(choices[picker.selectedIndex]) },
      choices.map((one) => h("option", { selected: one === value }, typeof one === "string" ? word(one) : one)),
    );
    return picker;
  }
  const [min, max] = within ?? [];
  const inputs = [value].flat().map((one) => h("input", { type: "number", required: true, min, max, value: one }));
  const oninput = () => set(kind === "number" ? inputs[0].valueAsNumber : inputs.map((one) => one.valueAsNumber));
  inputs.slice(1).forEach((input, place) => {
    input.ariaLabel = t("house.nth", { number: place + 2 });
  });
  return h("span", { class: kind === "number" ? "one-number" : "numbers", oninput }, inputs);
}
