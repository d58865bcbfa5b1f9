/** The ways to pass a position on: a link or a picture, each as a question or with the answer, and its string. */

import { button } from "../lib/controls.js";
import { complain, openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { linkEl } from "../lib/link.js";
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
  const saveButton = (hasAnswer) => button(t("position.picture"), () => save(hasAnswer).catch(complain));
  openDialog(
    t("position.share"),
    h(
      "div",
      { class: "stack" },
      sharingEl(t("position.as-question"), link, saveButton(false)),
      sharingEl(t("position.with-answer"), `${link}&answer=1`, saveButton(true)),
      linkEl(position, t("position.string")),
      h("p", { class: "muted" }, t("position.private")),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} link
 * @param {HTMLElement} save
 */
function sharingEl(label, link, save) {
  return h("div", { class: "row copy" }, linkEl(link, label), save);
}
