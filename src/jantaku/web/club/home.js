/** Begins a scoresheet, a club or an event, and lists those that this browser may write. */

import { api } from "../lib/api.js";
import { button, field, linkItem, linksCard, nameEl } from "../lib/controls.js";
import { ask, complain } from "../lib/dialogs.js";
import { h, refill } from "../lib/dom.js";
import { dayName, t } from "../lib/i18n.js";
import { main, startPage } from "../lib/page.js";
import { NewGame } from "./new-game.js";
import { rulesChoice } from "./rules-field.js";

/** @typedef {import("./types.js").Mine} Mine */
/** @typedef {import("./types.js").Named} Named */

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
  draw().catch(complain);
}

async function draw() {
  /** @type {[import("../lib/messages.js").Config, Mine, Named[]]} */
  const [config, mine, events] = await Promise.all([api("/api/config"), loadMine(), api("/api/events")]);
  newGame ??= await NewGame.open(config, mine.clubs, new URLSearchParams(location.search));
  const playing = mine.sheets.filter((sheet) => !sheet.is_over);
  const finished = mine.sheets.filter((sheet) => sheet.is_over);
  refill(
    main,
    h("div", null, h("h1", null, t("club.title")), h("p", { class: "muted" }, t("club.lead"))),
    mine.damaged.length > 0 &&
      h("p", { class: "card error" }, t("club.damaged", { rows: mine.damaged.map((id) => `sheets/${id}`).join(", ") })),
    playing.length > 0 && sheetsEl(t("club.playing"), playing),
    h(
      "div",
      { class: "columns" },
      ownedEl("club", mine.clubs, config),
      h("section", { class: "card stack tall" }, h("h2", null, t("club.new-game")), newGame.draw()),
      ownedEl("event", events, config),
      finished.length > 0 && sheetsEl(t("club.finished"), finished),
    ),
    mine.older && button(t("club.older"), showOlder, { "data-key": "older" }),
  );
}

/**
 * @param {string} title
 * @param {import("./types.js").ListedSheet[]} sheets
 */
function sheetsEl(title, sheets) {
  const rows = sheets.map(({ id, names, date }) =>
    linkItem([nameEl(names.join(" · ")), h("span", { class: "muted" }, dayName(date))], `/club/sheet/${id}`),
  );
  return linksCard(title, rows);
}

/**
 * The card that lists one's clubs or events, and begins a new one.
 * @param {"club" | "event"} kind
 * @param {Named[]} owned
 * @param {import("../lib/messages.js").Config} config
 */
function ownedEl(kind, owned, config) {
  /** @param {string} id */
  const pageOf = (id) => (kind === "club" ? `/club/${id}` : `/event/${id}/desk`);
  const openNew = () => {
    const choice = rulesChoice(config, config.rules);
    const name = h("input", { required: true, autofocus: true, maxlength: 40 });
    const submit = async () => {
      const { id } = await api(`/api/${kind}s`, { body: { name: name.value, rules: choice.rules } });
      location.assign(pageOf(id));
    };
    ask({ title: t(`${kind}.new`), action: t("club.create"), submit }, field(t("club.name"), name), choice.element);
  };
  const links = owned.map(({ id, name }) => linkItem(nameEl(name), pageOf(id)));
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, t(`${kind}.yours`)),
    links.length ? h("ul", { class: "links" }, links) : h("p", { class: "muted" }, t(`${kind}.none`)),
    button(t(`${kind}.new`), openNew),
  );
}

await startPage({
  areas: ["club", "sheet", "event", "rules", "table"],
  nav: "club",
  offersRecovery: true,
  draw,
});
