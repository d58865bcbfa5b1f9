/** The scoresheet's page: the seats or the final standings, the tools, and the deals so far. */

import { api } from "../../lib/api.js";
import { backLink, button, nameEl } from "../../lib/controls.js";
import { h, refill } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { main, setTitle, startPage } from "../../lib/page.js";
import { stayAwake } from "../awake.js";
import { rulesName } from "../rules-field.js";
import { join, openSharing } from "../share.js";
import { openDice } from "./dice.js";
import { openEntry } from "./entry.js";
import { finalEl } from "./final.js";
import { linesEl } from "./lines.js";
import { confirmUndo, openMenu } from "./menu.js";
import { seatsEl } from "./seats.js";
import { Sheet } from "./sheet.js";

const path = `/api/sheets/${location.pathname.split("/").at(-1)}`;
const deals = h("section", { class: "deals", tabindex: 0 }); // stays in the page, and so keeps its scroll
const parts = { bar: h("header"), table: h("div", { class: "tabletop" }), tools: h("div", { class: "tools" }), deals };
/** @type {Sheet | undefined} */
let shown;

async function open() {
  await join(path);
  const sheet = new Sheet(path, await api(path));
  sheet.addEventListener("change", () => draw(sheet));
  sheet.follow();
  refill(main, Object.values(parts));
  return sheet;
}

/** @param {Sheet} sheet */
function draw(sheet) {
  const { scene } = sheet;
  setTitle(...scene.names);
  deals.ariaLabel = t("sheet.deals");
  main.classList.toggle("over", scene.is_over);
  refill(parts.bar, barParts(sheet));
  refill(parts.table, scene.is_over ? finalEl(scene) : seatsEl(sheet));
  refill(parts.tools, toolParts(sheet));
  refill(deals, linesEl(sheet));
}

/** @param {Sheet} sheet */
function barParts(sheet) {
  const { club, event, rules } = sheet.scene;
  const title = event ? t("sheet.place", { round: event.round, table: event.table }) : (club?.name ?? t("sheet.title"));
  const about = [event?.name ?? rulesName(rules), club?.has_other_rules && t("sheet.other-rules")];
  const up = event ? `/event/${event.id}` : club ? `/club/${club.id}` : "/club";
  return [
    backLink(up, t(event ? "sheet.to-event" : club ? "club.standings" : "club.back")),
    h("h1", null, nameEl(title), h("small", { class: "name" }, about.filter(Boolean).join(" · "))),
    button(t("share.title"), () => openSharing(path), { "data-key": "share" }),
    button(t("sheet.menu"), () => openMenu(sheet), { "data-key": "menu" }),
  ];
}

/** @param {Sheet} sheet */
function toolParts(sheet) {
  const { can_write, can_penalise, is_over, is_locked, last_change, event } = sheet.scene;
  const trouble = sheet.trouble && h("p", { class: "error", role: "alert" }, sheet.trouble);
  const state = event?.is_from_slip ? t("sheet.from-slip") : is_locked ? t("sheet.locked") : t("sheet.following");
  if (!can_write) return trouble || h("p", { class: "muted" }, state);
  return [
    trouble || (is_locked && h("p", { class: "muted" }, t("sheet.locked-referee"))),
    !is_over && [
      button(t("kind.draw"), () => openEntry(sheet, { kind: "draw" }), { "data-key": "draw" }),
      button(t("sheet.foul"), () => openEntry(sheet, { kind: "foul" }), { "data-key": "foul" }),
      button(t("dice.title"), () => openDice(sheet), { "data-key": "dice" }),
    ],
    is_over &&
      can_penalise &&
      button(t("kind.penalty"), () => openEntry(sheet, { kind: "penalty" }), { "data-key": "penalty" }),
    button(t("sheet.undo"), () => confirmUndo(sheet), { "data-key": "undo", disabled: !last_change }),
  ];
}

stayAwake();
addEventListener("hashchange", () => location.reload()); // a writing link, opened where the sheet is already shown
await startPage({
  areas: ["club", "sheet", "calculator", "rules", "table"],
  nav: "club",
  draw: async () => {
    shown ??= await open();
    draw(shown);
  },
});
