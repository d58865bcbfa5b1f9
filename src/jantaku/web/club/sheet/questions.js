/** What is asked for each kind of entry. Every choice comes from the server's offers. */

import { button, checkbox, chips, field, selectField, toggled } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { limitName } from "../../lib/values.js";
import { typedPoints } from "../typed-points.js";
import { countHand } from "./count-hand.js";
import { blankHand, liabilityOf, liableHands } from "./draft.js";
import { seatNames } from "./names.js";

/** @typedef {import("../../lib/dom.js").Child} Child */
/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Hand} Hand */
/** @typedef {import("./draft.js").Asking} Asking */

/** @type {Record<string, (asking: Asking) => Child>} */
export const QUESTIONS = {
  win,
  draw: (asking) => [
    asking.scene.offers.tenpai && seatsField(asking, "tenpai"),
    seatsField(asking, "riichi"),
    rare(asking, asking.scene.offers.nagashi ? ["nagashi", "dead"] : ["dead"]),
  ],
  abort: (asking) => [
    chips({
      label: t("entry.reason"),
      look: ["gridded", "reasons"],
      options: asking.scene.offers.aborts.map((reason) => [reason, t(`ending.${reason}`)]),
      chosen: [asking.draft.reason],
      pick: (reason) => asking.answer({ reason }),
    }),
    seatsField(asking, "riichi"),
  ],
  chombo: (asking) => [offenderField(asking), h("p", { class: "muted" }, t("entry.chombo-note"))],
  dead: (asking) => [offenderField(asking), h("p", { class: "muted" }, t("entry.dead-note"))],
  penalty: (asking) => [
    offenderField(asking),
    pointsField(asking),
    h("p", { class: "muted" }, t("entry.penalty-note")),
  ],
  stop: () => h("p", null, t("line.stop")),
};

/** @param {Asking} asking */
function win(asking) {
  const { scene, draft, answer } = asking;
  const { hands, source } = draft;
  const winners = hands.map((hand) => hand.winner);
  const others = seatOptions(asking).filter(([seat]) => !winners.includes(seat));
  /** @type {[Draft["source"], Child][]} */
  const sources = hands.length > 1 ? others : [["tsumo", t("action.tsumo")], ...others];
  const another = () => answer({ hands: [...hands, blankHand(null)] });
  return [
    !asking.knowsWinner && winnerField(asking, 0),
    chips({ label: t("entry.source"), options: sources, chosen: [source], pick: (source) => answer({ source }) }),
    valueFields(asking, 0),
    hands.slice(1).map((_, nth) => {
      const without = () => answer({ hands: hands.toSpliced(nth + 1, 1) });
      const parts = [winnerField(asking, nth + 1), valueFields(asking, nth + 1), button(t("entry.one-less"), without)];
      return h("div", { class: "further-winner" }, parts);
    }),
    source !== "tsumo" && hands.length < scene.offers.winners && button(t("entry.another"), another),
    seatsField(asking, "riichi"),
    typeof source === "number" &&
      draft.riichi.includes(source) &&
      checkbox(t("entry.on-riichi"), draft.on_riichi, (on_riichi) => answer({ on_riichi })),
    rare(asking, scene.offers.chombo ? ["dead", "chombo"] : ["dead"]),
  ];
}

/**
 * @param {Asking} asking
 * @param {number} nth
 */
function winnerField(asking, nth) {
  const { hands, source } = asking.draft;
  return chips({
    label: nth ? t("entry.also-winner") : t("entry.winner"),
    key: `winner ${nth}`,
    options: seatOptions(asking),
    chosen: [hands[nth].winner],
    pick: (winner) =>
      asking.answer({ hands: hands.with(nth, { ...hands[nth], winner }), source: source === winner ? null : source }),
  });
}

/**
 * @param {Asking} asking
 * @param {number} nth
 */
