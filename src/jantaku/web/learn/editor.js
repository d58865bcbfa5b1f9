/** The editor of positions. `?p=` is one to start from. This browser keeps what was last typed. */

import { api } from "../lib/api.js";
import { chosenSettings } from "../lib/chosen.js";
import { button, field, selectEl } from "../lib/controls.js";
import { fill, h, refill } from "../lib/dom.js";
import { optionsOf } from "../lib/house-rules.js";
import { language, t } from "../lib/i18n.js";
import { loaded, main, setTitle, startPage } from "../lib/page.js";
import { presetField } from "../lib/presets.js";
import { remember, setting } from "../lib/settings.js";
import { tileName } from "../lib/tiles.js";
import { tabsEl } from "./tabs.js";
import { TileFields, typedTiles } from "./tile-fields.js";

/** @typedef {import("./types.js").SeatSetup} Seat */
/** @typedef {import("./types.js").Setup} Setup */
/** @typedef {{rules: import("../lib/messages.js").RulesChoice, setup: Setup, position?: string}} Draft */

const WINDS = ["1z", "2z", "3z", "4z"];
const LATEST = 99; // a place past the end of any river
const problem = h("p", { class: "error", role: "alert" });
/** @type {import("../lib/messages.js").Config} */
const config = await loaded(api("/api/config"));
let draft = setting("position", blank());
let areSeatsOpen = false;

/** @returns {Seat} */
function blankSeat() {
  return { score: null, river: "", riichi: null, melds: "", ankans: "", norths: 0 };
}

/** @returns {Draft} */
function blank() {
  const setup = { hand: "", indicators: "", turn: null, round: "1z", deal: 1, seat: "2z", counters: 0, sticks: 0 };
  return { rules: chosenSettings(config).rules, setup: { ...setup, seats: [] } };
}

/** @param {Error} error */
function showProblem({ message }) {
  fill(problem, message).scrollIntoView({ block: "center" });
}

/** @param {string} p a position string, or a link with one */
async function load(p) {
  if (p === draft.position) return; // the draft has only what was typed, and not what was filled in
  const { typed, asked } = await api(`/api/positions?${new URLSearchParams({ p, language: language() })}`);
  draft = { ...typed, position: asked.position };
  areSeatsOpen = true;
  remember("position", draft);
}

/** @param {boolean} hasAnswer */
async function ask(hasAnswer) {
  const { rules, setup } = draft;
  if (/jt\d+\./.test(setup.hand)) await load(setup.hand);
  // A position that is loaded and not changed keeps what the editor cannot show.
  draft.position ??= (await api(`/api/positions?language=${language()}`, { body: { rules, setup } })).position;
  remember("position", draft);
  location.assign(`/position?p=${draft.position}${hasAnswer ? "&answer=1" : ""}`);
}

/**
 * @template {object} Part
 * @param {Part} part of the draft
 * @param {Partial<Part>} changes
 */
function change(part, changes) {
  Object.assign(part, changes);
  draft.position = undefined;
  remember("position", draft);
  fill(problem);
}

/**
 * @param {string} name
 * @param {number | null} value
 * @param {(value: number | null) => void} set
 * @param {import("../lib/dom.js").Attributes} limits
 */
function numberEl(name, value, set, limits) {
  const oninput = () => set(input.value === "" ? null : Number(input.value));
  const input = h("input", { type: "number", name, value, oninput, ...limits });
  return field(t(`position.${name}`), input);
}

/**
 * @param {string} name
 * @param {[value: string | number, label: string | number][]} options
 * @param {string | number} chosen
 * @param {(value: string) => void} set
 */
function choiceEl(name, options, chosen, set) {
  const select = selectEl(options, chosen, { name, "data-key": name, onchange: () => set(select.value) });
  return field(t(`position.${name}`), select);
}

/** @param {number} count @returns {[string, string][]} */
function winds(count) {
  return WINDS.slice(0, count).map((wind) => [wind, t(`wind.${wind}`)]);
}

/**
 * @param {TileFields} fields
 * @param {Seat} seat
 * @param {string} [whose]
 */
function meldFields(fields, seat, whose) {
  return /** @type {const} */ (["melds", "ankans"]).map((name) =>
    fields.field(t(`position.${name}`), seat[name], (text) => change(seat, { [name]: text }), { name, whose }),
  );
}

/**
 * @param {TileFields} fields
 * @param {Seat} seat
 * @param {string} wind
 * @param {boolean} hasNorths
 */
