/** The list of what can be done to a club. */

import { api } from "../../lib/api.js";
import { button, field, linkItem, linksCard, nameEl } from "../../lib/controls.js";
import { ask, complain, openList } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { dayName, t } from "../../lib/i18n.js";
import { botName, shownNames } from "../../lib/names.js";
import { withNewMembers } from "../strangers.js";
import { page, path } from "./address.js";
import { Import } from "./import.js";
import { membersList, openRoster } from "./roster.js";
import { openSeasons, openSettings } from "./seasons.js";

/** @typedef {import("./address.js").Keeping} Keeping */
/** @typedef {import("./types.js").Candidate} Candidate */

/** @param {Keeping} keeping */
export function toolsEl(keeping) {
  const { can_write, is_owner } = keeping.club;
  /** @type {(label: string, open: (keeping: Keeping) => unknown, look?: string) => HTMLElement} */
  const tool = (label, open, look) => linkItem(label, () => open(keeping), { class: look });
  const downloads = ["standings", "games"].map((name) =>
    linkItem(t(`tools.export-${name}`), `${page}/${name}.csv${location.search}`, { download: true }),
  );
  return h(
    "div",
    { class: "columns" },
    linksCard(
      t("tools.title"),
      can_write && [tool(t("tools.add"), openCandidates), tool(t("tools.import"), () => new Import(keeping).open())],
      downloads,
    ),
    linksCard(
      t("nav.club"),
      tool(t("roster.title"), openRoster),
      is_owner && [
        tool(t("season.title"), openSeasons),
        tool(t("tools.settings"), openSettings),
        tool(t("tools.delete"), confirmDelete, "danger"),
      ],
    ),
  );
}

/**
 * Names the games and sheets that cannot be read.
 * @param {Keeping} keeping
 * @param {number[]} games
 */
export function damageEl({ club, reload }, games) {
  const rows = [...games.map((id) => `club_games/${id}`), ...club.damaged_sheets.map((id) => `sheets/${id}`)];
  const submit = () =>
    Promise.all(games.map((number) => api(`${path}/games/${number}`, { method: "DELETE" }))).then(reload);
  const dismiss = () => ask({ title: t("damage.dismiss"), submit }, h("p", null, t("damage.dismiss-effect")));
  return (
    rows.length > 0 &&
    h(
      "div",
      { class: "card stack", role: "status" },
      h("p", { class: "error" }, t("club.damaged", { rows: rows.join(", ") })),
      games.length > 0 && button(t("damage.dismiss"), dismiss),
    )
  );
}

/** @param {Keeping} keeping */
async function openCandidates(keeping) {
  /** @type {Candidate[] | void} */
  const games = await api(`${path}/candidates`).catch(complain);
  if (!games) return;
  const items = games.map((game) => {
    const names = shownNames(game.seats).join(" · ");
    const about = `${dayName(game.date)} · ${t(`source.${game.source}`)}`;
    return linkItem([nameEl(names), h("span", { class: "muted" }, about)], () => openAddition(keeping, game));
  });
  openList(t("tools.add"), items, items.length === 0 && h("p", null, t("tools.no-candidates")));
}

/**
 * @param {Keeping} keeping
 * @param {Candidate} game
 */
function openAddition({ reload }, { source, id, seats }) {
  const boxes = seats.map(({ name, is_bot }) =>
    h("input", {
      required: true,
      list: "members",
      autocomplete: "off",
      value: is_bot ? botName(name) : name,
      disabled: is_bot,
    }),
  );
  /** @param {boolean} add_members */
  const send = (add_members) =>
    api(`${path}/games`, { body: { source, id, names: boxes.map((box) => box.value), add_members } });
  const submit = () => withNewMembers(send).then(reload);
  ask(
    { title: t("tools.add"), action: t("tools.add-action"), submit },
    h("p", null, t("tools.add-names")),
    boxes.map((box, seat) => field(t(`wind.${seat + 1}z`), box)),
    membersList(),
  );
}

function confirmDelete() {
  const submit = () => api(path, { method: "DELETE" }).then(() => location.replace("/club"));
  ask({ title: t("tools.delete"), look: "danger", submit }, h("p", null, t("tools.delete-effect")));
}
