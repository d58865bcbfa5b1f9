/** The card on the club page that lists one's events, and begins a new one. */

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask, button, field, nameEl } from "./controls.js";
import { rulesChoice } from "./rules-field.js";

/** @param {import("../lib/messages.js").Config} config */
export async function eventsEl(config) {
  /** @type {{id: string, name: string}[]} */
  const events = await api("/api/events");
  const links = events.map(({ id, name }) => h("li", null, h("a", { href: `/event/${id}/desk` }, nameEl(name))));
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, t("event.yours")),
    links.length ? h("ul", { class: "links" }, links) : h("p", { class: "muted" }, t("event.none")),
    button(t("event.new"), () => openNew(config)),
  );
}

/** @param {import("../lib/messages.js").Config} config */
function openNew(config) {
  const name = h("input", { required: true, autofocus: true, maxlength: 40 });
  const choice = rulesChoice(config, config.rules);
  const submit = async () => {
    const { id } = await api("/api/events", { body: { name: name.value, rules: choice.rules } });
    location.assign(`/event/${id}/desk`);
  };
  ask({ title: t("event.new"), action: t("club.create"), submit }, field(t("club.name"), name), choice.element);
}
