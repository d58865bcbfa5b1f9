/** What the coach says. `jantaku/review` defines these, and explains each field. */

/**
 * @typedef {{seat: number, wind: string, stance: string, ready: number, points: number}} Threat
 * @typedef {{seat: number, chance: number, why: string}} Danger
 * @typedef {{reason: Record<string, string>, choices: Choice[], threats: Threat[]}} Advice
 * @typedef {{deal: number, step: number, turn: number, played: string, loss: number, grade: string}} Verdict
 * @typedef {Advice & Verdict & {is_repeat: boolean}} Decision `deal` and `step` count from 1
 * @typedef {{expected: number | null, decisions: Decision[]}} DealReview
 */

/**
 * @typedef {object} Choice
 * @property {string} action
 * @property {string} type
 * @property {string[]} tiles
 * @property {string | null} discard
 * @property {number} expected
 * @property {number} loss
 * @property {number} shanten
 * @property {Record<string, number>} useful
 * @property {number} win
 * @property {number} points
 * @property {number} risk
 * @property {Danger[]} dangers
 */

export {};
