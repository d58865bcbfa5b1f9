/** Where the viewer is in a game, and how the address says so: `#deal=3&step=40&seat=2&hands=own&review=on`. */

/**
 * Deals and steps count from 0 here, and from 1 in the address.
 * @typedef {{deal: number, step: number, seat: number, hands: "all" | "own", review: "" | "on" | "quiz"}} Position
 * @typedef {import("./types.js").Outline} Outline
 */

const SETTLED = 150; // milliseconds; browsers refuse an address that changes as fast as a key repeats
let timer = 0;

/**
 * Whatever the address lacks or overshoots is brought within the game.
 * @param {Outline} outline
 * @param {string} address
 * @returns {Position}
 */
export function readPosition({ deals, names, own, reported }, address) {
  const given = new URLSearchParams(new URL(address).hash.slice(1));
  /** @type {(name: string, least: number, most: number, otherwise?: number) => number} */
  const number = (name, least, most, otherwise = least) => {
    const value = Number.parseInt(given.get(name) ?? "", 10);
    return Number.isNaN(value) ? otherwise : Math.max(least, Math.min(most, value));
  };
  const deal = number("deal", 1, deals.length) - 1;
  const review = given.get("review");
  return {
    deal,
    step: number("step", 1, deals[deal].steps) - 1,
    seat: number("seat", 0, names.length - 1, own ?? reported ?? 0),
    hands: given.get("hands") === "own" ? "own" : "all",
    review: review === "on" || review === "quiz" ? review : "",
  };
}

/** @param {Position} position */
export function writePosition({ deal, step, seat, hands, review }) {
  const shown = `${hands === "own" ? "&hands=own" : ""}${review && `&review=${review}`}`;
  const hash = `#deal=${deal + 1}&step=${step + 1}&seat=${seat}${shown}`;
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", hash), SETTLED);
}

/**
 * One move on or back, across the ends of deals.
 * @param {Outline} outline
 * @param {Position} position
 * @param {1 | -1} way
 */
export function byMove({ deals }, { deal, step }, way) {
  if (step + way >= 0 && step + way < deals[deal].steps) return { deal, step: step + way };
  const next = deals[deal + way];
  return next && { deal: deal + way, step: way > 0 ? 0 : next.steps - 1 };
}

/**
 * Back goes to the start of this deal first, and on from the last deal goes to the end, as on a music player.
 * @param {Outline} outline
 * @param {Position} position
 * @param {1 | -1} way
 */
export function byDeal({ deals }, { deal, step }, way) {
  if (way < 0) return { deal: step > 0 ? deal : Math.max(0, deal - 1), step: 0 };
  return deals[deal + 1] ? { deal: deal + 1, step: 0 } : { deal, step: deals[deal].steps - 1 };
}
