/** A room between games: who has a seat, the totals so far, the link to share, and the host's choices. */

import { nameForm } from "../home/name-form.js";
import { settingsEl } from "../home/settings.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { linkEl, localNotice } from "../lib/link.js";
import { redraw } from "../lib/part.js";
import { totalsEl } from "../table/totals.js";

/** @typedef {import("../lib/messages.js").Room} Room */

export class Lobby {
  #title = h("h1");
  #members = h("div", { class: "stack" });
  #entry = h("div");
  #start = h("div", { class: "stack" });
  #invitation = h("section", { class: "card invitation" });
  #settings = h("section", { class: "card stack" });
  #totals = h("section", { class: "card" });
  #refusals = 0;
  #config;
  #send;

  element = h(
    "div",
    { class: "lobby" },
    this.#title,
    h(
      "div",
      { class: "stack" },
      h("section", { class: "card stack seats" }, this.#entry, this.#members, this.#start),
      this.#totals,
    ),
    h("div", { class: "stack" }, this.#invitation, this.#settings),
  );

  /**
   * @param {import("../lib/messages.js").Config} config
   * @param {import("../lib/api.js").Send} send
   */
  constructor(config, send) {
    this.#config = config;
    this.#send = send;
  }

  /** After a refusal, the next drawing puts the lists back to what the room has. */
  revert() {
    this.#refusals++;
  }

  /** @param {Room} room */
  draw(room) {
    const { members, players, you, is_host, settings, spectators, totals } = room;
    const mayJoin = you === null && (members.length < players || !members.some(({ is_online }) => is_online));
    /** @param {import("../home/settings.js").Settings} changed */
    const configure = (changed) => this.#send({ type: "configure", settings: { ...settings, ...changed } });
    const people = Math.max(1, members.length);
    this.#title.textContent = t("lobby.title");
    redraw(this.#members, [members, players, you, is_host, spectators], () => this.#memberParts(room));
    redraw(this.#entry, mayJoin, () => mayJoin && this.#joinEl());
    this.#entry.hidden = !mayJoin;
    redraw(this.#start, [is_host, members, you, totals.length], () => this.#startParts(room));
    redraw(this.#totals, totals, () => totalsEl(totals));
    this.#totals.hidden = totals.length === 0;
    redraw(this.#invitation, room.link, () => invitationParts(room));
    redraw(this.#settings, [settings, people, is_host, this.#refusals], () => [
      h("h2", null, t("settings.title")),
      settingsEl(this.#config, settings, people, is_host ? configure : undefined),
    ]);
  }

  /** @param {Room} room */
  #memberParts({ members, players, you, is_host, spectators }) {
    /** @type {(label: string, message: import("../lib/messages.js").FromPage) => HTMLElement} */
    const sender = (label, message) => button(label, () => this.#send(message), { class: "quiet" });
    const taken = members.map((member, place) =>
      h(
        "li",
        { class: place === you && "own" },
        h("b", { class: "name" }, member.name),
        member.is_host && h("span", { class: "badge" }, t("lobby.host")),
        member.wants_rematch && h("span", { class: "badge ready" }, t("lobby.ready")),
        !member.is_online && h("span", { class: "badge" }, t("room.offline")),
        place === you
          ? sender(t("lobby.leave"), { type: "leave" })
          : is_host && sender(t("lobby.remove"), { type: "remove", member: place }),
      ),
    );
    const free = Array.from({ length: players - members.length }, () => h("li", { class: "free" }, t("lobby.free")));
    return [
      h("h2", null, t("lobby.players", { count: members.length, players })),
      h("ul", { class: "members" }, taken, free),
      spectators > 0 && h("p", { class: "muted" }, t("room.spectators", { count: spectators })),
    ];
  }

  #joinEl() {
    const submit = h("button", { class: "primary", "data-key": "join" }, t("lobby.join"));
    return nameForm(this.#config, submit, (name) => this.#send({ type: "join", name }));
  }

  /** @param {Room} room */
  #startParts({ is_host, members, you, totals }) {
    /** @type {(type: "start" | "rematch" | "not-ready", attributes: object) => HTMLElement} */
    const sender = (type, attributes) =>
      button(t(`lobby.${type}`), () => this.#send({ type }), { "data-key": type, ...attributes });
    /** @param {string} key */
    const note = (key) => h("p", { class: "muted" }, t(key));
    const isReady = you !== null && members[you].wants_rematch;
    const standIns = members.some(({ is_online }) => !is_online) && note("lobby.stand-in");
    if (is_host) {
      const start = sender("start", { class: "primary start", disabled: members.length === 0 });
      return [start, note(isReady ? "lobby.when-ready" : "lobby.drawn"), standIns];
    }
    if (you === null || totals.length === 0) return note("lobby.waiting");
    const choice = isReady ? sender("not-ready", {}) : sender("rematch", { class: "primary start" });
    return [choice, note("lobby.when-ready"), standIns];
  }
}

/** @param {Room} room */
function invitationParts({ id, link }) {
  return [
    h(
      "div",
      { class: "stack" },
      h("h2", null, t("lobby.invite")),
      linkEl(link),
      localNotice(link) || h("p", { class: "muted" }, t("lobby.shared")),
    ),
    h("img", { src: `/api/rooms/${id}/qr.svg`, alt: t("link.code"), width: 148, height: 148 }),
  ];
}
