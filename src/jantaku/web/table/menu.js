/** The table's menu: leaving, this browser's settings, the rules in play, the keys and the wall's hash. */

import { openGlossary } from "../glossary/term.js";
import { button, checkbox } from "../lib/controls.js";
import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { openHouseRules, optionsOf, rulesSummary } from "../lib/house-rules.js";
import { t } from "../lib/i18n.js";
import { keysEl } from "../lib/menu.js";
import { isAlone } from "../lib/names.js";
import { cornersSwitch, languagePicker } from "../lib/page.js";
import { remember, setting } from "../lib/settings.js";
import { abandonButton } from "./abandon.js";
import { SWITCHES } from "./switches.js";
import { totalsEl } from "./totals.js";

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
 * @param {{change: () => void, declareNoten: (on: boolean) => void, end: () => void}} on `change` follows a switch
 */
export function menuParts(config, room, { toggles, commitment }, on) {
  const { id, phase, settings, solo, spectators, you, back, totals } = room;
  const { rules } = settings;
  const isPlaying = phase === "playing" && you !== null;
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
      button(t("tools.glossary"), () => openGlossary()),
      isPlaying && solo && abandonButton(id),
      isPlaying && !solo && !back && endButton(isAlone(room), on.end),
    ),
    phase === "playing" &&
      h("p", { class: "muted" }, you === null ? watchingText(room) : t(isAlone(room) ? "menu.kept" : "menu.goes-on")),
    totals.length > 0 && totalsEl(totals),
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

/** @param {import("../lib/messages.js").Room} room */
export function watchingText({ solo, back }) {
  return t(solo || back ? "room.watching" : "room.watching-for-now");
}

/**
 * @param {boolean} isAlone whether nobody else has to agree
 * @param {() => void} end
 */
function endButton(isAlone, end) {
  const confirm = () => {
    document.querySelector("dialog")?.close();
    const action = t(isAlone ? "end.title" : "end.propose");
    const about = h("p", null, t("end.about"), " ", !isAlone && t("end.all"));
    ask({ title: t("end.title"), action, look: "danger", submit: async () => end() }, about);
  };
  return button(t("end.title"), confirm, { class: "quiet danger", "data-key": "end" });
}

/** @param {boolean} isFull */
function fillScreen(isFull) {
  document.querySelector("dialog")?.close(); // which the full screen would cover
  if (isFull) document.documentElement.requestFullscreen();
  else if (document.fullscreenElement) document.exitFullscreen();
}
