/**
 * A position from a link. `?p=` is its string, `answer` shows the answer at once, and `played` is a move to compare.
 * In place of `p`, `game`, `deal`, `step` and `seat` name a moment of a replay.
 */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { main, startPage } from "../lib/page.js";
import { openSharing } from "./sharing.js";
import { Study } from "./study.js";
import { questionParts, sceneOf } from "./verdict.js";

const query = new URLSearchParams(location.search);
const study = new Study(judge);
/** @type {import("./types.js").Asked | undefined} */
let asked;
/** @type {import("./types.js").Verdict | undefined} */
let verdict;
let guess = "";
let problem = "";

/** @param {Record<string, string>} [more] */
function advice(more) {
  return api(
    `/api/positions/advice?${new URLSearchParams({ p: asked?.position ?? "", language: language(), ...more })}`,
  );
}

/** @param {string} action none for no guess */
function judge(action) {
  return study.attempt(async () => {
    verdict = await advice({ guess: action, played: query.get("played") ?? "" });
    guess = action;
  }, draw);
}

async function open() {
  try {
    let p = query.get("p") ?? "";
    if (query.has("game")) {
      ({ position: p } = await api(`/api/history/${encodeURIComponent(query.get("game") ?? "")}/position?${query}`));
      history.replaceState(null, "", `/position?p=${p}`);
    }
    ({ asked } = await api(`/api/positions?${new URLSearchParams({ p, language: language() })}`));
  } catch (error) {
    problem = /** @type {Error} */ (error).message;
  }
  draw();
  if (asked && query.has("answer")) await judge("");
}

function draw() {
  const head = { title: t("learn.position"), back: "/learn" };
  study.element.classList.toggle("no-table", !asked);
  if (!asked) {
    const fresh = h("a", { class: "button primary", href: "/position/edit" }, t("position.new"));
    return study.tell({ ...head, body: h("p", { class: "error", role: "alert" }, problem), foot: fresh });
  }
  const shown = asked;
  study.show(sceneOf(shown, verdict));
  study.tell({
    ...head,
    body: questionParts(shown.snapshot, verdict),
    foot: [
      h("a", { class: "button", href: `/position/edit?p=${shown.position}` }, t("position.edit")),
      button(t("position.share"), () => openSharing(shown, advice), { "data-key": "share" }),
      !verdict && button(t("position.answer"), () => judge(""), { class: "primary" }),
    ],
  });
}

if (!query.has("p") && !query.has("game")) location.replace("/position/edit");
else {
  fill(main, study.element);
  const redraw = () => (verdict ? judge(guess) : asked ? draw() : open());
  await startPage({ areas: ["table", "play", "coach", "history", "learn", "practice"], draw: redraw });
}
