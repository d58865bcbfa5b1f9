/** The owner's dialogs: a club's seasons, and its name and rules. */

import { api } from "../../lib/api.js";
import { button, field, linkItem, nameEl } from "../../lib/controls.js";
import { ask, complain, openList } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { rulesChoice } from "../rules-field.js";
import { path, seasonTerms, setQuery } from "./address.js";

/** @typedef {import("./address.js").Keeping} Keeping */
/** @typedef {import("./types.js").Season} Season */

/** @param {Keeping} keeping */
export function openSeasons(keeping) {
  const items = keeping.club.seasons.map((season) =>
    linkItem([nameEl(season.name), h("span", { class: "muted" }, seasonTerms(season))], () =>
      openSeason(keeping, season),
    ),
  );
  const add = () => {
    dialog.close();
    openSeason(keeping);
  };
  const about = items.length === 0 && h("p", null, t("season.about"));
  const dialog = openList(t("season.title"), items, about, button(t("season.new"), add, { class: "primary" }));
}

/**
 * @param {Keeping} keeping
 * @param {Season} [season]
 */
function openSeason({ reload }, season) {
  const name = h("input", { required: true, autofocus: true, value: season?.name });
  const [since, until] = [season?.since, season?.until].map((value) =>
    h("input", { type: "date", min: "1900-01-01", max: "2199-12-31", value }),
  );
  const [least, best] = [season?.min_games || null, season?.best].map((value, min) =>
    h("input", { type: "number", min, max: 20000, value }),
  );
  const submit = async () => {
    const terms = {
      since: since.value,
      until: until.value,
      min_games: Number(least.value),
      best: Number(best.value) || null,
    };
    const { id } = await api(`${path}/seasons`, { body: { id: season?.id, name: name.value, ...terms } });
    setQuery({ season: id });
    await reload();
  };
  const remove = async () => {
    await api(`${path}/seasons/${season?.id}`, { method: "DELETE" });
    dialog.close();
    setQuery({});
    await reload();
  };
  const confirm = () =>
    ask({ title: t("season.delete"), look: "danger", submit: remove }, h("p", null, t("season.delete-effect")));
  const dialog = ask(
    { title: season ? t("season.label") : t("season.new"), action: t("club.save"), submit },
    field(t("club.name"), name),
    h("div", { class: "inline-form" }, field(t("standings.since"), since), field(t("standings.until"), until)),
    field(t("season.min-games"), least),
    field(t("season.best"), best),
    season && button(t("season.delete"), confirm, { class: "danger" }),
  );
}

/** @param {Keeping} keeping */
export async function openSettings({ club, reload }) {
  const config = await api("/api/config").catch(complain);
  if (!config) return;
  const choice = rulesChoice(config, club.rules);
  const name = h("input", { required: true, value: club.name });
  const submit = () => api(path, { method: "PUT", body: { name: name.value, rules: choice.rules } }).then(reload);
  ask(
    { title: t("tools.settings"), action: t("club.save"), submit },
    field(t("club.name"), name),
    choice.element,
    h("p", { class: "muted" }, t("tools.settings-effect")),
  );
}
