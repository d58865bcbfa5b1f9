/** The choices that make a game, on the home page and in a lobby. */

import { toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { houseRulesButton, optionsOf } from "../lib/house-rules.js";
import { t } from "../lib/i18n.js";
import { botName } from "../lib/names.js";
import { presetField, traitsEl } from "../lib/presets.js";

/** @typedef {import("../lib/messages.js").Config} Config */
/** @typedef {import("../lib/chosen.js").Settings} Settings */

const CLOCKS = [
  [5, 10],
  [5, 20],
  [10, 20],
  [20, 60],
  [60, 0],
  [300, 0],
];
const CLAIM_SECONDS = [3, 5, 10, 20];

/**
 * A labelled list, which always holds the present value.
 * @template Value
 * @param {string} key
 * @param {string} label
 * @param {Value[]} usual
 * @param {Value} value
 * @param {(value: Value) => string} name
 * @param {((value: Value) => void) | undefined} change
 * @param {(value: Value) => boolean} [isOffered]
 */
function picker(key, label, usual, value, name, change, isOffered = () => true) {
  /** @param {Value} one */
  const isPresent = (one) => JSON.stringify(one) === JSON.stringify(value);
  const values = usual.some(isPresent) ? usual : [...usual, value];
  const select = h(
    "select",
    { "data-key": key, disabled: !change, onchange: () => change?.(values[select.selectedIndex]) },
    values.map((one) =>
      h("option", { value: String(one), selected: isPresent(one), disabled: !isOffered(one) }, name(one)),
    ),
  );
  return h("label", { class: ["field", key] }, label, select);
}

/**
 * @param {Config} config
 * @param {string} bot
 * @param {Settings["rules"]} rules
 */
function canPlay(config, bot, rules) {
  const options = optionsOf(config, rules);
  return Object.entries(config.bot_needs[bot] ?? {}).every(([name, value]) => String(options[name]) === String(value));
}

/**
 * Puts Steady in the place of an outside bot that cannot play these rules, and says so.
 * @param {Config} config
 * @param {Settings} settings
 */
function withAbleBots(config, settings) {
  const unable = settings.bots.filter((bot) => !canPlay(config, bot, settings.rules));
  if (unable.length > 0) toast(t("settings.swapped", { name: botName(unable[0]), other: botName("steady") }));
  return { ...settings, bots: settings.bots.map((bot) => (unable.includes(bot) ? "steady" : bot)) };
}

/**
 * The clock is asked for only where the settings have one.
 * @param {Config} config
 * @param {Settings} settings
 * @param {number} people who will take seats
 * @param {(settings: Settings) => void} [change] without this, the settings are only shown
 */
export function settingsEl(config, settings, people, change) {
  const { rules, bots, clock, claim_seconds } = settings;
  const { players, rounds } = optionsOf(config, rules);
  /** @type {<Value>(changes: (value: Value) => Partial<Settings>) => ((value: Value) => void) | undefined} */
  const setter = (changes) => change && ((value) => change(withAbleBots(config, { ...settings, ...changes(value) })));
  const setRounds = setter((rounds) => ({ rules: { ...rules, changes: { ...rules.changes, rounds } } }));
  const setRules = setter((/** @type {Settings["rules"]} */ rules) => ({ rules }));
  const seated = Array.from({ length: players - people }, (_, place) => bots[place % bots.length]);
  /** @param {string} bot */
  const isAble = (bot) => canPlay(config, bot, rules);
  /** @param {string} bot */
  const botLabel = (bot) => (isAble(bot) ? botName(bot) : t("settings.unable", { name: botName(bot) }));
  const botPickers = seated.map((bot, place) => {
    const setBot = setter((/** @type {string} */ name) => ({ bots: seated.with(place, name) }));
    return picker(`bot-${place}`, t("settings.bot", { number: place + 1 }), config.bots, bot, botLabel, setBot, isAble);
  });
  return h(
    "div",
    { class: "settings" },
    presetField(config, rules, setRules),
    picker("length", t("rules.length"), [1, 2], rounds, (count) => t(`length.${count}`), setRounds),
    traitsEl(config, rules),
    claim_seconds !== undefined && [
      picker(
        "clock",
        t("settings.clock"),
        [...CLOCKS, null],
        clock ? [clock.turn, clock.bank] : null,
        (times) => (times ? t("settings.times", { turn: times[0], bank: times[1] }) : t("settings.no-clock")),
        setter((times) => ({ clock: times && { turn: times[0], bank: times[1] } })),
      ),
      picker(
        "claim",
        t("settings.claim"),
        CLAIM_SECONDS,
        claim_seconds,
        (count) => t("settings.seconds", { count }),
        setter((seconds) => ({ claim_seconds: seconds })),
      ),
    ],
    seated.length > 0 && h("div", { class: "bots" }, botPickers),
    houseRulesButton(config, rules, setRules),
  );
}
