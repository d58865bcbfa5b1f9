/** What every page shares: its start, the header, controls, dialogs and notices. */

import { fill, h, refill, svg } from "./dom.js";
import { LANGUAGES, language, loadStrings, setLanguage, t } from "./i18n.js";
import { recoveryOffer } from "./recovery.js";
import { hasCorners, showCorners } from "./tiles.js";

/** @typedef {import("./dom.js").Child} Child */

const PAGES = { play: "/", history: "/history", learn: "/learn", calculator: "/calculator", club: "/club" };

// The strings may be what failed to load.
/** @type {Record<string, [string, string]>} */
const NOT_LOADED = {
  en: ["This page could not be loaded from the server.", "Try again"],
  ja: ["サーバーからこのページを読み込めませんでした。", "もう一度試す"],
  zh: ["无法从服务器载入此页面。", "重试"],
};

/**
 * Waits for something without which the page cannot start. If that fails, the page says so and goes no further.
 * @template Value
 * @param {Promise<Value>} request
 * @returns {Promise<Value>}
 */
export function loaded(request) {
  return request.catch(() => {
    const [sorry, again] = NOT_LOADED[language()];
    const retry = button(again, () => location.reload(), { class: "primary" });
    const card = h("div", { class: "card stack refused" }, h("h1", { role: "alert" }, sorry), retry);
    fill(document.body, h("main", { class: "page" }, card));
    return new Promise(() => {});
  });
}

/**
 * Loads the strings, draws the header into `<header class="site">` if the page has one, and calls `draw`.
 * It draws both again whenever the language changes.
 * @param {{areas: string[], nav?: keyof typeof PAGES, offersRecovery?: boolean, draw: () => unknown}} page
 */
export async function startPage({ areas, nav, offersRecovery, draw }) {
  const redraw = () => {
    const header = document.querySelector("header.site");
    if (header) refill(header, headerParts(nav));
    if (nav) document.title = `${t(`nav.${nav}`)} · Jantaku`;
    showCorners();
    drawRecovery?.();
    return draw();
  };
  const [drawRecovery] = await Promise.all([offersRecovery ? recoveryOffer(nav) : null, loaded(loadStrings(...areas))]);
  document.addEventListener("language", redraw);
  await redraw();
}

/** @param {string} [current] */
function headerParts(current) {
  const logo = h("img", { src: new URL("../icon.svg", import.meta.url), alt: "", width: 32, height: 32 });
  const links = Object.entries(PAGES).map(([name, href]) =>
    h("a", { href, "aria-current": name === current ? "page" : null }, t(`nav.${name}`)),
  );
  return [
    h("a", { class: "brand", href: "/" }, logo, "Jantaku"),
    h("nav", { "aria-label": t("nav.label") }, links),
    languagePicker(),
  ];
}

export function languagePicker() {
  const picker = h(
    "select",
    { "aria-label": t("setting.language"), "data-key": "language", onchange: () => setLanguage(picker.value) },
    Object.entries(LANGUAGES).map(([code, name]) =>
      h("option", { value: code, lang: code, selected: code === language() }, name),
    ),
  );
  return picker;
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {string} path strokes in a square of 24 */
export function icon(path) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: path }));
}

/**
 * A labelled checkbox.
 * @param {string} label
 * @param {boolean} checked
 * @param {(on: boolean) => void} change
 */
export function checkbox(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, "data-key": label, onchange: () => change(box.checked) });
  return h("label", { class: "check" }, box, label);
}

export function cornersSwitch() {
  return checkbox(t("setting.corners"), hasCorners(), showCorners);
}

/**
 * Opens a modal dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = button(t("close"), () => dialog.close(), { class: "quiet" });
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" }, h("h2", null, title), close),
    h("div", { class: "dialog-body", tabindex: 0 }, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A short notice that goes by itself.
 * @param {string} message
 */
export function toast(message) {
  document.querySelector(".toast")?.remove();
  const notice = h("div", { class: "toast", role: "alert" });
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  fill(notice, message);
  setTimeout(() => notice.remove(), 5000);
}
