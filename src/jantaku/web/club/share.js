/** The links to a scoresheet or a club. `path` is its route, such as /api/sheets/ID. */

import { api } from "../lib/api.js";
import { button, chips } from "../lib/controls.js";
import { ask, complain, openDialog } from "../lib/dialogs.js";
import { h, refill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { linkEl, localNotice, takeKey } from "../lib/link.js";

/**
 * Takes up the right that a writing link gives.
 * @param {string} path
 */
export async function join(path) {
  const key = takeKey();
  if (key === null) return;
  await api(`${path}/join`, { body: { key } }).catch(complain);
}

/** @param {string} path */
export async function openSharing(path) {
  /** @type {import("./types.js").Links | void} */
  const links = await api(`${path}/links`).catch(complain);
  if (!links) return;
  const body = h("div", { class: "stack sharing" });
  const revoke = () => {
    dialog.close();
    const submit = () => api(`${path}/revoke`, { method: "POST" }).then(() => openSharing(path));
    ask({ title: t("share.revoke"), look: "danger", submit }, h("p", null, t("share.revoke-effect")));
  };

  /** @param {"reading" | "writing"} right */
  const show = (right) => {
    const link = links[right] ?? "";
    // The time keeps a browser from showing the code of a link that was revoked.
    const code = `${path}/qr.svg?writing=${right === "writing"}&at=${Date.now()}`;
    refill(
      body,
      links.writing &&
        chips({
          label: t("share.right"),
          bare: true,
          options: [
            ["reading", t("share.reading")],
            ["writing", t("share.writing")],
          ],
          chosen: [right],
          pick: show,
        }),
      h("p", null, t(`share.${right}-effect`)),
      h("img", { src: code, alt: t("link.code"), width: 200, height: 200 }),
      linkEl(link),
      localNotice(link),
      right === "writing" && links.is_owner && button(t("share.revoke"), revoke, { class: "danger" }),
    );
  };
  show("reading");
  const dialog = openDialog(t("share.title"), body);
}
