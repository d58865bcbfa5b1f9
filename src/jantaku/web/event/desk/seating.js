/** The dialog that seats a round and those after it. */

import { field } from "../../lib/controls.js";
import { ask } from "../../lib/dialogs.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { checkField, choiceField, countField } from "./fields.js";

const USUAL_ROUNDS = 4;

/**
 * @param {import("../live.js").LiveEvent} live
 * @param {number} first
 * @param {(round: number) => void} show
 */
export function openSeating(live, first, show) {
  const { scene } = live;
  const players = Object.values(scene.players);
  const replaced = scene.rounds.length - first + 1;
  const hasStandings = first > 1 && first === scene.begun + 1;
  const isAfterCut = scene.rounds.slice(0, first - 1).some((round) => round.cut);
  const methods = ["plan", ...(hasStandings ? ["swiss", "cut"] : []), "pasted", ...(replaced ? ["none"] : [])];
  const method = choiceField(
    t("seating.method"),
    methods.map((name) => [name, t(`seating.${name}`)]),
    scene.rounds[first - 1]?.cut ? "cut" : "plan",
  );
  const rounds = countField(t("seating.rounds"), replaced || (first > 1 ? 1 : USUAL_ROUNDS), 1, 40);
  const groups = /** @type {const} */ (["team", "country"]).filter((group) => players.some((player) => player[group]));
  const apart = choiceField(
    t("seating.apart"),
    [...groups, ""].map((group) => [group, t(`seating.apart-${group || "nobody"}`)]),
  );
  const expected = players.filter(({ status }) => status === "expected").length;
  const present = checkField(t("seating.only-present", { count: expected }), scene.begun > 0);
  const text = h("textarea", { rows: 8, required: true, wrap: "off" });
  const finalists = countField(t("seating.finalists"), scene.seats, scene.seats, players.length);
  const carry = countField(t("seating.carry"), 50, 0, 100);
  const others = checkField(t("seating.others-play"));
  const [details, tie] = [h("div", { class: "stack" }), h("div")];
  /** @type {[number, () => boolean][]} */
  let level = [];

  const drawTie = () => {
    const rows = scene.standings.filter(({ player }) => scene.players[player].status !== "withdrawn");
    const [last, next] = [rows[finalists.read() - 1], rows[finalists.read()]];
    const tied = rows.filter(({ rank }) => rank === last?.rank && rank === next?.rank);
    const boxes = tied.map(({ player }) => checkField(scene.players[player].name));
    level = tied.map(({ player }, nth) => [player, boxes[nth].read]);
    const count = finalists.read() - rows.indexOf(tied[0]);
    fill(
      tie,
      tied.length > 0 && [h("p", { class: "doubt" }, t("seating.tie", { count })), boxes.map((box) => box.element)],
    );
  };
  const draw = () => {
    const who = [groups.length > 0 && apart.element, expected > 0 && present.element, isAfterCut && others.element];
    /** @type {Record<string, import("../../lib/dom.js").Child>} */
    const parts = {
      plan: [rounds.element, who],
      swiss: who,
      cut: [finalists.element, tie, carry.element, others.element],
      pasted: [field(t("seating.text"), text), isAfterCut && others.element],
    };
    fill(details, h("p", { class: "muted" }, t(`seating.${method.read()}-effect`)), parts[method.read()]);
  };
  const submit = async () => {
    await live.order("seating", {
      first,
      method: method.read(),
      rounds: rounds.read() || 1,
      apart: apart.read(),
      only_present: present.read(),
      text: text.value,
      finalists: finalists.read() || scene.seats,
      chosen: level.flatMap(([player, isChosen]) => (isChosen() ? [player] : [])),
      carry_percent: carry.read() || 0,
      others_play: others.read(),
    });
    show(first);
  };
  finalists.box.step = String(scene.seats);
  finalists.box.addEventListener("input", drawTie);
  method.select.addEventListener("change", draw);
  drawTie();
  draw();
  ask(
    { title: t("seating.title", { first }), action: t("seating.action"), submit },
    method.element,
    details,
    replaced > 0 && h("p", { class: "doubt" }, t("seating.replaces", { first })),
  ).setAttribute("closedby", "closerequest");
}
