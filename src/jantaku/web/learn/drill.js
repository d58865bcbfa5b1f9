/** An endless drill. The address's hash names it. */

import { api } from "../lib/api.js";
import { chosenSettings } from "../lib/chosen.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { has, language, t } from "../lib/i18n.js";
import { loaded, main, startPage } from "../lib/page.js";
import { tileEl } from "../lib/tiles.js";
import { proseEl } from "./prose.js";
import { Study } from "./study.js";

/** @typedef {import("./types.js").DrillQuestion} Question */
/** @typedef {import("./types.js").DrillOption} Option */

const { rules } = chosenSettings(await loaded(api("/api/config")));
const study = new Study((action) => answer([action]));

/** @type {Question | undefined} */
let question;
/** @type {import("./types.js").Marking | undefined} */
let marking;
/** @type {string[]} */
let chosen = [];

function drill() {
  const name = location.hash.slice(1);
  return name !== "deck" && has(`drill.${name}.about`) ? name : "efficiency";
}

function ask() {
  return study.attempt(async () => {
    question = await api(`/api/drills/${drill()}`, { body: { rules } });
    [marking, chosen] = [undefined, []];
  }, draw);
}

/** @param {string[]} given */
function answer(given) {
  if (marking) return;
  study.attempt(async () => {
    marking = await api(`/api/drills/${drill()}/answer`, { body: { rules, seed: question?.seed, answer: given } });
    chosen = given.map((one) => one.replace(/ held$/, ""));
  }, draw);
}

/** @param {Option} option */
function choose({ id, group }) {
  const rivals = question?.options.filter((one) => question?.form === "each" && one.group === group) ?? [];
  const kept = chosen.filter((other) => other !== id && !rivals.some((one) => one.id === other));
  chosen = chosen.includes(id) ? kept : [...kept, id];
  drawPanel();
}

function draw() {
  if (question) {
    const marks = marking?.right.map((action) => ({ action, isAdvised: true }));
    const choices = question.form === "discard" ? question.choices : undefined;
    study.show({ snapshot: question.snapshot, choices, marks, isAnswered: Boolean(marking) });
  }
  drawPanel();
}

function drawPanel() {
  const next = button(t("drill.next"), ask, { class: "primary", "data-first": true, "data-key": "next" });
  const { progress } = marking ?? question ?? {};
  study.element.dataset.seed = String(question?.seed);
  study.tell({
    title: t(`drill.${drill()}`),
    back: "/learn#drills",
    note: progress && t("drill.streak", { count: progress.streak }),
    ...(question && !marking ? asking(question) : { body: question && explanation(question), foot: next }),
  });
}

/** @param {Question} question */
function asking({ ask, form, options }) {
  const groups = [...new Set(options.map(({ group }) => group))];
  /** @param {Option} option */
  const optionEl = (option) =>
    button(labelOf(option), () => choose(option), {
      "aria-pressed": chosen.includes(option.id),
      "data-option": option.id,
      "data-key": option.id,
      "data-first": option === options[0],
      "data-repeats": true,
    });
  const rows = groups.map((nth) =>
    h("div", { class: "answers" }, options.filter(({ group }) => group === nth).map(optionEl)),
  );
  const disabled = chosen.length < (form === "each" ? groups.length : 1);
  const check = button(t("drill.check"), () => answer(chosen), { class: "primary", disabled, "data-key": "check" });
  return { body: [proseEl(ask[language()]), rows], foot: form !== "discard" && check };
}

/** @param {Option} option */
function labelOf({ id, label }) {
  return label ? label[language()] : tileEl(id);
}

/** @param {Question} question */
function explanation({ options }) {
  if (!marking) return null;
  const { is_right, right, why } = marking;
  /** @param {import("./types.js").Line} line */
  const lineEl = ({ id, text }) =>
    h(
      "li",
      { class: right.includes(id) ? "is-right" : chosen.includes(id) && "is-wrong" },
      proseEl(text[language()]),
      chosen.includes(id) && h("span", { class: "badge" }, t("coach.guess")),
    );
  const given = options.filter(({ id }) => chosen.includes(id)).map(labelOf);
  return [
    h(
      "p",
      { class: ["feedback row", is_right ? "is-right" : "is-wrong"] },
      h("b", null, t(is_right ? "drill.right" : "drill.wrong")),
      !is_right &&
        given.length > 0 && [h("span", { class: "muted" }, t("coach.guess")), given.map((one) => h("span", null, one))],
    ),
    h("ul", { class: "reasons" }, why.map(lineEl)),
  ];
}

fill(main, study.element);
addEventListener("hashchange", () => location.reload());
await startPage({ areas: ["table", "play", "coach", "practice"], draw });
await ask();
