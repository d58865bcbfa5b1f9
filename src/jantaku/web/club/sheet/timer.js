/** The round timer, which every phone shows alike. */

import { button, field } from "../../lib/controls.js";
import { ask, complain } from "../../lib/dialogs.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { remember, setting } from "../../lib/settings.js";
import { clockText, lastDealsText } from "./words.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

const TICK = 250; // milliseconds
let ticking = 0;

/** @param {Sheet} sheet */
export function timerEl(sheet) {
  const { timer, event } = sheet.scene;
  const canSet = sheet.scene.can_write && !event;
  clearInterval(ticking);
  if (!timer) return canSet && button(t("timer.title"), () => openTimer(sheet), { "data-key": "timer" });
  const clock = h("span", { role: "timer" });
  const look = { class: ["clock", event && "hall", !timer.running && "paused"], "data-key": "timer" };
  const element = canSet ? button(clock, () => openTimer(sheet), look) : h("span", look, clock);
  const tick = () => {
    const left = Math.ceil(sheet.secondsLeft);
    const text = left ? clockText(left) : event ? lastDealsText(event.deals_left) : t("timer.up");
    if (text !== clock.textContent) fill(clock, text);
    element.classList.toggle("up", left === 0);
  };
  tick();
  ticking = setInterval(tick, TICK);
  return element;
}

/** @param {Sheet} sheet */
function openTimer(sheet) {
  const { timer } = sheet.scene;
  const minutes = h("input", { type: "number", required: true, min: 1, max: 600, value: setting("sheet-minutes", 90) });
  const submit = () => {
    remember("sheet-minutes", minutes.valueAsNumber);
    return sheet.write("timer", { minutes: minutes.valueAsNumber });
  };
  /** @type {(label: string, body: object) => HTMLElement} */
  const order = (label, body) => button(label, () => sheet.write("timer", body).then(() => dialog.close(), complain));
  const dialog = ask(
    { title: t("timer.title"), action: timer ? t("timer.restart") : t("timer.start"), submit },
    timer &&
      h(
        "div",
        { class: "tools" },
        order(timer.running ? t("timer.pause") : t("timer.resume"), { running: !timer.running }),
        order(t("timer.off"), { minutes: 0 }),
      ),
    field(t("timer.minutes"), minutes),
    h("p", { class: "muted" }, t("timer.effect")),
  );
}
