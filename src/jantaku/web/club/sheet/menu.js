/** What is seldom needed at the table, and undo. */

import { api } from "../../lib/api.js";
import { checkbox, field, linkItem } from "../../lib/controls.js";
import { ask, complain, openList } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { openHouseRules } from "../../lib/house-rules.js";
import { t } from "../../lib/i18n.js";
import { languagePicker } from "../../lib/page.js";
import { remember } from "../../lib/settings.js";
import { rulesParams } from "../rules-field.js";
import { withNewMembers } from "../strangers.js";
import { facesPlayers } from "./seats.js";
import { Signature } from "./signature.js";
import { positionName, summary } from "./words.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

/** @param {Sheet} sheet */
export function openMenu(sheet) {
  const { can_write, is_owner, is_over, rules, club, event } = sheet.scene;
  /** @type {(label: string, open: (sheet: Sheet) => unknown, look?: string) => HTMLElement} */
  const item = (label, open, look) => linkItem(label, () => open(sheet), { class: look });
  /** @param {boolean} on */
  const face = (on) => {
    remember("sheet-facing", on);
    sheet.dispatchEvent(new Event("change"));
  };
  const picker = languagePicker();
  picker.addEventListener("change", () => dialog.close());
  const dialog = openList(
    t("sheet.menu"),
    [
      can_write && !is_over && item(t("sheet.stop"), confirmStop),
      can_write && !event && item(t("sheet.rename"), openNames),
      item(t("house.title"), showRules),
      linkItem(t("nav.calculator"), `/calculator?${rulesParams(rules)}`),
      club && linkItem(t("club.standings"), `/club/${club.id}`),
      event && linkItem(t("sheet.to-event"), `/event/${event.id}`),
      linkItem(t("club.back"), "/club"),
      is_owner && !event && item(t("sheet.delete"), confirmDelete, "danger"),
    ],
    checkbox(t("sheet.facing"), facesPlayers(sheet), face),
    field(t("setting.language"), picker),
  );
}

/** @param {Sheet} sheet */
export function confirmUndo(sheet) {
  const { revision, last_change: change, lines, names, is_locked, club, event } = sheet.scene;
  if (!change) return;
  const signature = new Signature(true);
  const warning = h("p", { class: "doubt", hidden: true }, t("entry.reopens"));
  if (club || event) {
    api(`${sheet.path}/preview`, { body: { revision } }).then(
      (preview) => warning.toggleAttribute("hidden", !preview.would_reopen),
      complain,
    );
  }
  const described = () => {
    if (change.kind === "correction") return t("undo.correction");
    if (change.kind === "mark") {
      return t(change.on ? "undo.mark" : "undo.unmark", { mark: t(`mark.${change.mark}`), name: names[change.seat] });
    }
    const line = lines.findLast(({ entry }) => entry.kind === change.kind) ?? lines[lines.length - 1];
    return [h("b", null, positionName(line.position)), " ", summary(line, names)];
  };
  ask(
    {
      title: t("sheet.undo"),
      action: t("undo.confirm"),
      submit: () => sheet.write("undo", { revision, ...signature.read() }),
    },
    h("p", { class: "typed" }, described()),
    warning,
    is_locked && signature.element,
  );
}

/** @param {Sheet} sheet */
function showRules(sheet) {
  api("/api/config").then((config) => openHouseRules(config, sheet.scene.rules), complain);
}

/** @param {Sheet} sheet */
function confirmStop(sheet) {
  const body = { revision: sheet.scene.revision, change: { kind: "stop" } };
  ask(
    { title: t("sheet.stop"), submit: () => sheet.write("changes", body) },
    h("p", null, sheet.scene.deals ? t("sheet.stop-effect") : t("sheet.no-play")),
  );
}

/** @param {Sheet} sheet */
function openNames(sheet) {
  const boxes = sheet.scene.names.map((value) => h("input", { required: true, value }));
  const submit = () =>
    withNewMembers((add_members) => sheet.write("names", { names: boxes.map((box) => box.value), add_members }));
  ask(
    { title: t("sheet.rename"), action: t("club.save"), submit },
    boxes.map((box, seat) => field(t("sheet.began-as", { wind: t(`wind.${seat + 1}z`) }), box)),
  );
}

/** @param {Sheet} sheet */
function confirmDelete(sheet) {
  const submit = () => api(sheet.path, { method: "DELETE" }).then(() => location.replace("/club"));
  ask({ title: t("sheet.delete"), look: "danger", submit }, h("p", null, t("sheet.delete-effect")));
}
