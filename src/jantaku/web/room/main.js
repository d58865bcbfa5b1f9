/** A room's page: its lobby until a game begins, and then the table. */

import { Hint } from "../coach/hint.js";
import { guideEl } from "../learn/guide.js";
import { yakuListEl } from "../learn/yaku.js";
import { api, explain } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, startPage, toast } from "../lib/page.js";
import { redraw } from "../lib/part.js";
import { preloadFaces } from "../lib/tiles.js";
import { LiveTable } from "../table/live.js";
import { connect } from "./connection.js";
import { Lobby } from "./lobby.js";

const header = /** @type {HTMLElement} */ (document.querySelector("header"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const banner = h("div", { class: "banner", role: "status" });
/** @type {import("../lib/messages.js").Room | undefined} */
let room;
/** @type {import("../lib/messages.js").Table | undefined} */
let table;
/** @type {import("../lib/messages.js").Problem} */
let problem = { type: "error", code: "broken", detail: "" };
/** @type {"open" | "lost" | "refused"} */
let line = "open";

/** @param {import("../lib/messages.js").ToPage} message */
function hear(message) {
  if (message.type === "error") {
    problem = message;
    if (!room || message.code === "stale") return;
    toast(explain(message));
    lobby.revert();
    live.askAgain();
  } else if (message.type === "room") {
    if (message.game !== room?.game) table = undefined;
    room = message;
    if (room?.phase === "lobby") line = "open";
  } else if (message.type === "table" && room) {
    // A move sent just before the line dropped may never have arrived.
    if (line === "lost") live.askAgain();
    line = "open";
    table = message;
    live.hear(room, message);
  }
  draw();
}

/**
 * @param {Element} screen
 * @param {boolean} isTable
 */
function show(screen, isTable) {
  if (screen.parentNode !== main) fill(main, screen, banner);
  header.hidden = isTable;
  main.className = isTable ? "at-table" : "page";
}

function draw() {
  if (line === "refused") {
    const home = h("a", { class: "button primary", href: "/" }, t("room.home"));
    show(h("div", { class: "card stack refused" }, h("h1", null, explain(problem)), home), false);
  } else if (room?.phase === "lobby") {
    show(lobby.element, false);
    lobby.draw(room);
  } else if (room && table) {
    show(live.element, true);
    live.draw(room, line === "open" && !room.paused);
  }
  drawBanner();
}

function drawBanner() {
  const isAway = room?.phase === "playing" && room.you !== null && room.members[room.you].is_away;
  const notice = line === "open" ? (room?.paused ?? (isAway && "away")) : line === "lost" && "reconnecting";
  redraw(banner, notice, () => [
    notice && t(`room.${notice}`),
    notice === "away" && button(t("room.back"), () => send({ type: "back" }), { class: "primary" }),
  ]);
}

main.append(banner);
preloadFaces();
const [config] = await Promise.all([
  api("/api/config"),
  startPage({ areas: ["table", "play", "home", "rules", "coach", "learn"], draw }),
]);
const send = connect(location.pathname.split("/")[2], {
  message: hear,
  lost(isFinal) {
    line = isFinal ? "refused" : "lost";
    draw();
  },
});
const lobby = new Lobby(config, send);
const live = new LiveTable(config, send, { yaku: yakuListEl, guide: guideEl });
live.attach(new Hint(live));
