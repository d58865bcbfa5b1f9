/** A result while it is being entered, and its form as the server takes it. */

/** @typedef {import("./types.js").Change} Change */
/** @typedef {import("./types.js").Scene} Scene */

/**
 * @typedef {Omit<import("./types.js").Win, "winner" | "liable_for"> & {winner: number | null, liable_for: string}} Hand
 *
 * @typedef {object} Draft what every kind of entry needs, so that a change of kind loses nothing
 * @property {string} kind win, draw, abort, chombo, dead or penalty; or stop, where that line is corrected
 * @property {Hand[]} hands
 * @property {number | "tsumo" | null} source
 * @property {boolean} on_riichi
 * @property {number[]} riichi
 * @property {number[]} dead
 * @property {number[]} chombo
 * @property {number[]} tenpai
 * @property {number[]} nagashi
 * @property {string | null} reason
 * @property {number | null} offender
 * @property {number | null} points
 */

/**
 * @typedef {object} Asking
 * @property {import("./types.js").Scene} scene
 * @property {import("./types.js").Position} position of the deal in question
 * @property {Draft} draft
 * @property {(answers: Partial<Draft>) => void} answer
 * @property {() => void} preview after a change to the draft that must not draw the questions anew
 * @property {boolean} knowsWinner from the seat that was tapped
 * @property {boolean} showsRare
 * @property {Map<number, import("../calculator/types.js").Question>} counted the tiles so far, by winner
 */

const COMMONEST_FU = 30;
const SEAT_LISTS = ["riichi", "dead", "chombo", "tenpai", "nagashi"];

/**
 * @param {number | null} winner
 * @returns {Hand}
 */
export function blankHand(winner) {
  return { winner, han: 0, fu: COMMONEST_FU, yakuman: 0, liable: null, liable_for: "daisangen" };
}

/**
 * @param {Change} entry as much of one as is known
 * @returns {Draft}
 */
export function draftOf({ kind, seat = null, win, wins = win && [win], discarder = null, ...stated }) {
  const { riichi = [], dead = [] } = stated;
  return {
    on_riichi: false,
    chombo: [],
    tenpai: riichi.filter((/** @type {number} */ declared) => !dead.includes(declared)),
    nagashi: [],
    reason: null,
    offender: null,
    points: null,
    ...stated,
    riichi,
    dead,
    kind: wins ? "win" : kind,
    hands: wins?.map((/** @type {Hand} */ hand) => ({ ...hand, fu: hand.fu || COMMONEST_FU })) ?? [blankHand(seat)],
    source: win ? "tsumo" : discarder,
  };
}

/**
 * What somebody could be liable for in this hand.
 * @param {Hand} hand
 * @param {Draft["source"]} source
 * @param {import("./types.js").Offers} offers
 */
export function liableHands({ yakuman }, source, offers) {
  return offers.liable_for.filter((yaku) => (yaku === "rinshan" ? source === "tsumo" : yakuman > 0));
}

/**
 * @param {Hand} hand
 * @param {string[]} possible
 */
export function liabilityOf({ liable, liable_for }, possible) {
  if (!possible.length) return { liable: null, liable_for };
  return { liable, liable_for: possible.includes(liable_for) ? liable_for : possible[0] };
}

/**
 * The draft, after what it began from has changed. Only the answers that differ from `from` are the user's own.
 * @param {Draft} draft
 * @param {Draft} from
 * @param {Draft} to
 * @returns {Draft}
 */
export function rebased(draft, from, to) {
  const [mine, old, fresh] = /** @type {Record<string, any>[]} */ ([draft, from, to]);
  const kept = Object.keys(mine).map((key) => {
    if (!SEAT_LISTS.includes(key))
      return [key, JSON.stringify(mine[key]) === JSON.stringify(old[key]) ? fresh[key] : mine[key]];
    /** @param {number} seat */
    const has = (seat) => (mine[key].includes(seat) === old[key].includes(seat) ? fresh : mine)[key].includes(seat);
    return [key, [...new Set([...mine[key], ...fresh[key]])].filter(has)];
  });
  return Object.fromEntries(kept);
}

/**
 * Null while something is still to be chosen.
 * @param {Draft} draft
 * @param {Scene} scene
 * @returns {Change | null}
 */
export function entryOf(draft, scene) {
  const { kind, riichi, dead, reason, offender, points } = draft;
  switch (kind) {
    case "win":
      return winOf(draft, scene);
    case "draw":
      return { kind, tenpai: draft.tenpai, nagashi: draft.nagashi, riichi, dead };
    case "abort":
      return reason === null ? null : { kind, reason, riichi, dead };
    case "chombo":
      return offender === null ? null : { kind, offender, riichi, dead };
    case "dead":
      return offender === null ? null : { kind: "mark", mark: kind, seat: offender, on: !dead.includes(offender) };
    case "penalty":
      return offender === null || points === null ? null : { kind, offender, points };
    default:
      return { kind };
  }
}

/**
 * @param {Draft} draft
 * @param {Scene} scene
 */
function winOf({ hands, source, on_riichi, riichi, dead, chombo }, { offers }) {
  if (source === null || hands.some(({ winner, han, yakuman }) => winner === null || !(han || yakuman))) return null;
  const wins = hands.map((hand) => ({
    ...hand,
    fu: offers.han.includes(hand.han) ? hand.fu : 0,
    ...liabilityOf(hand, liableHands(hand, source, offers)),
  }));
  if (source === "tsumo") return { kind: "tsumo", win: wins[0], riichi, dead, chombo };
  return {
    kind: "ron",
    discarder: source,
    wins,
    on_riichi: on_riichi && riichi.includes(source),
    riichi,
    dead,
    chombo,
  };
}