function seatEl(fields, seat, wind, hasNorths) {
  const isOwn = wind === draft.setup.seat;
  const whose = t(`wind.${wind}`) + (isOwn ? ` (${t("you")})` : "");
  const riichi = h("div");
  const drawRiichi = () => {
    const river = typedTiles(seat.river) ?? [];
    /** @type {[number, string][]} */
    const places = river.map((tile, at) => [at, t("position.riichi.at", { number: at + 1, tile: tileName(tile) })]);
    const chosen = seat.riichi === null ? "" : seat.riichi < river.length ? seat.riichi : LATEST;
    /** @param {string} place */
    const set = (place) => change(seat, { riichi: place === "" ? null : Number(place) });
    fill(
      riichi,
      choiceEl(
        "riichi",
        [["", t("position.riichi.no")], [LATEST, t("position.riichi.latest")], ...places],
        chosen,
        set,
      ),
    );
  };
  /** @param {string} river */
  const setRiver = (river) => {
    change(seat, { river });
    drawRiichi();
  };
  drawRiichi();
  return h(
    "fieldset",
    { class: "stack", "data-wind": wind },
    h("legend", null, whose),
    h(
      "div",
      { class: "numbers" },
      numberEl("score", seat.score, (score) => change(seat, { score }), { step: 100 }),
      riichi,
      hasNorths && numberEl("norths", seat.norths, (count) => change(seat, { norths: count ?? 0 }), { min: 0, max: 4 }),
    ),
    fields.field(t("position.river"), seat.river, setRiver, { name: "river", whose }),
    !isOwn && h("div", { class: "pair" }, meldFields(fields, seat, whose)),
  );
}

/**
 * Melds typed beside the hand stay with it.
 * @param {string} seat
 */
function moveTo(seat) {
  const [from, to] = [draft.setup.seat, seat].map((wind) => draft.setup.seats[WINDS.indexOf(wind)]);
  const { melds, ankans } = from;
  change(from, { melds: to.melds, ankans: to.ankans });
  change(to, { melds, ankans });
  change(draft.setup, { seat });
  draw();
}

/** @param {Record<string, any>} options */
function numbersEl({ players, rounds, extension_rounds }) {
  const { setup } = draft;
  /** @type {[number, number][]} */
  const deals = Array.from({ length: players }, (_, nth) => [nth + 1, nth + 1]);
  /** @param {import("../lib/messages.js").RulesChoice} rules */
  const setRules = (rules) => {
    change(draft, { rules });
    draw();
  };
  return h(
    "div",
    { class: "numbers" },
    numberEl("turn", setup.turn, (turn) => change(setup, { turn }), { min: 1, max: 24 }),
    choiceEl("seat", winds(players), setup.seat, moveTo),
    choiceEl("round", winds(rounds + extension_rounds), setup.round, (round) => change(setup, { round })),
    choiceEl("deal", deals, setup.deal, (deal) => change(setup, { deal: Number(deal) })),
    /** @type {const} */ (["counters", "sticks"]).map((name) =>
      numberEl(name, setup[name], (count) => change(setup, { [name]: count ?? 0 }), { min: 0, max: 999 }),
    ),
    presetField(config, draft.rules, setRules),
  );
}

function draw() {
  setTitle(t("learn.position"));
  const { setup } = draft;
  const options = optionsOf(config, draft.rules);
  const { players } = options;
  setup.seats = Array.from({ length: players }, (_, nth) => setup.seats[nth] ?? blankSeat());
  setup.seat = WINDS[Math.min(WINDS.indexOf(setup.seat), players - 1)];
  setup.round = WINDS[Math.min(WINDS.indexOf(setup.round), options.rounds + options.extension_rounds - 1)];
  setup.deal = Math.min(setup.deal, players);
  const fields = new TileFields();
  const clear = () => {
    draft = blank();
    change(draft, {});
    draw();
  };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    ask(event.submitter?.dataset.key !== "quiz").catch(showProblem);
  };
  const form = h(
    "form",
    { class: "editor", onsubmit },
    h(
      "div",
      { class: "stack" },
      fields.field(t("position.hand"), setup.hand, (hand) => change(setup, { hand }), {
        name: "hand",
        example: "123m456p46789s22z3z",
      }),
      problem,
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary", "data-key": "ask" }, t("position.ask")),
        h("button", { "data-key": "quiz" }, t("position.quiz")),
        button(t("position.clear"), clear, { class: "quiet", "data-key": "clear" }),
      ),
      fields.field(t("term.indicators"), setup.indicators, (indicators) => change(setup, { indicators }), {
        name: "indicators",
      }),
      h("div", { class: "pair" }, meldFields(fields, setup.seats[WINDS.indexOf(setup.seat)])),
      numbersEl(options),
      h(
        "details",
        {
          open: areSeatsOpen,
          ontoggle: (/** @type {ToggleEvent} */ event) => (areSeatsOpen = event.newState === "open"),
        },
        h("summary", null, t("position.seats")),
        setup.seats.map((seat, nth) => seatEl(fields, seat, WINDS[nth], players === 3 && options.nuki_dora)),
        h("button", { class: "primary" }, t("position.ask")),
      ),
    ),
    fields.keypad(options),
  );
  refill(
    main,
    h("h1", null, t("position.title")),
    tabsEl("position"),
    h("p", { class: "muted" }, t("position.about")),
    form,
  );
}

await startPage({ areas: ["learn", "practice", "rules"], nav: "learn", draw });
const given = new URLSearchParams(location.search).get("p");
if (given) {
  history.replaceState(null, "", location.pathname); // so that coming back shows what has been typed since
  await load(given).then(draw, showProblem);
}
