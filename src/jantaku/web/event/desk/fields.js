/** Controls that the desk's dialogs share. */

import { typedPoints } from "../../club/typed-points.js";
import { api } from "../../lib/api.js";
import { button, field, linkItem, selectEl } from "../../lib/controls.js";
import { complain, openDialog, openList } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { linkEl, localNotice } from "../../lib/link.js";

/** @typedef {import("../live.js").LiveEvent} LiveEvent */

/**
 * @param {string} label
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function countField(label, value, min, max) {
  const box = h("input", { type: "number", required: true, min, max, value });
  return { element: field(label, box), box, read: () => box.valueAsNumber };
}

/**
 * @param {string} label
 * @param {number | null} value
 */
export function pointsField(label, value) {
  const box = h("input", { required: true, autocomplete: "off", value }); // a phone's number pad has no minus
  const read = () => typedPoints(box.value);
  box.addEventListener("input", () => box.setCustomValidity(Number.isNaN(read()) ? t("desk.points-in-full") : ""));
  return { element: field(label, box), box, read };
}

/**
 * @param {string} label
 * @param {[string | number, string][]} options
 * @param {string | number} [chosen]
 */
export function choiceField(label, options, chosen) {
  const select = selectEl(options, chosen);
  return { element: field(label, select), select, read: () => select.value };
}

/** @type {(label: string, checked?: boolean) => {element: HTMLElement, read: () => boolean}} */
export function checkField(label, checked = false) {
  const box = h("input", { type: "checkbox", checked });
  return { element: h("label", { class: "check" }, box, label), read: () => box.checked };
}

/**
 * A button that sends an order with no further question.
 * @param {LiveEvent} live
 * @param {string} label
 * @param {string} route
 * @param {object} body
 * @param {import("../../lib/dom.js").Attributes} [look]
 */
export function orderButton(live, label, route, body, look) {
  const send = () => live.order(route, body).catch(complain);
  return button(label, send, { "data-key": label, ...look });
}

/**
 * A dialog of things to do, each of which closes it.
 * @param {string} title
 * @param {([string, () => unknown] | false)[]} items
 */
export function openActions(title, items) {
  openList(
    title,
    items.map((item) => item && linkItem(...item)),
  );
}

/**
 * A table's link or, with round 0, a player's.
 * @param {LiveEvent} live
 * @param {string} title
 * @param {number} round
 * @param {number} number
 */
export async function openLink(live, title, round, number) {
  const body = { round, numbers: [number] };
  const [made] = (await api(`${live.path}/slips`, { body }).catch(complain)) ?? [];
  if (!made) return;
  const replace = async () => {
    dialog.close();
    await live.order("slips/withdraw", body).catch(complain);
    openLink(live, title, round, number);
  };
  const dialog = openDialog(
    title,
    h(
      "div",
      { class: "stack sharing" },
      h("p", null, round ? t("desk.table-link-effect") : t("desk.player-link-effect")),
      h("img", { src: made.code, alt: t("link.code"), width: 240, height: 240 }),
      linkEl(made.link),
      localNotice(made.link),
      button(t("desk.replace-link"), replace, { class: "danger" }),
    ),
  );
}
