/** A room's page: its lobby until a game begins, and then the table. */

import { Hint } from "../coach/hint.js";
import { guideEl } from "../learn/guide.js";
import { yakuListEl } from "../learn/yaku.js";
import { api, explain } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { toast } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shownNames } from "../lib/names.js";
import { loaded, main, setTitle, showFailure, startPage } from "../lib/page.js";
import { redraw } from "../lib/part.js";
import { preloadFaces } from "../lib/tiles.js";
import { LiveTable } from "../table/live.js";
import { watchingText } from "../table/menu.js";
import { connect } from "./connection.js";
import { Lobby } from "./lobby.js";

const header = /** @type {HTMLElement} */ (document.querySelector("header"));
const banner = h("div", { class: "banner", role: "status" });
const proposal = h("div", { class: "proposal", role: "status" });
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
    if (message.game !== room?.game) {
      table = undefined;
      // Nothing may cover a game that has begun, since its clock is running.
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      if (message.phase === "playing" && message.you === null) toast(watchingText(message));
    } else if (room.phase === "playing" && message.phase === "playing" && room.you === null && message.you !== null) {
      toast(t("room.reseated"));
    }
    room = message;
    if (room.phase === "lobby") line = "open";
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
  if (screen.parentNode !== main) fill(main, screen, banner, proposal);
  header.hidden = isTable;
  main.className = isTable ? "at-table" : "page";
}

function draw() {
  if (line === "refused") {
    show(lobby.element, false);
    showFailure(new Error(explain(problem)));
  } else if (room?.phase === "lobby") {
    show(lobby.element, false);
    lobby.draw(room);
    setTitle(t("lobby.title"));
  } else if (room && table) {
    show(live.element, true);
    live.draw(room, line === "open" && !room.paused);
  }
  drawBanner();
  drawProposal();
}

function drawBanner() {
  const isAway = room?.phase === "playing" && room.you !== null && room.members[room.you].is_away;
  const notice = line === "open" ? (room?.paused ?? (isAway && "away")) : line === "lost" && "reconnecting";
  redraw(banner, notice, () => [
    notice && t(`room.${notice}`),
    notice === "away" && button(t("room.back"), () => send({ type: "back" }), { class: "primary" }),
  ]);
}

function drawProposal() {
  const { members = [], you = null } = room?.phase === "playing" && line === "open" ? room : {};
  const names = shownNames(members, you).filter((_, seat) => members[seat].wants_to_end);
  const hasAgreed = you !== null && members[you].wants_to_end;
  redraw(
    proposal,
    [names, you, hasAgreed],
    () =>
      names.length > 0 &&
      you !== null && [
        h("p", null, hasAgreed ? t("end.waiting") : t("end.proposed", { names: names.join(", ") })),
        button(t("end.play-on"), () => send({ type: "play-on" }), { "data-key": "play-on" }),
        !hasAgreed && button(t("end.agree"), () => send({ type: "end" }), { class: "danger", "data-key": "agree" }),
      ],
  );
}

main.append(banner);
preloadFaces();
const [config] = await Promise.all([
  loaded(api("/api/config")),
  startPage({ areas: ["table", "play", "home", "rules", "coach", "learn"], nav: "play", draw }),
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
