/** What the server says of rooms. `server/messages.py` defines these, and explains each field. */

/**
 * @typedef {{preset: string, changes: Record<string, any>}} RulesChoice
 * @typedef {{code: string, detail: string, option: string}} Problem
 * @typedef {{turn: number, bank: number}} Clock
 * @typedef {{rules: RulesChoice, bots: string[], clock?: Clock | null, claim_seconds?: number}} Settings
 * @typedef {{name: string, kind: string, choices: (string | number)[], within: number[] | null}} Option
 * @typedef {{id: string, path: string, preset: string, names: string[], updated: number, can_abandon: boolean}} RoomLink
 * @typedef {{commitment: string, salt: string, tiles: string[], dealt: number[]}} WallProof
 * @typedef {{auto_win: boolean, no_calls: boolean, auto_discard: boolean, declare_noten: boolean}} Toggles
 * @typedef {(message: {type: string} & Record<string, unknown>) => void} Send
 */

/**
 * @typedef {object} Config
 * @property {RulesChoice} rules
 * @property {{name: string, group: string, options: Record<string, any>}[]} presets
 * @property {Option[]} options
 * @property {string[]} bots
 * @property {number} pace
 * @property {number} max_name
 * @property {boolean} is_shared
 */

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {boolean} is_bot
 * @property {boolean} is_host
 * @property {boolean} is_online
 * @property {boolean} is_away
 * @property {boolean} wants_rematch
 */

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {string} link
 * @property {"lobby" | "playing" | "over"} phase
 * @property {boolean} solo
 * @property {Settings} settings
 * @property {number} players
 * @property {Member[]} members
 * @property {number | null} you
 * @property {boolean} is_host
 * @property {number} spectators
 * @property {string | null} game
 * @property {string | null} paused
 */

/**
 * @typedef {object} Prompt
 * @property {number} id
 * @property {"turn" | "claim" | "next"} kind
 * @property {import("../table/types.js").Choice[]} choices
 * @property {Clock | null} clock
 * @property {number | null} priority
 */

/**
 * @typedef {object} Table
 * @property {number} deal
 * @property {import("../table/types.js").Snapshot} snapshot
 * @property {Prompt | null} prompt
 * @property {Toggles | null} toggles
 * @property {string} commitment
 * @property {WallProof[]} walls
 */

export {};
