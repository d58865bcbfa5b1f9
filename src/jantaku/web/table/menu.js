/** The table's menu: leaving, this browser's settings, the rules in play, the keys and the wall's hash. */

import { h } from "../lib/dom.js";
import { openHouseRules, optionsOf, rulesSummary } from "../lib/house-rules.js";
import { t } from "../lib/i18n.js";
import { keysEl } from "../lib/menu.js";
import { isAlone } from "../lib/names.js";
import { button, checkbox, cornersSwitch, languagePicker } from "../lib/page.js";
import { remember, setting } from "../lib/settings.js";
import { abandonButton } from "./abandon.js";
import { SWITCHES } from "./switches.js";

const KEYS = {
  "keys.move": "← →",
  "keys.confirm": "Enter",
  "keys.calls": "C P K",
  "keys.win": "W",
  "keys.riichi": "R",
  "keys.north": "N",
  "keys.pass": "S",
  "keys.toggles": "1 2 3",
  "keys.hint": "H",
  "keys.tools": "Y G M O",
};

/**
 * @param {import("../lib/messages.js").Config} config
 * @param {import("../lib/messages.js").Room} room
 * @param {import("../lib/messages.js").Table} table
 * @param {{change: () => void, declareNoten: (on: boolean) => void}} on `change` follows a switch
 */
export function menuParts(config, room, { toggles, commitment }, on) {
  const { id, phase, settings, solo, spectators } = room;
  const { rules } = settings;
  const switches = Object.entries(SWITCHES).map(([name, start]) =>
    checkbox(t(`menu.${name}`), setting(name, start), (checked) => {
      remember(name, checked);
      on.change();
    }),
  );
  const mayHide = toggles && optionsOf(config, rules).may_declare_noten;
  return [
    h(
      "div",
      { class: "row" },
      languagePicker(),
      h("a", { class: "button", href: "/" }, t("menu.leave")),
      phase === "playing" && isAlone(room) && abandonButton(id),
    ),
    h("p", { class: "muted" }, t(solo ? "menu.kept" : "menu.goes-on")),
    h(
      "div",
      null,
      cornersSwitch(),
      switches,
      document.fullscreenEnabled && checkbox(t("menu.fullscreen"), Boolean(document.fullscreenElement), fillScreen),
      mayHide && checkbox(t("toggle.declare_noten"), toggles.declare_noten, on.declareNoten),
    ),
    button(rulesSummary(config, rules), () => openHouseRules(config, rules)),
    spectators > 0 && h("p", null, t("room.spectators", { count: spectators })),
    keysEl(KEYS, t("keys.mouse")),
    h(
      "div",
      null,
      h("h3", null, t("walls.hash")),
      h("code", null, commitment),
      h("p", { class: "muted" }, t("walls.about")),
    ),
  ];
}

/** @param {boolean} isFull */
function fillScreen(isFull) {
  document.querySelector("dialog")?.close(); // which the full screen would cover
  if (isFull) document.documentElement.requestFullscreen();
  else if (document.fullscreenElement) document.exitFullscreen();
}
