/** The learn page. The address's hash names the section, and `?rules=` the preset of the yaku list. */

import { glossaryEl } from "../glossary/glossary.js";
import { api } from "../lib/api.js";
import { h, refill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { cornersSwitch, main, setTitle, startPage } from "../lib/page.js";
import { presetGroups } from "../lib/presets.js";
import { drillListEl } from "./drill-list.js";
import { guideEl } from "./guide.js";
import { lessonListEl } from "./lesson-list.js";
import { tabsEl } from "./tabs.js";
import { yakuListEl } from "./yaku.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @type {Record<string, () => Child | Promise<Child>>} */
const SECTIONS = {
  lessons: lessonListEl,
  drills: drillListEl,
  guide,
  yaku,
  glossary: glossaryEl,
};
let drawings = 0;

async function draw() {
  const drawing = ++drawings;
  const shown = Object.keys(SECTIONS).find((name) => `#${name}` === location.hash) ?? "lessons";
  const content = await Promise.resolve(SECTIONS[shown]()).catch((error) =>
    h("p", { class: "error", role: "alert" }, error.message),
  );
  if (drawing !== drawings) return;
  setTitle(t(`learn.${shown}`));
  const hasTiles = shown === "guide" || shown === "yaku";
  refill(main, h("h1", null, t("learn.title")), tabsEl(shown), hasTiles && cornersSwitch(), content);
}

function guide() {
  return [guideEl(), h("p", null, h("a", { class: "button primary", href: "/" }, t("learn.play")))];
}

/** For the server's own rules, until the reader picks a preset. */
async function yaku() {
  /** @type {import("../lib/messages.js").Config} */
  const config = await api("/api/config");
  const picked = config.presets.find(({ name }) => name === new URLSearchParams(location.search).get("rules"))?.name;
  const rules = picked ? { preset: picked, changes: {} } : config.rules;
  const isHouse = Object.keys(config.rules.changes).length > 0;
  const pick = () => {
    history.replaceState(null, "", `/learn${picker.value && `?rules=${picker.value}`}#yaku`);
    draw();
  };
  const picker = h(
    "select",
    { "data-key": "rules", onchange: pick },
    isHouse && h("option", { value: "" }, t("learn.house-rules")),
    presetGroups(config),
  );
  picker.value = picked ?? (isHouse ? "" : rules.preset);
  return [h("label", { class: "field learn-rules" }, t("rules.label"), picker), await yakuListEl(rules)];
}

addEventListener("hashchange", draw);
await startPage({ areas: ["learn", "practice", "rules"], nav: "learn", offersRecovery: true, draw });
