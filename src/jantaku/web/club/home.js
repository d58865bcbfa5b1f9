/** Begins a scoresheet or a club, and lists those that this browser may write. */

import { api } from "../lib/api.js";
import { h, refill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { startPage, toast } from "../lib/page.js";
import { ask, button, dayName, failureEl, field, nameEl } from "./controls.js";
import { eventsEl } from "./events.js";
import { NewGame } from "./new-game.js";
import { rulesChoice } from "./rules-field.js";

/** @typedef {{id: string, names: string[], date: string, is_over: boolean}} Listed */
/** @typedef {{sheets: Listed[], damaged: string[], older: number | null, clubs: {id: string, name: string}[]}} Mine */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {NewGame | undefined} */
let newGame;
let pages = 1; // of sheets

/** @returns {Promise<Mine>} */
async function loadMine() {
  const mine = await api("/api/club");
  for (let page = 1; page < pages && mine.older; page++) {
    const { sheets, damaged, older } = await api(`/api/club?before=${mine.older}`);
    Object.assign(mine, { sheets: [...mine.sheets, ...sheets], damaged: [...mine.damaged, ...damaged], older });
  }
  return mine;
}

function showOlder() {
  pages++;
  draw().catch((error) => toast(error.message));
}

async function draw() {
  /** @type {[import("../lib/messages.js").Config, Mine]} */
  const [config, mine] = await Promise.all([api("/api/config"), loadMine()]);
  newGame ??= await NewGame.open(config, mine.clubs, new URLSearchParams(location.search));
  const playing = mine.sheets.filter((sheet) => !sheet.is_over);
  const finished = mine.sheets.filter((sheet) => sheet.is_over);
  const clubs = mine.clubs.map(({ id, name }) => h("li", null, h("a", { href: `/club/${id}` }, nameEl(name))));
  refill(
    main,
    h("div", null, h("h1", null, t("club.title")), h("p", { class: "muted" }, t("club.lead"))),
    mine.damaged.length > 0 &&
      h("p", { class: "card error" }, t("club.damaged", { rows: mine.damaged.map((id) => `sheets/${id}`).join(", ") })),
    playing.length > 0 && sheetsEl(t("club.playing"), playing),
    h(
      "div",
      { class: "columns" },
      h(
        "section",
        { class: "card stack" },
        h("h2", null, t("club.clubs")),
        clubs.length ? h("ul", { class: "links" }, clubs) : h("p", { class: "muted" }, t("club.no-clubs")),
        button(t("club.new-club"), () => openNewClub(config)),
      ),
      h("section", { class: "card stack tall" }, h("h2", null, t("club.new-game")), newGame.draw()),
      await eventsEl(config),
      finished.length > 0 && sheetsEl(t("club.finished"), finished),
    ),
    mine.older && button(t("club.older"), showOlder, { "data-key": "older" }),
  );
}

/**
 * @param {string} title
 * @param {Listed[]} sheets
 */
function sheetsEl(title, sheets) {
  const rows = sheets.map(({ id, names, date }) =>
    h(
      "li",
      null,
      h("a", { href: `/club/sheet/${id}` }, nameEl(names.join(" · ")), h("span", { class: "muted" }, dayName(date))),
    ),
  );
  return h("section", { class: "card stack" }, h("h2", null, title), h("ul", { class: "links" }, rows));
}

/** @param {import("../lib/messages.js").Config} config */
function openNewClub(config) {
  const choice = rulesChoice(config, config.rules);
  const name = h("input", { required: true, autofocus: true });
  const submit = async () => {
    const { id } = await api("/api/clubs", { body: { name: name.value, rules: choice.rules } });
    location.assign(`/club/${id}`);
  };
  ask({ title: t("club.new-club"), action: t("club.create"), submit }, field(t("club.name"), name), choice.element);
}

await startPage({
  areas: ["club", "sheet", "event", "rules", "table"],
  nav: "club",
  offersRecovery: true,
  draw: () => draw().catch((error) => refill(main, failureEl(error))),
});
