/** How a deal ended: the hands shown, what they are worth, and who paid whom. */

import { withTerms } from "../glossary/term.js";
import { nameEl, toneOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { points, signed, t } from "../lib/i18n.js";
import { meldEl, tileEl, tilesEl } from "../lib/tiles.js";
import { hanAndFu, limitName, limitReached } from "../lib/values.js";
import { dealName, windEl } from "./pieces.js";

/** @typedef {import("./types.js").Snapshot} Snapshot */
/** @typedef {import("./types.js").Result} Result */
/** @typedef {import("./types.js").Win} Win */
/** @typedef {import("./types.js").Transfer} Transfer */

/**
 * @param {Snapshot} snapshot one that has a result
 * @param {string[]} names by seat
 * @param {number} [only] of several wins, the one to show
 */
export function resultEl(snapshot, names, only) {
  const result = /** @type {Result} */ (snapshot.result);
  const wins = only === undefined ? result.wins : result.wins.slice(only, only + 1);
  return h(
    "div",
    { class: "result" },
    wins.length > 0 ? wins.map((win) => winEl(win, snapshot, result, names)) : drawEl(snapshot, result, names),
    transfersEl(snapshot, result, names),
  );
}

/**
 * @param {Snapshot} snapshot
 * @param {string} ending
 * @param {string} story
 */
function headEl(snapshot, ending, story) {
  const counters = snapshot.counters > 0 ? ` · ${t("counters", { count: snapshot.counters })}` : "";
  return h(
    "div",
    { class: "result-head" },
    h("h2", null, withTerms(t(`ending.${ending}`))),
    h("p", { class: "story" }, story),
    h("p", { class: "muted" }, dealName(snapshot), counters),
  );
}

/**
 * @param {Win} win
 * @param {Snapshot} snapshot
 * @param {Result} result
 * @param {string[]} names
 */
function winEl(win, snapshot, result, names) {
  const hasUra = result.ura.length > 0 && snapshot.seats[win.seat].riichi;
  const dora = hasUra ? [...snapshot.dora, ...result.ura_dora] : snapshot.dora;
  const story = t(`result.${result.ending}`, { winner: names[win.seat], source: names[win.source] });
  /** @type {(label: string, tiles: string[]) => HTMLElement} */
  const shown = (label, tiles) => h("span", null, h("span", { class: "muted" }, label), tilesEl(tiles));
  return h(
    "section",
    { class: "win" },
    headEl(snapshot, result.ending, story),
    shownHandEl(win.hand, win.tile, win.melds, dora),
    h(
      "div",
      { class: "reckoning" },
      h(
        "ul",
        { class: "yaku-lines" },
        win.yaku.map(({ name, value }) =>
          h(
            "li",
            null,
            h("span", null, withTerms(t(`yaku.${name}`))),
            h("b", null, win.yakuman ? limitName("yakuman", value) : t("han", { count: value })),
          ),
        ),
      ),
      win.yakuman === 0 && fuEl(win),
      h(
        "p",
        { class: "turned" },
        shown(t("term.indicators"), snapshot.indicators),
        hasUra && shown(t("term.ura"), result.ura),
      ),
    ),
    valueEl(win, result, names),
  );
}

/**
 * @param {string[]} hand
 * @param {string | null} won
 * @param {import("./types.js").Meld[]} melds
 * @param {string[]} dora
 */
function shownHandEl(hand, won, melds, dora) {
  const length = melds.reduce((sum, { tiles }) => sum + tiles.length + 0.7, hand.length + 1.5);
  return h(
    "div",
    { class: "shown-hand", style: { "--length": length } },
    tilesEl(hand, dora),
    won && h("span", { class: "won", role: "group", "aria-label": t("result.tile") }, tilesEl([won], dora)),
    melds.map((meld) => meldEl(meld, dora)).reverse(),
  );
}

/** @param {Win} win */
function fuEl({ fu_items }) {
  return h(
    "ul",
    { class: "fu-lines" },
    fu_items.map(({ name, value, tile }) =>
      h(
        "li",
        null,
        h("span", null, withTerms(t(`fu.${name}`))),
        tile && tileEl(tile),
        h("b", null, t("fu", { count: value })),
      ),
    ),
  );
}

/**
 * @param {Win} win
 * @param {Result} result
 * @param {string[]} names
 */
function valueEl(win, { transfers }, names) {
  const { seat, yakuman, points: total, payments, liable } = win;
  const taken = transfers.filter(({ payee }) => payee === seat);
  const extras = sumsBy(taken, "reason").filter(([reason]) => reason !== "hand");
  const limit = limitReached(win);
  return h(
    "div",
    { class: "value" },
    limit && h("strong", { class: "limit" }, limit),
    yakuman === 0 && h("span", null, hanAndFu(win)),
    h("strong", { class: "total" }, points(total)),
    payments.length > 1 && liable.length === 0 && h("span", { class: "muted" }, payments.map(points).join(" + ")),
    liable.map((seat) => h("span", { class: "muted" }, t("result.liable", { name: names[seat] }))),
    extras.length > 0 &&
      h(
        "p",
        { class: "extras" },
        extras.map(([reason, sum]) => h("span", null, `+ ${t(`paid.${reason}`, { points: points(sum) })} `)),
        h("b", null, `= ${points(taken.reduce((sum, one) => sum + one.points, 0))}`),
      ),
  );
}

/**
 * The points of these payments, added up for each value of a field.
 * @template {"reason" | "payer"} Field
 * @param {Transfer[]} transfers
 * @param {Field} field
 */
function sumsBy(transfers, field) {
  /** @type {Map<Transfer[Field], number>} */
  const sums = new Map();
  for (const one of transfers) sums.set(one[field], (sums.get(one[field]) ?? 0) + one.points);
  return [...sums];
}

/**
 * @param {Snapshot} snapshot
 * @param {Result} result
 * @param {string[]} names
 */
function drawEl(snapshot, { ending, tenpai, nagashi, offender }, names) {
  const named = ending === "nagashi" ? nagashi : [offender ?? snapshot.turn];
  const story = t(`result.${ending}`, { name: named.map((seat) => names[seat]).join(", ") });
  const lines = snapshot.seats.map(({ wind, hand, drawn, melds }, seat) => {
    const isShown = ending === "exhaustive" ? tenpai.includes(seat) : hand[0] !== "?";
    return (
      isShown &&
      h(
        "div",
        { class: "drawn-hand" },
        h("p", null, windEl(wind), nameEl(names[seat])),
        shownHandEl(hand, drawn, melds, snapshot.dora),
      )
    );
  });
  return h("section", { class: "no-win" }, headEl(snapshot, ending, story), lines);
}

/**
 * @param {Snapshot} snapshot
 * @param {Result} result
 * @param {string[]} names
 */
function transfersEl(snapshot, { ending, tenpai, changes, scores, transfers }, names) {
  const cards = snapshot.seats.map(({ wind }, seat) => {
    const parts = sumsBy(
      transfers.filter(({ payer }) => payer === seat),
      "reason",
    );
    const sources = sumsBy(
      transfers.filter(({ payee }) => payee === seat),
      "payer",
    ).map(([payer, paid]) =>
      h(
        "span",
        null,
        payer === null
          ? h("i", { class: "stick", role: "img", "aria-label": t("result.sticks") })
          : windEl(snapshot.seats[payer].wind),
        points(paid),
      ),
    );
    return h(
      "li",
      { class: seat === snapshot.seat && "own" },
      h(
        "p",
        null,
        windEl(wind),
        nameEl(names[seat]),
        ending === "exhaustive" && h("small", null, t(tenpai.includes(seat) ? "term.tenpai" : "term.noten")),
      ),
      h(
        "p",
        null,
        h("b", null, points(scores[seat])),
        changes[seat] !== 0 && h("b", { class: toneOf(changes[seat]) }, signed(changes[seat])),
      ),
      sources.length > 0 && h("p", { class: "sources", title: t("result.from") }, sources),
      parts.some(([reason]) => reason !== "hand") &&
        h(
          "p",
          { class: "parts" },
          parts.map(([reason, sum]) => t(`paid.${reason}`, { points: points(sum) })).join(" + "),
        ),
    );
  });
  return h("ul", { class: "transfers", "aria-label": t("result.transfers") }, cards);
}
