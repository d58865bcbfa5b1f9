/** Who the players are, and what they are called on a page. */

import { has, t } from "./i18n.js";

/**
 * The host's own bots have no translation.
 * @param {string} name
 */
export function botName(name) {
  return has(`bot.${name}`) ? t(`bot.${name}`) : name;
}

/**
 * Bots of one kind are numbered, and one is marked where a person has its name. The player of a solo game may have none.
 * @param {import("./messages.js").Seated[]} players
 * @param {number | null} [you] the viewer's place among them, where the viewer may be someone else than that player
 */
export function shownNames(players, you) {
  const taken = players.filter(({ is_bot }) => !is_bot).map(({ name }) => name.toLowerCase());
  return players.map((player, place) => {
    if (!player.is_bot) return player.name || t(you === undefined || you === place ? "you" : "player");
    const alike = players.filter((other) => other.is_bot && other.name === player.name);
    const name = botName(player.name) + (alike.length > 1 ? ` ${alike.indexOf(player) + 1}` : "");
    return taken.includes(name.toLowerCase()) ? t("named-bot", { name }) : name;
  });
}

/**
 * Whether the viewer has a seat, and all the others are bots.
 * @param {import("./messages.js").Room} room
 */
export function isAlone({ members, you }) {
  return you !== null && members.filter(({ is_bot }) => !is_bot).length === 1;
}

/**
 * A record's players, by seat. A file may name nobody.
 * @param {import("../history/types.js").Outline} outline
 */
export function playerNames({ names, bots, own }) {
  if (own === null) return names.map((name, seat) => name.trim() || t("history.seat", { number: seat + 1 }));
  return shownNames(names.map((name, seat) => ({ name, is_bot: bots.includes(seat) })));
}
