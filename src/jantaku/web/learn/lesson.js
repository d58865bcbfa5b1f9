/** A lesson at the table. The address's hash names it. The server plays it, and says what each answer leads to. */

import { api } from "../lib/api.js";
import { chosenSettings } from "../lib/chosen.js";
import { button } from "../lib/controls.js";
import { complain } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { loaded, main, startPage } from "../lib/page.js";
import { tilesEl } from "../lib/tiles.js";
import { resultEl } from "../table/result.js";
import { standingsEl } from "../table/standings.js";
import { firstGameButton } from "./lesson-list.js";
import { figureEl, proseEl } from "./prose.js";
import { Study, seatNames } from "./study.js";

/** @typedef {import("./types.js").LessonStep} Step */

const FRAME = 350; // milliseconds at pace 1
/** @type {[import("../lib/messages.js").Config, import("./types.js").LessonLine[]]} */
const [config, lessons] = await loaded(Promise.all([api("/api/config"), api("/api/lessons")]));
const { rules } = chosenSettings(config);
const study = new Study(answer);

let place = 0;
/** @type {string[]} */
let answers = [];
/** @type {Step | undefined} */
let step;
let isFinished = false;
/** @type {symbol | undefined} the request whose answer is awaited or being shown */
let pending;

/** @param {string} given */
function answer(given) {
  if (!pending && !isFinished) go([...answers, given]);
}

/** @param {string[]} wanted */
async function go(wanted) {
  const own = Symbol();
  pending = own;
  study.element.ariaBusy = "true";
  try {
    /** @type {Step | null} */
    const next = await api(`/api/lessons/${lessons[place].id}`, { body: { rules, answers: wanted } });
    const isOnward = next && step && wanted.length > answers.length;
    for (const snapshot of isOnward && config.pace > 0 ? next.frames : []) {
      if (pending !== own || snapshot.happened.length === 0) break;
      study.show({ snapshot, pace: config.pace });
      await new Promise((resolve) => setTimeout(resolve, FRAME * config.pace));
    }
    if (pending !== own) return;
    isFinished = next === null;
    if (next) [step, answers] = [next, wanted.slice(0, next.number)];
    draw();
    study.focus();
  } catch (error) {
    complain(error);
  }
  if (pending === own) [pending, study.element.ariaBusy] = [undefined, null];
}

function draw() {
  if (!step) return;
  const { frames, choices, sheet, taught, number, steps } = step;
  const snapshot = frames[frames.length - 1];
  const names = seatNames(snapshot);
  const standings = sheet === "standings" && snapshot.standings;
  study.element.dataset.taught = taught.join(" ");
  study.element.dataset.step = isFinished ? "finished" : `${lessons[place].id} ${number}`;
  study.show({
    snapshot,
    choices: isFinished ? [] : choices,
    sheet: standings ? standingsEl(standings, names, snapshot.seat) : sheet && resultEl(snapshot, names),
  });
  study.tell({
    title: t("lesson.of", { number: place + 1, count: lessons.length }),
    back: "/learn#lessons",
    note: h("progress", { value: number + Number(isFinished), max: steps, "aria-label": t("lesson.progress") }),
    ...(isFinished ? ending() : asking(step)),
  });
}

/** @param {Step} step */
function asking({ say, wrong, show, options, choices, number }) {
  /** @type {(option: string, nth: number) => HTMLElement} */
  const optionEl = (option, nth) =>
    button(/[mpsz]$/.test(option) ? tilesEl(option) : option, () => answer(option), {
      "data-option": option,
      "data-first": nth === 0,
    });
  const isReading = options.length === 0 && choices.length === 0;
  return {
    body: [
      wrong && proseEl(wrong[language()], { class: "feedback is-wrong", role: "alert" }),
      proseEl(say[language()]),
      show.length > 0 && h("div", { class: "rows" }, show.map(figureEl)),
    ],
    foot: [
      options.length > 0 && h("div", { class: "answers" }, options.map(optionEl)),
      isReading && [
        number > 0 && button(t("lesson.back"), () => pending || go(answers.slice(0, -1)), { class: "quiet" }),
        button(t("lesson.next"), () => answer("next"), { class: "primary", "data-option": "next", "data-first": true }),
      ],
    ],
  };
}

function ending() {
  const next = lessons[place + 1];
  const onward = { class: "button primary", href: `#${next?.id}`, "data-first": true };
  return {
    body: [
      h("p", { class: "feedback is-right" }, t("lesson.finished", { title: lessons[place].title[language()] })),
      next ? null : h("p", null, t("lesson.game.about")),
    ],
    foot: next ? h("a", onward, t("lesson.onward", { number: place + 2 })) : firstGameButton(rules, true),
  };
}

function begin() {
  place = Math.max(
    lessons.findIndex(({ id }) => `#${id}` === location.hash),
    0,
  );
  answers = [];
  return go([]);
}

fill(main, study.element);
addEventListener("hashchange", begin);
await startPage({ areas: ["table", "play", "learn", "practice"], draw });
await begin();
