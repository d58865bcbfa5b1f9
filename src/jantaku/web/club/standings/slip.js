/** The form for a game that was scored on paper, and for correcting any game. */

import { api } from "../../lib/api.js";
import { field } from "../../lib/controls.js";
import { ask } from "../../lib/dialogs.js";
import { fill, h } from "../../lib/dom.js";
import { points, t } from "../../lib/i18n.js";
import { botName } from "../../lib/names.js";
import { withNewMembers } from "../strangers.js";
import { path } from "./address.js";
import { membersList } from "./roster.js";

/** @typedef {import("./types.js").Game} Game */

/** @type {string | undefined} slips are often typed in a pile, all of one day */
let lastDate;

/**
 * @param {import("./address.js").Keeping} keeping
 * @param {Game} [game]
 */
export function openSlip({ club, reload }, game) {
  const value = game?.date ?? lastDate ?? club.today;
  const date = h("input", { type: "date", required: true, min: "1900-01-01", max: "2199-12-31", value });
  const hasScores = game?.finishes[0].score !== null;
  const sum = h("p", { class: "muted number", "aria-live": "polite" });
  const addUp = () => {
    const total = seats.reduce(
      (all, { score }) => all + Number(score.value.replace(/[\s,]/g, "").replace("−", "-")),
      0,
    );
    fill(sum, t("slip.sum", { total: Number.isFinite(total) ? points(total) : "?" }));
  };
  const changed = () => {
    addUp();
    if (hasScores) for (const { result } of seats) result.value = ""; // so that they are worked out again
  };
  const seats = Array.from({ length: club.players }, (_, seat) => seatBoxes(seat, game, changed));
  const sticks = h("input", { type: "number", min: 0, max: 10, oninput: changed });

  /** @param {boolean} add_members */
  const send = (add_members) => {
    const lines = seats.map(({ name, score, penalty, result }, seat) => ({
      name: name.disabled ? game?.finishes[seat].name : name.value,
      score: score.value,
      penalty: penalty.value,
      result: result.value,
    }));
    const body = { date: date.value, lines, sticks: sticks.value, add_members };
    return game ? api(`${path}/games/${game.number}`, { method: "PUT", body }) : api(`${path}/slips`, { body });
  };
  const submit = async () => {
    await withNewMembers(send);
    if (!game) lastDate = date.value;
    await reload();
  };
  /** @type {(first: "name" | "penalty", second: "score" | "result") => HTMLElement} */
  const grid = (first, second) =>
    h(
      "div",
      { class: ["slip", first === "penalty" && "even"] },
      ["", t(`slip.${first}`), t(`slip.${second}`)].map((text) => h("span", { class: "muted" }, text)),
      seats.map((boxes, seat) => [h("span", null, t(`wind.${seat + 1}z`)), boxes[first], boxes[second]]),
    );
  addUp();
  ask(
    { title: game ? t("slip.correct") : t("slip.title"), action: t("club.save"), submit },
    field(t("slip.date"), date),
    h("div", null, grid("name", "score"), hasScores && sum),
    h(
      "details",
      { open: !hasScores || seats.some(({ penalty }) => penalty.value) },
      h("summary", null, t("slip.more")),
      h("div", { class: "stack" }, grid("penalty", "result"), field(t("slip.sticks"), sticks)),
    ),
    game?.sheet && h("p", { class: "muted" }, t("slip.has-sheet")),
    membersList(),
  ).setAttribute("closedby", "closerequest"); // a stray tap beside it would lose what was typed
}

/**
 * @param {number} seat
 * @param {Game | undefined} game
 * @param {() => void} oninput
 */
function seatBoxes(seat, game, oninput) {
  const was = game?.finishes[seat];
  /** @type {(part: string, attributes: import("../../lib/dom.js").Attributes) => HTMLInputElement} */
  const box = (part, attributes) =>
    h("input", { autocomplete: "off", "aria-label": `${t(`wind.${seat + 1}z`)}: ${t(`slip.${part}`)}`, ...attributes });
  const name = was?.is_bot ? botName(was.name) : was?.name;
  return {
    name: box("name", { required: true, list: "members", value: name, disabled: was?.is_bot }),
    score: box("score", { class: "number", required: was?.score !== null, value: was?.score, oninput }),
    penalty: box("penalty", { class: "number", value: -(game?.penalties[seat] ?? 0) || null, oninput }),
    result: box("result", { class: "number", value: was?.result, placeholder: t("slip.worked-out") }),
  };
}
