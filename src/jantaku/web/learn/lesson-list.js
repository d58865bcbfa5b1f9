/** The list of lessons, and the short game with the coach on in which they end. */

import { api } from "../lib/api.js";
import { chosenSettings } from "../lib/chosen.js";
import { button } from "../lib/controls.js";
import { complain } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";

/** @typedef {import("./types.js").LessonLine} LessonLine */
/** @typedef {import("../lib/messages.js").RulesChoice} RulesChoice */

export async function lessonListEl() {
  /** @type {[import("../lib/messages.js").Config, LessonLine[]]} */
  const [config, lessons] = await Promise.all([api("/api/config"), api("/api/lessons")]);
  const { rules } = chosenSettings(config);
  const next = lessons.find(({ is_finished }) => !is_finished);
  /** @type {(lesson: LessonLine, place: number) => HTMLElement} */
  const line = ({ id, title, is_finished }, place) =>
    h(
      "li",
      null,
      h(
        "a",
        { class: ["button", id === next?.id && "primary"], href: `/lesson#${id}` },
        h("b", null, place + 1),
        title[language()],
        is_finished && h("span", { class: "badge gain" }, t("lessons.finished")),
      ),
    );
  return [
    h("p", null, t("lessons.about", { rules: t(`preset.${rules.preset}`) })),
    h("ol", { class: "lesson-list" }, lessons.map(line)),
    h("div", { class: "row" }, firstGameButton(rules, !next), h("p", { class: "muted" }, t("lesson.game.about"))),
  ];
}

/**
 * @param {RulesChoice} rules
 * @param {boolean} isNext whether it is the thing to do now
 */
export function firstGameButton({ preset, changes }, isNext) {
  const open = async () => {
    start.disabled = true;
    try {
      const settings = { rules: { preset, changes: { ...changes, rounds: 1 } }, bots: ["novice"] };
      const room = await api("/api/rooms", { body: { name: setting("name", ""), solo: true, settings } });
      remember("coach", true);
      location.assign(room.path);
    } catch (error) {
      complain(error);
    }
    start.disabled = false;
  };
  const start = button(t("lesson.game"), open, { class: isNext && "primary", "data-first": true });
  return start;
}
