/** The history page: statistics, past games, and files opened in the viewer. */

import { api } from "../lib/api.js";
import { button, nameEl, toneOf } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { points, signed, t, timeText } from "../lib/i18n.js";
import { shownNames } from "../lib/names.js";
import { main, startPage } from "../lib/page.js";
import { Opener } from "./opener.js";
import { statisticsEl } from "./statistics.js";

const FILES_AT_FIRST = 5;
const GAMES_AT_FIRST = 3; // so that the statistics are near too
const opener = new Opener(() => past, load);
/** @type {import("./types.js").History | undefined} */
let past;
let size = 0; // whose statistics are shown, of the sizes of table that were played
let filesShown = FILES_AT_FIRST;
let gamesShown = GAMES_AT_FIRST;

function draw() {
  const { games = [], damaged = [], statistics = [], files = [], earlier = null } = past ?? {};
  const showFiles = () => {
    filesShown = Infinity;
    draw();
  };
  const filesPart = files.length > 0 && [
    h("h2", null, t("history.files")),
    h("ul", { class: "opened-files" }, files.slice(0, filesShown).map(fileEl)),
    files.length > filesShown && button(t("history.all-files", { count: files.length }), showFiles),
  ];
  refill(
    main,
    h("h1", null, t("nav.history")),
    opener.draw(),
    filesPart,
    past && games.length + damaged.length === 0 && emptyEl(),
    games.length + damaged.length > 0 && [
      h("h2", null, t("history.past")),
      damaged.map((id) => h("p", { class: "error" }, t("history.damaged", { id }))),
      h("ol", { class: "past-games" }, games.slice(0, gamesShown).map(gameEl)),
      (earlier || games.length > gamesShown) && button(t("history.more"), showEarlier, { "data-key": "more" }),
    ],
    statistics.length > 0 && statisticsEl(statistics[size], sizesEl(statistics)),
  );
}

async function showEarlier() {
  if (!past) return;
  const [before, first] = [past.earlier, Math.min(gamesShown, past.games.length)];
  if (before && first === past.games.length) {
    /** @type {import("./types.js").Page | void} */
    const page = await api(`/api/history/games?before=${encodeURIComponent(before)}`).catch(showProblem);
    if (!page || past.earlier !== before) return; // a second click has asked for the same page
    past.games.push(...page.games);
    past.damaged.push(...page.damaged);
    past.earlier = page.earlier;
  }
  gamesShown = Infinity;
  draw();
  /** @type {HTMLElement | null} */ (main.querySelector(`[data-key="${past.games[first]?.id}"]`))?.focus();
}

/** @param {import("./types.js").Statistics[]} statistics */
function sizesEl(statistics) {
  const titles = statistics.map(({ players }) => t(`history.players.${players}`));
  if (titles.length === 1) return h("h2", null, titles);
  /** @type {(title: string, nth: number) => HTMLElement} */
  const choice = (title, nth) => {
    const onclick = () => {
      size = nth;
      draw();
    };
    return button(title, onclick, { "aria-pressed": nth === size, "data-key": `size-${nth}` });
  };
  return h("div", { class: "row" }, titles.map(choice));
}

function emptyEl() {
  return h(
    "div",
    { class: "card stack no-games" },
    h("p", null, t("history.empty")),
    h("a", { class: "button primary", href: "/" }, t("nav.play")),
  );
}

/** @param {import("./types.js").PastGame} game */
function gameEl({ id, preset, finished, own, taken_over, seats }) {
  const names = shownNames(seats);
  const { place, result } = seats[own];
  const byPlace = [...seats.keys()].sort((first, second) => seats[first].place - seats[second].place);
  const kind = [t(`preset.${preset}`), taken_over && ` · ${t("history.taken-over")}`];
  const link = h(
    "a",
    { class: "card past-game", href: `/replay?id=${id}`, "data-key": id },
    h("b", { class: ["place", place === 1 && "first"] }, t(`place.${place}`)),
    h("span", { class: "when" }, timeText(finished), h("span", { class: "muted" }, kind)),
    h(
      "span",
      { class: "finishes" },
      byPlace.map((seat) =>
        h("span", { class: seat === own && "own" }, nameEl(names[seat]), h("span", null, points(seats[seat].score))),
      ),
    ),
    h("b", { class: ["number", toneOf(result)] }, signed(result)),
  );
  return h("li", null, link);
}

/** @param {import("./types.js").FileLink} file */
function fileEl({ id, name, opened, is_verified }) {
  const title = name || t("replay.title");
  const forget = () => api(`/api/history/${id}`, { method: "DELETE" }).then(load, showProblem);
  return h(
    "li",
    null,
    h(
      "a",
      { href: `/replay?id=${id}` },
      nameEl(title),
      h("span", { class: "muted" }, !is_verified && `${t("history.unverified")} · `, timeText(opened)),
    ),
    button(t("history.forget"), forget, { class: "quiet danger", "aria-label": `${t("history.forget")}: ${title}` }),
  );
}

/** @param {Error} error */
function showProblem({ message }) {
  opener.tell(h("span", { class: "error" }, message));
}

async function load() {
  past = (await api("/api/history").catch(showProblem)) ?? past;
  draw();
}

addEventListener("pageshow", ({ persisted }) => persisted && load());
await startPage({ areas: ["history", "table"], nav: "history", offersRecovery: true, draw });
await load();
