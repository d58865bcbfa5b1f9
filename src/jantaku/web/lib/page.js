/** What every page shares: its start, its title, the header, and what it shows when it cannot be opened. */

import { button, checkbox } from "./controls.js";
import { complain } from "./dialogs.js";
import { fill, h, refill } from "./dom.js";
import { LANGUAGES, language, loadStrings, setLanguage, t } from "./i18n.js";
import { recoveryOffer } from "./recovery.js";
import { shieldButtons } from "./shield.js";
import { hasCorners, showCorners } from "./tiles.js";

export const main = /** @type {HTMLElement} */ (document.querySelector("main"));

const PAGES = { play: "/", history: "/history", learn: "/learn", calculator: "/calculator", club: "/club" };

/** @type {keyof typeof PAGES} */
let part = "play";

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
    fill(document.body, fill(main, failureCard(NOT_LOADED[language()][0], retryButton())));
    return new Promise(() => {});
  });
}

function retryButton() {
  return button(NOT_LOADED[language()][1], () => location.reload(), { class: "primary" });
}

/** @type {(reason: string, ...ways: import("./dom.js").Child[]) => HTMLElement} */
function failureCard(reason, ...ways) {
  const heading = h("div", { role: "alert" }, h("h1", null, reason));
  return h("div", { class: "card stack refused" }, heading, h("div", { class: "row" }, ways));
}

/**
 * Says why the page cannot be shown, in its place, with a way on.
 * @param {Error & {status?: number}} error
 * @param {[href: string, label: string]} [way] by default, back to this part of the site
 */
export function showFailure(error, [href, label] = [PAGES[part], t(`back.${part}`)]) {
  if (error.name !== "Error") reportError(error); // a fault of the script's own, and no refusal
  const isOffline = error.status === 0;
  const back = h("a", { class: ["button", !isOffline && "primary"], href }, label);
  fill(main, failureCard(error.message, isOffline && retryButton(), back));
}

/** @param {string[]} parts the narrowest first */
export function setTitle(...parts) {
  document.title = [...parts, "Jantaku"].join(" · ");
}

/**
 * Loads the strings, draws the header into `<header class="site">` if the page has one, and calls `draw`.
 * It draws both again whenever the language changes. If `draw` throws, the page says why.
 * @param {{areas: string[], nav?: keyof typeof PAGES, offersRecovery?: boolean, draw: () => unknown}} page
 */
export async function startPage({ areas, nav, offersRecovery, draw }) {
  part = nav ?? part;
  shieldButtons();
  const redraw = async () => {
    const header = document.querySelector("header.site");
    if (header) refill(header, headerParts(nav));
    if (nav) setTitle(t(`nav.${nav}`));
    showCorners();
    drawRecovery?.();
    try {
      await draw();
    } catch (error) {
      showFailure(/** @type {Error} */ (error));
    }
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
  const onchange = () =>
    setLanguage(picker.value).catch((error) => {
      picker.value = language();
      complain(error);
    });
  const picker = h(
    "select",
    { "aria-label": t("setting.language"), "data-key": "language", onchange },
    Object.entries(LANGUAGES).map(([code, name]) =>
      h("option", { value: code, lang: code, selected: code === language() }, name),
    ),
  );
  return picker;
}

export function cornersSwitch() {
  return checkbox(t("setting.corners"), hasCorners(), showCorners);
}