function valueFields(asking, nth) {
  const { offers } = asking.scene;
  const hand = asking.draft.hands[nth];
  /** @type {(value: Partial<Hand>, more?: Partial<Draft>) => void} */
  const change = (value, more) =>
    asking.answer({ ...more, hands: asking.draft.hands.with(nth, { ...hand, ...value }) });
  const reached = offers.limits.findLastIndex(({ han, yakuman }) => yakuman === hand.yakuman && han <= hand.han);
  /** @type {[number, string][]} */
  const limits = offers.limits.map(({ limit, yakuman }, place) => [place, limitName(limit, yakuman)]);
  const count = button(t("entry.count"), () => countHand(asking, hand.winner ?? 0, change), {
    class: "count",
    disabled: hand.winner === null,
    "data-key": `count ${nth}`,
  });
  return [
    chips({
      label: t("entry.han"),
      key: `han ${nth}`,
      options: offers.han.map((han) => [han, han]),
      chosen: [hand.han],
      pick: (han) => change({ han, yakuman: 0 }),
      more: count,
    }),
    chips({
      label: t("entry.limit"),
      key: `limit ${nth}`,
      bare: true,
      look: ["wrapped", "limits"],
      options: limits.filter(([place]) => hand.yakuman > 0 || offers.limits[place].yakuman < 2),
      chosen: [reached],
      pick: (place) => change({ han: offers.limits[place].han, yakuman: offers.limits[place].yakuman }),
    }),
    reached < 0 &&
      chips({
        label: t("entry.fu"),
        key: `fu ${nth}`,
        look: ["gridded", "fu"],
        options: offers.fu.map((fu) => [fu, fu]),
        chosen: [hand.fu],
        pick: (fu) => change({ fu }),
      }),
    liabilityFields(asking, hand, change),
  ];
}

/**
 * @param {Asking} asking
 * @param {Hand} hand
 * @param {(value: Partial<Hand>) => void} change
 */
function liabilityFields(asking, hand, change) {
  const possible = liableHands(hand, asking.draft.source, asking.scene.offers);
  const { liable, liable_for } = liabilityOf(hand, possible);
  if (!possible.length) return null;
  return [
    chips({
      label: t("entry.liable"),
      options: [[null, t("entry.nobody")], ...seatOptions(asking).filter(([seat]) => seat !== hand.winner)],
      chosen: [liable],
      pick: (liable) => change({ liable }),
    }),
    liable !== null &&
      selectField(
        t("entry.liable-for"),
        possible.map((yaku) => [yaku, t(`yaku.${yaku}`)]),
        liable_for,
        (liable_for) => change({ liable_for }),
      ),
  ];
}

/**
 * @param {Asking} asking
 * @param {("nagashi" | "dead" | "chombo")[]} lists
 */
function rare(asking, lists) {
  const ontoggle = () => {
    asking.showsRare = details.open;
  };
  const details = h(
    "details",
    { open: asking.showsRare || lists.some((list) => asking.draft[list].length), ontoggle },
    h("summary", { "data-key": "rare" }, lists.map((list) => t(`entry.${list}`)).join(" · ")),
    lists.map((list) => seatsField(asking, list)),
  );
  return details;
}

/**
 * @param {Asking} asking
 * @param {"tenpai" | "riichi" | "nagashi" | "dead" | "chombo"} list
 */
function seatsField(asking, list) {
  const chosen = asking.draft[list];
  const pick = (/** @type {number} */ seat) => asking.answer({ [list]: toggled(chosen, seat) });
  return chips({ label: t(`entry.${list}`), options: seatOptions(asking), chosen, pick });
}

/** @param {Asking} asking */
function offenderField(asking) {
  return chips({
    label: t("entry.offender"),
    options: seatOptions(asking),
    chosen: [asking.draft.offender],
    pick: (offender) => asking.answer({ offender }),
  });
}

/** @param {Asking} asking */
function pointsField({ draft, preview }) {
  const box = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    value: draft.points,
    "data-key": "points",
    oninput: () => {
      draft.points = Math.abs(typedPoints(box.value)) || null;
      preview();
    },
  });
  return field(t("entry.points"), box);
}

/**
 * @param {Asking} asking
 * @returns {[number, Child][]}
 */
function seatOptions({ scene }) {
  return [...seatNames(scene.names).entries()];
}
