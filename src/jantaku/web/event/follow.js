/** A player's page: where they sit next, the standings and the seating. Tables' and players' links lead here too. */

import { join, openSharing } from "../club/share.js";
import { api } from "../lib/api.js";
import { button, chips, selectField } from "../lib/controls.js";
import { complain } from "../lib/dialogs.js";
import { fill, h, refill } from "../lib/dom.js";
import { signed, t } from "../lib/i18n.js";
import { main, startPage } from "../lib/page.js";
import { redraw } from "../lib/part.js";
import { remember, setting } from "../lib/settings.js";
import { byName, LiveEvent, roundInView, seatIn } from "./live.js";
import {
  clockEl,
  outcomeEl,
  roundName,
  seatingParts,
  seatText,
  standingsEl,
  tableEl,
  teamsEl,
  titleParts,
} from "./parts.js";

/** @typedef {import("./types.js").Ticket} Ticket */

const id = location.pathname.split("/")[2];
const parts = {
  title: h("div"),
  notice: h("p", { class: "doubt", role: "status" }),
  picker: h("div"),
  mine: h("div", { class: "stack" }),
  tabs: h("div"),
  view: h("div", { class: "stack" }),
  links: h("div", { class: "row" }),
};
const shown = {
  tab: "",
  round: 0,
  me: setting(`event-player.${id}`, 0),
  isReferee: false,
  notice: "",
  isSitting: false,
};
/** @type {Ticket | null} A table's, until its round begins. */
let waiting = null;
/** @type {LiveEvent | undefined} */
let opened;

/** A player's link is kept for the whole event. Its key leaves the address, which may be passed on. */
function takeLink() {
  const given = new URLSearchParams(location.hash.slice(1));
  const [key, player, table] = ["k", "p", "t"].map((name) => given.get(name));
  if (key && player) {
    remember(`event-ticket.${id}`, { round: 0, number: Number(player), key });
    remember(`event-player.${id}`, Number(player));
    shown.me = Number(player);
    history.replaceState(null, "", location.pathname);
  } else if (key && table) {
    const [round, number] = table.split("-").map(Number);
    waiting = { round, number, key };
  }
}

async function open() {
  const isInvited = new URLSearchParams(location.hash.slice(1)).has("key");
  takeLink();
  await join(`/api/events/${id}`);
  const live = await LiveEvent.open();
  shown.isReferee = (await api(`${live.path}/role`)).is_referee;
  if (isInvited && shown.isReferee) location.replace(`${live.page}/desk`);
  live.addEventListener("change", () => draw(live));
  live.addEventListener("change", () => openTable(live));
  live.addEventListener("poll", () => shown.isSitting && sit(live));
  await openTable(live);
  live.follow();
  const { title, notice, picker, mine, ...rest } = parts;
  const head = h("div", { class: "event-head" }, title, clockEl(live));
  refill(main, head, notice, h("section", { class: "card stack mine" }, picker, mine), Object.values(rest));
  return live;
}

/** @param {LiveEvent} live */
async function openTable(live) {
  if (!waiting) return;
  const { round, number } = waiting;
  try {
    const { sheet } = await api(`${live.path}/open`, { body: waiting });
    if (sheet) return location.replace(`/club/sheet/${sheet}`);
    shown.notice = live.scene.rounds[round - 1]?.is_online
      ? t("event.use-own-link")
      : t("event.table-waits", { round, number });
  } catch (error) {
    shown.notice = /** @type {Error} */ (error).message;
  }
  draw(live);
}

/** @param {LiveEvent} live */
async function sit(live) {
  try {
    const { room, waiting } = await api(`${live.path}/sit`, { body: setting(`event-ticket.${id}`, null) });
    shown.isSitting = !room;
    shown.notice = room ? "" : t("event.room-waits", { names: waiting.join(t("club.comma")) });
    if (room) location.assign(room);
  } catch (error) {
    const { message, status } = /** @type {import("../lib/api.js").ApiError} */ (error);
    [shown.notice, shown.isSitting] = [message, status === 0];
  }
  draw(live);
}

