/** A club's games, a page at a time. */

import { api } from "../../lib/api.js";
import { button, nameEl, toneOf } from "../../lib/controls.js";
import { ask, complain, openDialog } from "../../lib/dialogs.js";
import { h, refill } from "../../lib/dom.js";
import { dayName, signed, t } from "../../lib/i18n.js";
import { shownNames } from "../../lib/names.js";
import { rulesName } from "../rules-field.js";
import { path } from "./address.js";
import { openSlip } from "./slip.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").GamesPage} GamesPage */
/** @typedef {import("./address.js").Keeping} Keeping */

const FIRST_GAMES = 6;
let showsAll = false;

/**
 * The players from first to last, with their results or their scores.
 * @param {import("./types.js").Played} game
 * @param {boolean} [withScores]
 */
export function finishesEl({ finishes }, withScores) {
  const names = shownNames(finishes);
  const lines = finishes.map((finish, seat) => ({ ...finish, name: names[seat] })).sort((a, b) => a.place - b.place);
  return h(
    "div",
    { class: ["finishes", withScores && "with-scores"] },
    lines.map(({ name, place, score, result }) => [
      h("span", { class: "muted" }, place),
      nameEl(name),
      withScores && h("span", { class: "number muted" }, score === null ? "" : signed(score).replace("+", "")),
      h("span", { class: ["number", toneOf(result)] }, signed(result)),
    ]),
  );
}

/**
 * @param {Keeping & {club: GamesPage}} keeping
 * @param {number} [member] whose games they are
 */
export function gamesEl(keeping, member) {
  const { club } = keeping;
  const narrowed = member ? { member } : {};
  const list = pagedEl(club, narrowed, (game) => gameEl(game, club.can_write && changeButtons(keeping, game)));
  const removed = t("games.removed", { count: club.removed });
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, t("standings.games")),
    list,
    club.can_write && club.removed > 0 && button(removed, () => openRemoved(keeping, narrowed)),
  );
}

/**
 * @param {Record<string, unknown>} query beside the address's season
 * @returns {Promise<GamesPage | void>}
 */
function loadPage(query) {
  const asked = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(query)) asked.set(name, String(value));
  return api(`${path}/games?${asked}`).catch(complain);
}

/**
 * @param {GamesPage} first
 * @param {Record<string, unknown>} query
 * @param {(game: Game) => HTMLElement} item
 */
function pagedEl(first, query, item) {
  const element = h("div", { class: "stack" });
  const games = new Map(first.games.map((game) => [game.number, game]));
  let { next } = first;
  const isCut = () => !showsAll && games.size > FIRST_GAMES;
  const more = async () => {
    const page = isCut() ? null : await loadPage({ ...query, skip: next });
    for (const game of page?.games ?? []) games.set(game.number, game);
    if (page) next = page.next;
    showsAll = true;
    draw();
  };
  const draw = () =>
    refill(
      element,
      h("ol", { class: "club-games" }, [...games.values()].slice(0, isCut() ? FIRST_GAMES : undefined).map(item)),
      (isCut() || next !== null) && button(t("standings.more"), more, { "data-key": "more" }),
    );
  draw();
  return element;
}

/**
 * @param {Game} game
 * @param {import("../../lib/dom.js").Child} buttons
 */
function gameEl(game, buttons) {
  const { sheet, other_rules } = game;
  return h(
    "li",
    null,
    h(
      "div",
      { class: "about" },
      sheet ? h("a", { href: `/club/sheet/${sheet}` }, about(game)) : h("span", { class: "muted" }, about(game)),
      buttons,
    ),
    finishesEl(game),
    other_rules && h("p", { class: "other-rules" }, t("games.other-rules", { rules: rulesName(other_rules) })),
  );
}

/** @param {Game} game */
function about({ date, source }) {
  return `${dayName(date)} · ${t(`source.${source}`)}`;
}

/**
 * @param {Keeping} keeping
 * @param {Game} game
 */
function changeButtons(keeping, game) {
  const submit = () => api(`${path}/games/${game.number}`, { method: "DELETE" }).then(keeping.reload);
  const remove = () =>
    ask(
      { title: t("standings.remove-game"), look: "danger", submit },
      h("p", null, about(game)),
      finishesEl(game),
      h("p", { class: "muted" }, t("games.remove-effect")),
    );
  return [
    button("✎", () => openSlip(keeping, game), { class: "quiet", "aria-label": t("slip.correct") }),
    button("×", remove, { class: "quiet", "aria-label": t("standings.remove-game") }),
  ];
}

/**
 * @param {Keeping & {club: GamesPage}} keeping
 * @param {Record<string, unknown>} narrowed
 */
async function openRemoved({ club, reload }, narrowed) {
  const query = { ...narrowed, removed: true };
  const page = await loadPage(query);
  if (!page) return;
  /** @param {Game} game */
  const restore = ({ number }) =>
    api(`${path}/games/${number}/restore`, { method: "POST" })
      .then(reload)
      .then(() => dialog.close(), complain);
  const item = (/** @type {Game} */ game) =>
    gameEl(
      game,
      button(t("games.restore"), () => restore(game)),
    );
  const dialog = openDialog(t("games.removed", { count: club.removed }), pagedEl(page, query, item));
}
