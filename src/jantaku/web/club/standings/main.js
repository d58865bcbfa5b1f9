/** A club's page: its standings and games. */

import { button, linkItem, linksCard, nameEl } from "../../lib/controls.js";
import { h, refill } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { main, setTitle, startPage } from "../../lib/page.js";
import { rulesName } from "../rules-field.js";
import { join, openSharing } from "../share.js";
import { loader, path, SeasonPicker } from "./address.js";
import { gamesEl } from "./games.js";
import { openSlip } from "./slip.js";
import { standingsEl } from "./table.js";
import { damageEl, toolsEl } from "./tools.js";

/** @typedef {import("./types.js").Club & import("./types.js").Standings} Club */

const reload = loader(path, draw);
const picker = new SeasonPicker(reload);
const [head, body] = [h("div", { class: "stack" }), h("div", { class: "stack" })];

async function start() {
  await join(path);
  await reload();
}

/** @param {Club} club */
function draw(club) {
  const keeping = { club, reload };
  setTitle(club.name);
  picker.draw(club);
  picker.element.hidden = !club.has_games && !location.search;
  refill(head, headParts(club), club.can_write && damageEl(keeping, club.damaged));
  refill(
    body,
    club.members.length
      ? standingsEl(club)
      : h("p", { class: "card muted" }, t(club.has_games ? "standings.none-then" : "standings.empty")),
    (club.games.length > 0 || (club.can_write && club.removed > 0)) && gamesEl(keeping),
    toolsEl(keeping),
  );
  if (!head.isConnected) refill(main, head, picker.element, body);
}

/** @param {Club} club */
function headParts(club) {
  const { id, name, rules, count, can_write, running } = club;
  const sheets = running.map((sheet) => linkItem(nameEl(sheet.names.join(" · ")), `/club/sheet/${sheet.id}`));
  return [
    h(
      "div",
      { class: "row club-head" },
      h(
        "div",
        null,
        h("h1", null, name),
        h("p", { class: "muted" }, `${rulesName(rules)} · ${t("standings.count", { count })}`),
      ),
      h(
        "div",
        { class: "row" },
        can_write && h("a", { class: "button primary", href: `/club?club=${id}` }, t("club.new-game")),
        can_write && button(t("slip.title"), () => openSlip({ club, reload })),
        button(t("share.title"), () => openSharing(path)),
      ),
    ),
    sheets.length > 0 && linksCard(t("club.playing"), sheets),
  ];
}

addEventListener("hashchange", start);
await startPage({ areas: ["club", "league", "rules"], nav: "club", offersRecovery: true, draw: start });
