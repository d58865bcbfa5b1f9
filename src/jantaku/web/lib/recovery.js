/** The way to the recovery link: a notice once there is something to lose, and a line at the foot of the page. */

import { api } from "./api.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { t } from "./i18n.js";
import { remember, setting } from "./settings.js";

/**
 * Returns what draws them. Putting the notice off on one part of the site does not hide it on a club's pages.
 * @param {string} [part]
 */
export async function recoveryOffer(part) {
  const status = await api("/api/recovery").catch(() => null);
  const putOff = part === "club" ? "recovery-put-off-club" : "recovery-put-off";
  const notice = h("aside", { class: "recovery-offer" });
  const foot = h("footer", { class: "recovery-foot" });
  if (status?.has_things && !status.has_link && !setting(putOff, false)) document.querySelector("main")?.before(notice);
  const later = () => {
    remember(putOff, true);
    notice.remove();
  };
  return () => {
    const offer = h("a", { href: "/recover#show" }, t("recovery.offer"));
    fill(notice, offer, button(t("recovery.later"), later, { class: "quiet" }));
    document.querySelector("main")?.after(fill(foot, h("a", { href: "/recover" }, t("recovery.title"))));
  };
}
