/** The buttons, fields and lists that the pages share. */

import { fill, h, svg } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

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

/**
 * A group of buttons, of which those in `chosen` are pressed.
 * @template Value
 * @param {object} group
 * @param {string} group.label
 * @param {[Value, Child][]} group.options
 * @param {Value[]} group.chosen
 * @param {(value: Value) => unknown} group.pick
 * @param {string | string[]} [group.look] classes
 * @param {boolean} [group.bare] only screen readers get the label
 * @param {Child} [group.more] goes after the last button
 * @param {string} [group.key] tells apart groups with one label
 */
export function chips({ label, options, chosen, pick, look = [], bare, more, key = label }) {
  const buttons = options.map(([value, content]) =>
    button(content, () => pick(value), { "aria-pressed": chosen.includes(value), "data-key": `${key} ${value}` }),
  );
  const legend = h("legend", { class: bare && "for-readers" }, label);
  return h("fieldset", { class: ["chips", look].flat() }, legend, h("div", null, buttons, more));
}

/**
 * The list with this value added, or without it if it was there.
 * @template Value
 * @param {Value[]} list
 * @param {Value} value
 */
export function toggled(list, value) {
  return list.includes(value) ? list.filter((other) => other !== value) : [...list, value];
}

/**
 * @param {Child} label
 * @param {Element} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, label, control);
}

/**
 * @param {[value: string | number, text: string | number][]} options
 * @param {string | number} [chosen]
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function selectEl(options, chosen, attributes) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("select", attributes, items);
}

/**
 * A labelled list to choose from.
 * @param {string} label
 * @param {Parameters<typeof selectEl>[0]} options
 * @param {string | number} chosen
 * @param {(value: string) => unknown} pick
 */
export function selectField(label, options, chosen, pick) {
  const select = selectEl(options, chosen, { "data-key": label, onchange: () => pick(select.value) });
  return field(label, select);
}

/** @param {string} name */
export function nameEl(name) {
  return h("span", { class: "name" }, name);
}

/** @param {number} points */
export function toneOf(points) {
  return points !== 0 && (points > 0 ? "gain" : "loss");
}

/**
 * A form that shows why `submit` failed, and cannot be sent again while it waits.
 * @param {{action: string, submit: () => Promise<unknown>, look?: string}} sending
 * @param {Child[]} content
 */
export function form({ action, submit, look = "primary" }, ...content) {
  const send = h("button", { class: look }, action);
  const failure = h("p", { class: "error", role: "alert" });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    fill(failure);
    await submit().catch((error) => fill(failure, error.message));
    send.disabled = false;
  };
  return h("form", { class: "stack", onsubmit }, content, failure, send);
}

/**
 * A row of a `.links` list.
 * @param {Child} label
 * @param {string | (() => unknown)} target an address, or what a press does
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function linkItem(label, target, attributes) {
  const content = typeof label === "string" ? h("span", null, label) : label;
  const isLink = typeof target === "string";
  return h("li", null, isLink ? h("a", { href: target, ...attributes }, content) : button(content, target, attributes));
}

/**
 * @param {string} title
 * @param {Child[]} items each a `linkItem`
 */
export function linksCard(title, ...items) {
  return h("section", { class: "card stack" }, h("h2", null, title), h("ul", { class: "links" }, items));
}

/**
 * The way out of a page that has no header.
 * @param {string} href
 * @param {string} label
 */
export function backLink(href, label) {
  const look = { class: "button quiet back-link", title: label, "aria-label": label, "data-key": "back" };
  return h("a", { href, ...look }, icon("M14.5 5.5 8 12l6.5 6.5"));
}
