/** The club that the page's address names, and the season: `season`, or `since` and `until`. */

import { api } from "../../lib/api.js";
import { field, selectField } from "../../lib/controls.js";
import { h, refill } from "../../lib/dom.js";
import { dayName, t } from "../../lib/i18n.js";
import { showFailure } from "../../lib/page.js";

/** @typedef {import("./types.js").Club} Club */
/** @typedef {{club: Club, reload: () => Promise<unknown>}} Keeping what a dialog that changes the club needs */

const id = location.pathname.split("/")[2];
export const page = `/club/${id}`;
export const path = `/api/clubs/${id}`;
const ENDS = ["since", "until"];

/** @param {number | null} member */
export function memberPage(member) {
  return `${page}/members/${member}${location.search}`;
}

/** @returns {Promise<import("./types.js").Member[]>} */
export function loadRoster() {
  return api(`${path}/members`);
}

/** @param {Club} club */
export function chosenSeason({ seasons }) {
  return seasons.find((season) => season.id === new URLSearchParams(location.search).get("season"));
}

/** @param {Record<string, string>} query */
export function setQuery(query) {
  const given = Object.entries(query).filter(([, value]) => value);
  history.replaceState(null, "", given.length ? `?${new URLSearchParams(given)}` : location.pathname);
}

/** @param {import("./types.js").Season} season */
export function seasonTerms({ since, until, min_games, best }) {
  return [
    (since || until) && `${since ? dayName(since) : "…"} – ${until ? dayName(until) : "…"}`,
    best && t("season.best-count", { count: best }),
    min_games > 1 && t("season.least", { count: min_games }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Chooses the season. It is drawn apart from the rest, so that a date being typed is left alone. */
export class SeasonPicker {
  element = h("div", { class: "period" });
  #drawn = "";
  #load;

  /** @param {() => unknown} load */
  constructor(load) {
    this.#load = load;
  }

  /** @param {Club} club */
  draw(club) {
    const season = chosenSeason(club);
    const facts = JSON.stringify([t("season.label"), club.seasons, season]);
    if (facts === this.#drawn) return;
    this.#drawn = facts;
    /** @type {[string, string][]} */
    const named = club.seasons.map(({ id, name }) => [id, name]);
    const pick = (/** @type {string} */ id) => this.#go({ season: id });
    refill(
      this.element,
      named.length > 0 && selectField(t("season.label"), [["", t("season.any")], ...named], season?.id ?? "", pick),
      season ? h("p", { class: "muted" }, seasonTerms(season)) : this.#dateFields(),
    );
  }

  #dateFields() {
    const onchange = () =>
      this.#go(Object.fromEntries(boxes.map((box, nth) => [ENDS[nth], box.validity.valid ? box.value : ""])));
    const boxes = ENDS.map((end) => {
      const value = new URLSearchParams(location.search).get(end);
      return h("input", { type: "date", min: "1900-01-01", max: "2199-12-31", value, onchange });
    });
    return boxes.map((box, nth) => field(t(`standings.${ENDS[nth]}`), box));
  }

  /** @param {Record<string, string>} query */
  #go(query) {
    setQuery(query);
    this.#load();
  }
}

/**
 * Loads a page's data in the address's season, and draws the latest answer alone.
 * @param {string} route
 * @param {(data: any) => unknown} draw
 */
export function loader(route, draw) {
  let loads = 0;
  return async () => {
    const loading = ++loads;
    const data = await api(route + location.search).catch((error) => error);
    if (loading !== loads) return;
    if (!(data instanceof Error)) return draw(data);
    showFailure(data, location.search ? [page, t("season.any")] : undefined);
  };
}
