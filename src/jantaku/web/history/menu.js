/** The viewer's menu: the game's exports, this browser's settings, and the keys. */

import { button } from "../lib/controls.js";
import { copy } from "../lib/copy.js";
import { toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { keysEl, openMenu } from "../lib/menu.js";
import { cornersSwitch, languagePicker } from "../lib/page.js";

const KEYS = {
  "replay.keys.move": "← →",
  "replay.keys.turn": "Shift ← →",
  "replay.keys.deal": "↑ ↓",
  "replay.keys.ends": "Home End",
  "replay.keys.play": "Space",
  "replay.keys.mistakes": "P N",
  "replay.keys.decision": "D",
  "replay.keys.quiz": "Q",
};

/**
 * @param {string} id
 * @param {import("./types.js").Outline} outline
 * @param {number} deal the one on show
 */
export function openExports(id, { formats }, deal) {
  // Fetched now, since a browser lets a page copy only straight after a click.
  const links = fetch(`/api/history/${id}/export?to=tenhou-links`)
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  /** @param {"game" | "deal"} part */
  const copier = (part) => {
    const onclick = async () => {
      const all = await links;
      const isCopied = all && copy(part === "game" ? all : all.split("\n")[deal]);
      toast(t(isCopied ? `replay.copied.${part}` : "replay.not-copied"));
    };
    return button(t(`replay.copy.${part}`), onclick, { "data-key": `copy-${part}` });
  };
  /** @param {string} format */
  const download = (format) =>
    h(
      "a",
      { class: "button", href: `/api/history/${id}/export?to=${format}`, download: true },
      t(`replay.format.${format}`),
      h("small", { class: "muted" }, t(`replay.format.${format}.about`)),
    );
  openMenu("replay.menu", () => [
    h(
      "div",
      { class: "stack" },
      h("h3", null, t("replay.links")),
      h("div", { class: "row" }, copier("game"), copier("deal")),
    ),
    h("div", { class: "exports" }, h("h3", null, t("replay.export")), formats.map(download)),
    h("div", { class: "row" }, cornersSwitch(), languagePicker()),
    keysEl(KEYS),
  ]);
}
