/** The deck of the learner's own mistakes. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { language, t, timeText } from "../lib/i18n.js";
import { main, startPage } from "../lib/page.js";
import { deckCounts } from "./drill-list.js";
import { Study } from "./study.js";
import { questionParts, sceneOf } from "./verdict.js";

const study = new Study(answer);
/** @type {import("./types.js").NextCard | undefined} */
let now;
/** @type {import("./types.js").CardVerdict | undefined} */
let judged;
let guess = "";

/** @param {{id: string | null, is_dropped: boolean}} [dropping] what to do first */
function next(dropping) {
  return study.attempt(async () => {
    if (dropping) await api("/api/deck/drop", { body: dropping });
    now = await api(`/api/deck/next${location.search}`, { method: "POST" });
    [judged, guess] = [undefined, ""];
  }, draw);
}

/** @param {string} action */
function answer(action) {
  const { id, order } = now?.card ?? {};
  study.attempt(async () => {
    judged = await api(`/api/deck/answer?language=${language()}`, { body: { id, order, action } });
    guess = action;
  }, draw);
}

function draw() {
  const { card } = now ?? {};
  const { deck, progress } = judged ?? now ?? {};
  if (card) study.show(sceneOf(card.asked, judged?.verdict));
  study.element.classList.toggle("no-table", !card);
  const onward = button(t("drill.next"), () => next(), { class: "primary", "data-first": true, "data-key": "next" });
  study.tell({
    title: t("drill.deck"),
    back: "/learn#drills",
    note: progress && t("drill.streak", { count: progress.streak }),
    body: deck && [
      card ? questionParts(card.asked.snapshot, judged?.verdict) : emptyParts(deck),
      h("p", { class: "muted" }, judged && `${t("deck.again", { time: timeText(judged.due) })} · `, deckCounts(deck)),
    ],
    foot: [
      card && button(t("deck.drop"), () => next({ id: card.id, is_dropped: true }), { class: "quiet" }),
      (judged || !now) && onward,
    ],
  });
}

/** @param {import("./types.js").Deck} deck */
function emptyParts({ next_due, dropped, later }) {
  return [
    h("p", null, t(later + dropped > 0 ? "deck.done" : "deck.empty")),
    next_due !== null && h("p", null, t("deck.next-due", { time: timeText(next_due) })),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: "/leaks", "data-first": true }, t("learn.leaks")),
      dropped > 0 && button(t("deck.restore", { count: dropped }), () => next({ id: null, is_dropped: false })),
    ),
  ];
}

fill(main, study.element);
await startPage({
  areas: ["table", "play", "coach", "learn", "practice"],
  draw: () => (guess ? answer(guess) : draw()),
});
await next();
