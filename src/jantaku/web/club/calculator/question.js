/** What the calculator asks the server, and its form in an address. */

/** @typedef {import("./types.js").Question} Question */

export const MELDS = ["chi", "pon", "daiminkan", "ankan"];

/** @type {Question} */
export const BLANK = {
  hand: "",
  melds: [],
  tsumo: false,
  seat: "2z",
  round: "1z",
  dora: "",
  ura: "",
  flags: [],
  norths: 0,
  counters: 0,
};

/**
 * `hand=23m456p99s1m&pon=777z&chi=789s&tsumo=1&flag=haitei`, without what is as it began.
 * @param {Question} question
 */
export function paramsOf({ melds, flags, ...single }) {
  const changed = Object.entries(single).filter(([name, value]) => value !== Reflect.get(BLANK, name));
  return new URLSearchParams([
    ...changed.map(([name, value]) => [name, value === true ? "1" : String(value)]),
    ...melds,
    ...flags.map((flag) => ["flag", flag]),
  ]);
}

/**
 * @param {URLSearchParams} params
 * @returns {Question}
 */
export function questionOf(params) {
  /** @param {"hand" | "seat" | "round" | "dora" | "ura"} name */
  const text = (name) => params.get(name) ?? BLANK[name];
  return {
    hand: text("hand"),
    melds: /** @type {Question["melds"]} */ ([...params].filter(([name]) => MELDS.includes(name))),
    tsumo: params.get("tsumo") === "1",
    seat: text("seat"),
    round: text("round"),
    dora: text("dora"),
    ura: text("ura"),
    flags: params.getAll("flag"),
    norths: Number(params.get("norths")),
    counters: Number(params.get("counters")),
  };
}
