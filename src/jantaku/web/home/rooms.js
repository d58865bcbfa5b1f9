/** The games that are not finished, and the rooms that are still open. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t, timeText } from "../lib/i18n.js";
import { shownNames } from "../lib/names.js";
import { abandonButton } from "../table/abandon.js";

/** @typedef {import("../lib/messages.js").RoomLink} RoomLink */

const MOST_SHOWN = 5;

/** @param {RoomLink[]} rooms */
export function roomsEl(rooms) {
  const older = rooms.slice(MOST_SHOWN);
  return h(
    "section",
    { class: "card unfinished" },
    h("h2", null, t(rooms.every(({ is_playing }) => is_playing) ? "home.unfinished" : "home.rooms")),
    h("ul", null, rooms.slice(0, MOST_SHOWN).map(roomEl)),
    older.length > 0 &&
      h(
        "details",
        null,
        h("summary", null, t("home.older", { count: older.length })),
        h("ul", null, older.map(roomEl)),
      ),
  );
}

/** @param {RoomLink} room */
function roomEl(room) {
  const { id, path, preset, players, is_playing, updated, can_abandon, can_leave } = room;
  const about = [!is_playing && t("home.lobby"), preset && t(`preset.${preset}`), timeText(updated)];
  return h(
    "li",
    null,
    h(
      "div",
      null,
      h("p", { class: "name" }, shownNames(players).join(" · ") || t("home.nobody")),
      h("p", { class: "muted" }, about.filter(Boolean).join(" · ")),
    ),
    h(
      "span",
      { class: "row" },
      can_abandon && abandonButton(id),
      can_leave && leaveButton(room),
      h("a", { class: "button", href: path }, t(is_playing ? "home.resume" : "home.enter")),
    ),
  );
}

/** @param {RoomLink} room */
function leaveButton({ id, is_playing }) {
  const submit = () => api(`/api/rooms/${id}/leave`, { method: "POST" }).then(() => location.reload());
  const about = h("p", null, t(is_playing ? "home.leave.game" : "home.leave.room"));
  const confirm = () => ask({ title: t("home.leave"), action: t("home.leave.confirm"), look: "danger", submit }, about);
  return button(t("home.leave"), confirm, { class: "quiet", "data-key": `leave-${id}` });
}
