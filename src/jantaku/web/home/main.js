/** The home page: a game against bots, a room for friends, or a game that is not finished. */

import { lessonsOffer } from "../learn/offer.js";
import { api } from "../lib/api.js";
import { chooseSettings, chosenSettings } from "../lib/chosen.js";
import { button } from "../lib/controls.js";
import { complain } from "../lib/dialogs.js";
import { h, refill } from "../lib/dom.js";
import { rulesSummary } from "../lib/house-rules.js";
import { t } from "../lib/i18n.js";
import { loaded, main, startPage } from "../lib/page.js";
import { setting } from "../lib/settings.js";
import { tilesEl } from "../lib/tiles.js";
import { nameForm } from "./name-form.js";
import { roomsEl } from "./rooms.js";
import { settingsEl } from "./settings.js";

/** @typedef {import("./settings.js").Settings} Settings */
/** @typedef {import("../lib/messages.js").RoomLink} RoomLink */

/** @type {[import("../lib/messages.js").Config, RoomLink[]]} */
const [config, unfinished] = await loaded(Promise.all([api("/api/config"), api("/api/rooms")]));
let settings = chosenSettings(config);
let isOpening = false;

/** @param {Settings} changed */
function change(changed) {
  settings = changed;
  chooseSettings(config, settings);
  draw();
}

/** @param {boolean} solo */
async function openRoom(solo) {
  if (isOpening) return;
  isOpening = true;
  try {
    const room = await api("/api/rooms", { body: { name: setting("name", ""), solo, settings } });
    location.assign(room.path);
  } catch (refusal) {
    isOpening = false;
    complain(refusal);
  }
}

function heroEl() {
  const fan = tilesEl("1m1p1s0p1z6z7z");
  fan.querySelectorAll("span").forEach((tile, place) => {
    tile.style.setProperty("--step", String(place - 3));
  });
  // The list of unfinished games may be below the fold.
  const latest = unfinished.find(({ is_playing }) => is_playing);
  const offer = lessonsOffer(unfinished.length > 0);
  return h(
    "section",
    { class: "hero" },
    h("div", { class: "fan", "aria-hidden": true }, fan),
    h("h1", null, t("home.title")),
    button(t("home.play"), () => openRoom(true), { class: "primary start", "data-start": true }),
    h("p", null, rulesSummary(config, settings.rules)),
    latest
      ? h("div", { class: "row offer" }, h("a", { class: "button", href: latest.path }, t("home.return")), offer)
      : offer,
  );
}

function friendsEl() {
  return h(
    "section",
    { class: "card stack" },
    h("div", null, h("h2", null, t("home.friends")), h("p", { class: "muted" }, t("home.friends.about"))),
    nameForm(config, h("button", { "data-key": "open" }, t("home.open")), () => openRoom(false)),
  );
}

function draw() {
  const choices = h(
    "section",
    { class: "card stack" },
    h("h2", null, t("settings.title")),
    settingsEl(config, settings, 1, change),
  );
  refill(
    main,
    heroEl(),
    unfinished.length > 0 && roomsEl(unfinished),
    h("div", { class: "stack" }, choices, friendsEl()),
  );
}

// The Back button must not bring back a page that is still opening a room, and does not list it.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
main.className = "page home";
await startPage({ areas: ["home", "rules"], nav: "play", offersRecovery: true, draw });
