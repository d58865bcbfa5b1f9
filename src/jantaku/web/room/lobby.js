/** A room before its game: who has joined, the link to share, and the host's choices. */

import { nameForm } from "../home/name-form.js";
import { settingsEl } from "../home/settings.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, toast } from "../lib/page.js";
import { redraw } from "../lib/part.js";

/** @typedef {import("../lib/messages.js").Room} Room */

const SERVE = "jantaku serve --host 0.0.0.0";

export class Lobby {
  #title = h("h1");
  #members = h("div", { class: "stack" });
  #entry = h("div");
  #start = h("div", { class: "stack" });
  #invitation = h("section", { class: "card invitation" });
  #settings = h("section", { class: "card stack" });
  #refusals = 0;
  #config;
  #send;

  element = h(
    "div",
    { class: "lobby" },
    this.#title,
    h("section", { class: "card stack seats" }, this.#entry, this.#members, this.#start),
    this.#invitation,
    this.#settings,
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
    const { members, players, you, is_host, settings, spectators } = room;
    const mayJoin = you === null && members.length < players;
    /** @param {import("../home/settings.js").Settings} changed */
    const configure = (changed) => this.#send({ type: "configure", settings: { ...settings, ...changed } });
    const people = Math.max(1, members.length);
    this.#title.textContent = t("lobby.title");
    redraw(this.#members, [members, players, you, is_host, spectators], () => this.#memberParts(room));
    redraw(this.#entry, mayJoin, () => mayJoin && this.#joinEl());
    this.#entry.hidden = !mayJoin;
    redraw(this.#start, [is_host, members.length], () => this.#startParts(room));
    redraw(this.#invitation, room.link, () => invitationParts(room, this.#config.is_shared));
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
  #startParts({ is_host, members }) {
    if (!is_host) return h("p", { class: "muted" }, t("lobby.waiting"));
    const disabled = members.length === 0;
    return [
      button(t("lobby.start"), () => this.#send({ type: "start" }), {
        class: "primary start",
        "data-key": "start",
        disabled,
      }),
      h("p", { class: "muted" }, t("lobby.drawn")),
    ];
  }
}

/**
 * @param {Room} room
 * @param {boolean} isShared
 */
function invitationParts({ id, link }, isShared) {
  const input = h("input", { value: link, readonly: true, "aria-label": t("lobby.link") });
  const copy = () => {
    input.select();
    // The newer clipboard interface is missing over plain HTTP, which is how a home network reaches a room.
    if (document.execCommand("copy")) toast(t("lobby.copied"));
  };
  return [
    h(
      "div",
      { class: "stack" },
      h("h2", null, t("lobby.invite")),
      h("div", { class: "entry" }, input, button(t("lobby.copy"), copy)),
      h("p", { class: "muted" }, isShared ? t("lobby.shared") : [t("lobby.local"), h("code", null, SERVE)]),
    ),
    h("img", { src: `/api/rooms/${id}/qr.svg`, alt: t("lobby.qr"), width: 148, height: 148 }),
  ];
}
