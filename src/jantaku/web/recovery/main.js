/** Shows a person their recovery link. Opened by one, it asks before it joins this browser to that person. */

import { api } from "../lib/api.js";
import { button, checkbox, field } from "../lib/controls.js";
import { ask, complain, toast } from "../lib/dialogs.js";
import { h, refill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { linkEl, takeKey } from "../lib/link.js";
import { main, setTitle, startPage } from "../lib/page.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @type {() => Child} */
let content = ownParts;
let link = "";

function draw() {
  setTitle(t("recovery.title"));
  refill(main, h("h1", null, t("recovery.title")), content());
}

/** @param {() => Child} parts */
function show(parts) {
  content = parts;
  draw();
}

/** @param {Child[]} children */
function card(...children) {
  return h("section", { class: "card stack" }, children);
}

async function followAddress() {
  const key = takeKey();
  if (key !== null)
    await offerToJoin(key).catch((error) => show(() => [card(h("p", { class: "error" }, error.message)), pasteEl()]));
  else if (location.hash === "#show") await showLink();
}

/** @param {{link: string}} answer */
function takeLink(answer) {
  link = answer.link;
  show(ownParts);
}

function showLink() {
  return api("/api/recovery/link", { body: {} }).then(takeLink, complain);
}

function ownParts() {
  // The time keeps a browser from showing the code of a link that was replaced.
  const src = `/api/recovery/qr.svg?at=${Date.now()}`;
  return [
    card(
      h("p", null, t("recovery.about")),
      link
        ? [
            h("img", { src, alt: t("recovery.code"), width: 220, height: 220 }),
            linkEl(link),
            h("p", null, t("recovery.keep")),
            button(t("recovery.replace"), confirmReplace, { class: "danger" }),
          ]
        : button(t("recovery.show"), showLink, { class: "primary" }),
    ),
    pasteEl(),
  ];
}

/** A saved link may name an address that the server no longer has. */
function pasteEl() {
  const box = h("input", { required: true, autocomplete: "off" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    offerToJoin(box.value.replace(/\s/g, "").match(/[0-9a-f]{32}/i)?.[0] ?? "").catch(complain);
  };
  return card(
    h(
      "form",
      { class: "inline-form", onsubmit },
      field(t("recovery.paste"), box),
      h("button", null, t("recovery.open")),
    ),
  );
}

function confirmReplace() {
  let sign_out = false;
  const submit = async () => {
    takeLink(await api("/api/recovery/replace", { body: { sign_out } }));
    toast(t("recovery.replaced"));
  };
  ask(
    { title: t("recovery.replace"), look: "danger", submit },
    h("p", null, t("recovery.replace-effect")),
    checkbox(t("recovery.sign-out"), sign_out, (on) => (sign_out = on)),
  );
}

/** @param {string} key */
async function offerToJoin(key) {
  /** @type {import("./types.js").Joining} */
  const { is_same, theirs, own } = await api("/api/recovery/preview", { body: { key } });
  const done = () => show(doneEl);
  const join = () => api("/api/recovery/join", { body: { key } }).then(done, complain);
  if (is_same) return done();
  show(() =>
    card(
      h("h2", null, t("recovery.brings")),
      belongingsEl(theirs),
      own && [h("h2", null, t("recovery.has")), belongingsEl(own)],
      h("p", null, own ? t("recovery.join-effect") : t("recovery.only-yours")),
      h(
        "div",
        { class: "row" },
        button(t("recovery.join"), join, { class: "primary" }),
        h("a", { class: "button", href: "/" }, t("cancel")),
      ),
    ),
  );
}

/** @param {import("./types.js").Belongings} belongings */
function belongingsEl({ games, sheets, clubs }) {
  const lines = [t("recovery.games", { count: games }), t("recovery.sheets", { count: sheets })];
  return h(
    "ul",
    null,
    [...lines, ...clubs.map((name) => t("recovery.club", { name }))].map((line) => h("li", null, line)),
  );
}

function doneEl() {
  const pages = Object.entries({ history: "/history", club: "/club", play: "/" });
  return card(
    h("p", { role: "status" }, t("recovery.done")),
    h(
      "div",
      { class: "row" },
      pages.map(([name, href]) => h("a", { class: "button", href }, t(`nav.${name}`))),
    ),
  );
}

addEventListener("hashchange", followAddress);
await startPage({ areas: ["recovery"], draw });
await followAddress();
