/** A club's list of members. */

import { api } from "../../lib/api.js";
import { button, checkbox, field, linkItem, nameEl } from "../../lib/controls.js";
import { ask, complain, openDialog } from "../../lib/dialogs.js";
import { fill, h, refill } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { loadRoster, memberPage, path } from "./address.js";

/** @typedef {import("./types.js").Member} Member */

const DETAILS = /** @type {const} */ (["country", "number", "team"]);

/** @param {Member} member */
export function detailsOf(member) {
  return [...DETAILS.map((detail) => member[detail]), !member.is_active && t("roster.inactive")]
    .filter(Boolean)
    .join(" · ");
}

/** The active members' names, for a box with `list="members"`. They are only a help, so a failure is not shown. */
export function membersList() {
  const list = h("datalist", { id: "members" });
  const options = (/** @type {Member[]} */ roster) =>
    roster.map(({ name, is_active }) => is_active && h("option", { value: name }));
  loadRoster().then(
    (roster) => fill(list, options(roster)),
    () => {},
  );
  return list;
}

/** @param {import("./address.js").Keeping} keeping */
export async function openRoster({ club, reload }) {
  const body = h("div", { class: "stack" });
  const changed = () => Promise.all([draw(), reload()]);
  /** @param {Member} member */
  const item = (member) => {
    const content = [nameEl(member.name), h("span", { class: "muted" }, detailsOf(member))];
    return linkItem(content, club.can_write ? () => openMember(member, changed) : memberPage(member.id));
  };
  const draw = async () => {
    const roster = await loadRoster();
    const [active, gone] = [true, false].map((is) => roster.filter((one) => one.is_active === is).map(item));
    refill(
      body,
      club.can_write && button(t("roster.add"), () => openNewcomers(changed), { class: "primary", "data-key": "add" }),
      active.length ? h("ul", { class: "links" }, active) : h("p", { class: "muted" }, t("roster.empty")),
      gone.length > 0 &&
        h("details", null, h("summary", null, t("roster.inactive")), h("ul", { class: "links" }, gone)),
    );
  };
  await draw().then(() => openDialog(t("roster.title"), body), complain);
}

/** @param {() => Promise<unknown>} changed */
function openNewcomers(changed) {
  const box = h("textarea", { required: true, rows: 6, autofocus: true });
  const submit = () => {
    const lines = box.value.split("\n").filter((line) => line.trim());
    const members = lines.map((line) => {
      const [name, country, number, ...team] = line.split(line.includes("\t") ? "\t" : /[,，;、]/);
      return { name, country, number, team: team.join(",") };
    });
    return api(`${path}/members`, { body: { members } }).then(changed);
  };
  ask({ title: t("roster.add"), action: t("tools.add-action"), submit }, field(t("roster.add-how"), box));
}

/**
 * @param {Member} member
 * @param {() => Promise<unknown>} changed
 */
export function openMember(member, changed) {
  let { is_active } = member;
  const name = h("input", { required: true, value: member.name, list: "members", autocomplete: "off" });
  const boxes = DETAILS.map((detail) => h("input", { value: member[detail] }));
  /** @param {boolean} merge */
  const save = (merge) => {
    const details = Object.fromEntries(DETAILS.map((detail, nth) => [detail, boxes[nth].value]));
    const body = { name: name.value, is_active, merge, ...details };
    return api(`${path}/members/${member.id}`, { method: "PUT", body }).then(changed);
  };
  const submit = () =>
    save(false).catch((error) => {
      if (error.problem?.code !== "club-name-taken") throw error;
      const effect = t("roster.merge-effect", { old: member.name, name: error.problem.name });
      ask({ title: t("roster.merge"), look: "danger", submit: () => save(true) }, h("p", null, effect));
    });
  ask(
    { title: t("roster.edit"), action: t("club.save"), submit },
    field(t("club.name"), name),
    h("p", { class: "muted" }, t("roster.rename-effect")),
    DETAILS.map((detail, nth) => field(t(`roster.${detail}`), boxes[nth])),
    checkbox(t("roster.active"), is_active, (on) => {
      is_active = on;
    }),
    membersList(),
  );
}
