/** What costs the player most over their games. The server reviews them in the background, and renders the report. */

import { fromServer } from "../coach/markup.js";
import { api } from "../lib/api.js";
import { button, nameEl } from "../lib/controls.js";
import { complain } from "../lib/dialogs.js";
import { fill, h, refill } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { main, setTitle, startPage } from "../lib/page.js";
import { redraw } from "../lib/part.js";
import { tabsEl } from "./tabs.js";

/** @typedef {import("./types.js").Reviews} Reviews */

const POLL = 1000; // milliseconds
const REPORT_EVERY = 10; // games, while they are being reviewed
const status = h("div", { class: "stack", role: "status" });
const names = h("div", { class: "stack" });
const report = h("div", { class: "stack report" });
let timer = 0;
let reported = "";

async function refresh() {
  clearTimeout(timer);
  let wait = POLL;
  try {
    /** @type {Reviews} */
    const reviews = await api("/api/leaks/reviews", { method: "POST" });
    const { done, count, own_names, other_names, unclaimed, skipped } = reviews;
    redraw(names, [own_names, other_names, unclaimed, skipped], () => namesParts(reviews));
    const stage = JSON.stringify([language(), own_names, done < count ? Math.ceil(done / REPORT_EVERY) : [count]]);
    if (stage !== reported) await drawReport();
    reported = stage;
    const isEmpty = done === count && unclaimed === 0 && !report.hasChildNodes();
    fill(status, done < count && progressParts(done, count), isEmpty && emptyParts());
    if (done === count) return;
  } catch (error) {
    fill(status, h("p", { class: "error" }, /** @type {Error} */ (error).message));
    wait *= 5;
  }
  clearTimeout(timer);
  timer = setTimeout(refresh, wait);
}

async function drawReport() {
  const { html } = await api(`/api/leaks?language=${language()}`);
  fill(report, fromServer(html));
  for (const leak of report.querySelectorAll(".leak")) {
    const href = `/deck?category=${leak.getAttribute("data-category")}`;
    leak.append(
      h(
        "a",
        { class: ["button", !leak.previousElementSibling?.matches(".leak") && "primary"], href },
        t("leaks.drill"),
      ),
    );
  }
}

/** @type {(done: number, count: number) => HTMLElement} */
const progressParts = (done, count) =>
  h(
    "label",
    { class: "field" },
    t("leaks.progress", { done: done + 1, count }),
    h("progress", { value: done, max: count }),
  );

function emptyParts() {
  return h(
    "div",
    { class: "row" },
    h("p", null, t("leaks.empty")),
    h("a", { class: "button primary", href: "/" }, t("learn.play")),
    h("a", { class: "button", href: "/history" }, t("nav.history")),
  );
}

/** @param {Reviews} reviews */
function namesParts({ own_names, other_names, unclaimed, skipped }) {
  /** @param {string[]} wanted */
  const claim = (wanted) => api("/api/leaks/names", { method: "PUT", body: { names: wanted } }).then(refresh, complain);
  /** @param {string} name */
  const nameButton = (name) => {
    const isOwn = own_names.includes(name);
    const toggle = () => claim(isOwn ? own_names.filter((one) => one !== name) : [...own_names, name]);
    return button(nameEl(name), toggle, { "aria-pressed": isOwn, "data-key": name });
  };
  const input = h("input", {
    "aria-label": t("leaks.names.other"),
    placeholder: t("leaks.names.other"),
    maxlength: 120,
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) claim([...own_names, input.value.trim()]);
  };
  return [
    own_names.length + unclaimed > 0 &&
      h(
        "form",
        { class: "card stack", onsubmit },
        h("h2", null, t("leaks.names")),
        h(
          "div",
          { class: "row" },
          [...own_names, ...other_names].map(nameButton),
          input,
          h("button", null, t("leaks.names.add")),
        ),
        unclaimed > 0 && h("p", { class: "muted" }, t("leaks.unclaimed", { count: unclaimed })),
      ),
    skipped.map((one) => h("p", { class: "muted skipped" }, t("leaks.skipped", one))),
  ];
}

function draw() {
  setTitle(t("learn.leaks"));
  const about = h("p", { class: "muted" }, t("leaks.about"));
  refill(main, h("h1", null, t("learn.leaks")), tabsEl("leaks"), about, status, names, report);
  return refresh();
}

await startPage({ areas: ["learn", "practice", "coach"], nav: "learn", draw });
