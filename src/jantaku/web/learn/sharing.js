/** The ways to pass a position on: a link or a picture, each as a question or with the answer, and its string. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, openDialog, toast } from "../lib/page.js";
import { pictureOf } from "./picture.js";

/**
 * @param {import("./types.js").Asked} asked
 * @param {() => Promise<import("./types.js").Verdict>} advice
 */
export function openSharing({ position, snapshot, choices }, advice) {
  const link = `${location.origin}/position?p=${position}`;
  /** @param {boolean} hasAnswer */
  const save = async (hasAnswer) => {
    const best = hasAnswer && (await advice()).preferences[0].action;
    const picture = await pictureOf(
      snapshot,
      choices.find(({ action }) => action === best),
    );
    h("a", { href: picture.toDataURL(), download: hasAnswer ? "position-answer.png" : "position.png" }).click();
  };
  /** @param {boolean} hasAnswer */
  const saveButton = (hasAnswer) =>
    button(t("position.picture"), () => save(hasAnswer).catch((error) => toast(error.message)));
  openDialog(
    t("position.share"),
    h(
      "div",
      { class: "stack" },
      copyEl(t("position.as-question"), link, saveButton(false)),
      copyEl(t("position.with-answer"), `${link}&answer=1`, saveButton(true)),
      copyEl(t("position.string"), position),
      h("p", { class: "muted" }, t("position.private")),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} text
 * @param {HTMLElement} [more]
 */
function copyEl(label, text, more) {
  const input = h("input", { value: text, readonly: true });
  const copy = () => {
    input.select();
    if (document.execCommand("copy")) toast(t("position.copied")); // which works over plain HTTP too
  };
  return h(
    "div",
    { class: "row copy" },
    h("label", { class: "field" }, label, input),
    button(t("position.copy"), copy),
    more,
  );
}