/** @param {LiveEvent} live */
function draw(live) {
  const { scene } = live;
  /** @param {Partial<typeof shown>} changes */
  const show = (changes) => {
    Object.assign(shown, changes);
    draw(live);
  };
  const tabs = ["standings", "seating", ...(scene.teams.length ? ["teams"] : [])];
  const tab = shown.tab || (scene.begun ? "standings" : "seating");
  const round = scene.rounds[shown.round - 1] ? shown.round : roundInView(scene);
  /** @type {[string, string][]} */
  const players = byName(scene).map((number) => [String(number), scene.players[number].name]);
  refill(parts.title, titleParts(scene));
  fill(parts.notice, live.trouble || shown.notice || null);
  redraw(parts.picker, players, () =>
    selectField(t("event.who"), [["0", t("event.choose")], ...players], String(shown.me), (number) => {
      remember(`event-player.${id}`, Number(number));
      show({ me: Number(number) });
    }),
  );
  refill(parts.mine, scene.players[shown.me] && mineParts(live, shown.me));
  redraw(parts.tabs, [tabs, tab], () =>
    chips({
      label: t("event.view"),
      bare: true,
      options: tabs.map((one) => [one, t(`event.${one}`)]),
      chosen: [tab],
      pick: (tab) => show({ tab }),
    }),
  );
  const seating = () => [
    chips({
      label: t("event.rounds"),
      look: "round-chips",
      options: scene.rounds.map((_, nth) => [nth + 1, nth + 1]),
      chosen: [round],
      pick: (round) => show({ round }),
    }),
    seatingParts(scene, round, shown.me),
  ];
  redraw(parts.view, [scene.stamp, tab, round, shown.me], () => {
    if (tab === "seating") return round ? seating() : h("p", { class: "muted" }, t("event.no-seating"));
    return tab === "teams" ? teamsEl(scene) : standingsEl(scene, { me: shown.me });
  });
  redraw(parts.links, null, () => [
    shown.isReferee && h("a", { class: "button primary", href: `${live.page}/desk` }, t("desk.title")),
    h("a", { class: "button", href: `${live.page}/report` }, t("print.report")),
    button(t("share.title"), () => openSharing(live.path)),
  ]);
}

/**
 * @param {LiveEvent} live
 * @param {number} me
 */
function mineParts(live, me) {
  const { scene } = live;
  const standing = scene.standings.find((row) => row.player === me);
  const seats = scene.rounds.map((round) => seatIn(round, me));
  const next = seats.findIndex((seat, nth) => seat && !seat.table.scores.length && nth + 1 >= scene.begun);
  const seat = seats[next];
  const rows = scene.rounds.map((round, nth) => {
    const place = seats[nth];
    const outcome = standing?.outcomes[nth];
    const where = place ? seatText(place) : round.byes.includes(me) ? t("event.sits-out") : "–";
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, roundName(scene, nth + 1)),
      h("td", null, where),
      h("td", { class: "number" }, outcome && outcomeEl(outcome)),
    );
  });
  return [
    seat && [
      h("p", { class: "next-seat" }, h("small", null, roundName(scene, next + 1)), seatText(seat)),
      tableEl(scene, seat.table, { number: seat.number, me }),
      seat.table.game && playEl(live, seat.table.game, me),
    ],
    standing &&
      scene.begun > 0 &&
      h(
        "p",
        null,
        h(
          "b",
          null,
          t("event.my-rank", { rank: standing.rank, players: scene.standings.length, total: signed(standing.total) }),
        ),
        standing.penalties > 0 && ` · ${t("event.penalties")} ${signed(-standing.penalties)}`,
        standing.dropped !== 0 && ` · ${t("event.dropped")} ${signed(-standing.dropped)}`,
      ),
    rows.length > 0 && h("table", { class: "schedule" }, h("tbody", null, rows)),
  ];
}

/** @type {(live: LiveEvent, game: string, me: number) => HTMLElement} */
function playEl(live, game, me) {
  const ticket = setting(`event-ticket.${id}`, /** @type {Ticket | null} */ (null));
  const isOnline = live.scene.rounds[live.scene.begun - 1].is_online;
  if (ticket?.number !== me) {
    if (isOnline) return h("p", { class: "muted" }, t("event.use-own-link"));
    return h("a", { class: "button", href: `/club/sheet/${game}` }, t("event.open-sheet"));
  }
  const write = () =>
    api(`${live.path}/open`, { body: ticket }).then(
      ({ sheet }) => location.assign(`/club/sheet/${sheet ?? game}`),
      complain,
    );
  const look = { class: "primary", "data-key": "play", disabled: shown.isSitting };
  return isOnline ? button(t("event.sit"), () => sit(live), look) : button(t("event.open-sheet"), write, look);
}

addEventListener("hashchange", () => location.reload()); // a link, opened where the event is already shown
await startPage({
  areas: ["club", "sheet", "event", "table"],
  nav: "club",
  draw: async () => {
    opened ??= await open();
    draw(opened);
  },
});
