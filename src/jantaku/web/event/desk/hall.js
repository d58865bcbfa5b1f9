/** The screen, the prints, the links and the settings. */

import { rulesChoice } from "../../club/rules-field.js";
import { openSharing } from "../../club/share.js";
import { Signature } from "../../club/sheet/signature.js";
import { api } from "../../lib/api.js";
import { field, linkItem, linksCard } from "../../lib/controls.js";
import { ask } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { redraw } from "../../lib/part.js";
import { countField, pointsField } from "./fields.js";

/** @typedef {import("../live.js").LiveEvent} LiveEvent */
/** @typedef {import("../../lib/messages.js").Config} Config */

/** @type {(live: LiveEvent, config: Config, isOwner: boolean) => {element: HTMLElement, draw: () => void}} */
export function hallTab(live, config, isOwner) {
  const element = h("div", { class: "columns" });
  /** @type {(label: string, path: string) => HTMLElement} */
  const link = (label, path) => linkItem(label, live.page + path, { target: "_blank" });
  const remove = () => {
    const submit = () => api(live.path, { method: "DELETE" }).then(() => location.replace("/club"));
    ask({ title: t("desk.delete"), look: "danger", submit }, h("p", null, t("desk.delete-effect")));
  };
  const content = () => [
    linksCard(
      t("desk.in-the-hall"),
      link(t("desk.screen"), "/screen"),
      link(t("desk.players-page"), ""),
      link(t("desk.all-seating"), "/print?what=seating"),
      link(t("desk.all-slips"), "/print?what=slips"),
      link(t("print.cards"), "/print?what=cards"),
      link(t("print.report"), "/report"),
    ),
    linksCard(
      t("desk.this-event"),
      linkItem(t("desk.settings"), () => openSettings(live, config)),
      linkItem(t("desk.share"), () => openSharing(live.path)),
      isOwner && linkItem(t("desk.delete"), remove, { class: "danger" }),
    ),
  ];
  return { element, draw: () => redraw(element, null, content) };
}

/** @type {(live: LiveEvent, config: Config) => void} */
function openSettings(live, config) {
  const { settings, rules, begun } = live.scene;
  const name = h("input", { required: true, maxlength: 40, value: settings.name });
  const choice = rulesChoice(config, rules);
  const fields = Object.entries({
    minutes: countField(t("desk.minutes"), settings.minutes, 0, 600),
    extra_deals: countField(t("desk.extra-deals"), settings.extra_deals, 0, 8),
    absent_points: pointsField(t("desk.absent-points"), settings.absent_points),
    bye_points: pointsField(t("desk.bye-points"), settings.bye_points),
    team_best: countField(t("desk.team-best"), settings.team_best, 0, 500),
  });
  const signature = new Signature(false);
  const submit = () => {
    const numbers = Object.fromEntries(fields.map(([key, { read }]) => [key, read()]));
    return live.order("settings", {
      name: name.value,
      rules: begun ? null : choice.rules,
      ...numbers,
      ...signature.read(),
    });
  };
  ask(
    { title: t("desk.settings"), action: t("club.save"), submit },
    field(t("club.name"), name),
    !begun && choice.element,
    fields.map(([, { element }]) => element),
    begun > 0 && signature.element,
  );
}
