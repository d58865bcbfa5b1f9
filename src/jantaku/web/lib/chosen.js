/** The game that this browser last chose on the home page. Lessons and drills follow its rules. */

import { remember, setting } from "./settings.js";

/** @typedef {import("./messages.js").Config} Config */
/** @typedef {import("./messages.js").RoomSettings} RoomSettings */
/** @typedef {Pick<RoomSettings, "rules" | "bots"> & Partial<RoomSettings>} Settings */

/**
 * Choices made under another default are dropped, so that `--rules` always has its way.
 * @param {Config} config
 */
const offerOf = (config) => JSON.stringify([config.rules, config.bots]);

/**
 * @param {Config} config
 * @returns {Settings}
 */
export function chosenSettings(config) {
  const fresh = {
    offer: offerOf(config),
    settings: /** @type {Settings} */ ({ rules: config.rules, bots: ["steady"] }),
  };
  const kept = setting("game", fresh);
  return (kept.offer === fresh.offer ? kept : fresh).settings;
}

/**
 * @param {Config} config
 * @param {Settings} settings
 */
export function chooseSettings(config, settings) {
  remember("game", { offer: offerOf(config), settings });
}
