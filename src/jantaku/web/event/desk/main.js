/** The referee's desk: the clock above, and the players, rounds, standings, log and prints below. */

import { join } from "../../club/share.js";
import { api } from "../../lib/api.js";
import { button, chips } from "../../lib/controls.js";
import { ask } from "../../lib/dialogs.js";
import { fill, h, refill } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { main, startPage } from "../../lib/page.js";
import { redraw } from "../../lib/part.js";
import { isPlaying, LiveEvent } from "../live.js";
import { clockEl, standingsEl, teamsEl, titleParts } from "../parts.js";
import { countField, orderButton } from "./fields.js";
import { hallTab } from "./hall.js";
import { logTab } from "./log.js";
import { playersTab } from "./players.js";
import { roundsTab } from "./rounds.js";

/** @typedef {{element: HTMLElement, draw: () => unknown, poll?: () => unknown}} Tab */

/** @type {(() => void) | undefined} */
let draw;

async function open() {
  const path = `/api/events/${location.pathname.split("/")[2]}`;
  await join(path);
  const [live, role, config] = await Promise.all([LiveEvent.open(), api(`${path}/role`), api("/api/config")]);
  if (!role.is_referee) throw new Error(t("desk.referees-only"));
  /** @type {Record<string, Tab>} */
  const tabs = {
    players: playersTab(live),
    rounds: roundsTab(live),
    standings: standingsTab(live),
    log: logTab(live),
    hall: hallTab(live, config, role.is_owner),
  };
  const [title, tools, picker, view] = [h("div"), h("div", { class: "row" }), h("div"), h("div")];
  const trouble = h("p", { class: "error", role: "alert" });
  const asked = new URLSearchParams(location.search).get("tab");
  let shown = Object.keys(tabs).find((name) => name === asked) ?? (live.scene.rounds.length ? "rounds" : "players");
  /** @param {string} name */
  const pick = (name) => {
    shown = name;
    history.replaceState(null, "", `?tab=${name}`);
    drawAll();
    tabs[shown].poll?.();
  };
  const drawAll = () => {
    const { scene } = live;
    refill(title, titleParts(scene));
    fill(trouble, live.trouble || null);
    redraw(tools, [scene.clock, isPlaying(scene)], () => clockTools(live));
    redraw(picker, shown, () =>
      chips({
        label: t("event.view"),
        bare: true,
        look: "tabs",
        options: Object.keys(tabs).map((name) => [name, t(`desk.${name}`)]),
        chosen: [shown],
        pick,
      }),
    );
    if (view.firstChild !== tabs[shown].element) fill(view, tabs[shown].element);
    tabs[shown].draw();
  };
  refill(main, h("div", { class: "event-head" }, title, clockEl(live), tools), trouble, picker, view);
  live.addEventListener("change", drawAll);
  live.addEventListener("poll", () => live.trouble || tabs[shown].poll?.());
  live.follow(true);
  tabs[shown].poll?.();
  return drawAll;
}

/** @type {(live: LiveEvent) => Tab} */
function standingsTab(live) {
  const element = h("div", { class: "stack" });
  const content = () => [standingsEl(live.scene), live.scene.teams.length > 0 && teamsEl(live.scene)];
  return { element, draw: () => redraw(element, live.scene.stamp, content) };
}

/** @param {LiveEvent} live */
function clockTools(live) {
  const { clock, settings } = live.scene;
  const set = () => {
    const minutes = countField(
      t("desk.minutes-left"),
      Math.ceil((live.secondsLeft ?? 0) / 60) || settings.minutes || 10,
      0,
      600,
    );
    const submit = () => live.order("clock", { order: minutes.read() ? "set" : "off", minutes: minutes.read() });
    ask(
      { title: t("desk.set-clock"), submit },
      minutes.element,
      h("p", { class: "muted" }, t("desk.set-clock-effect")),
    );
  };
  const call = () => {
    const submit = () => live.order("clock", { order: "call" });
    ask(
      { title: t("desk.call-time"), submit },
      h("p", null, t("desk.call-time-effect", { count: live.scene.settings.extra_deals })),
    );
  };
  const isCalled = clock?.left === 0;
  const order = clock?.since === null ? "resume" : "pause";
  return [
    clock &&
      !isCalled &&
      isPlaying(live.scene) &&
      orderButton(live, t(`timer.${order}`), "clock", { order }, { "data-key": "pause" }),
    button(t("desk.set-clock"), set),
    !isCalled && isPlaying(live.scene) && button(t("desk.call-time"), call),
  ];
}

await startPage({
  areas: ["club", "sheet", "event", "rules", "table"],
  nav: "club",
  offersRecovery: true,
  draw: async () => {
    draw ??= await open();
    draw();
  },
});
