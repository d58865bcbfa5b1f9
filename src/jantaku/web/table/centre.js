/** The middle of the table: the deal, the winds and the scores. Pointing at it shows the differences. */

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { points, signed, t } from "../lib/i18n.js";
import { redraw, redrawEach } from "../lib/part.js";
import { dealName, tallyEl, windEl } from "./pieces.js";

export class Centre {
  #position = h("span", { class: "position" });
  #edges = h("span", { class: "edges" });
  element = button([this.#position, this.#edges], () => this.#toggle(), { class: "centre", "aria-pressed": false });

  #toggle() {
    this.element.ariaPressed = String(this.element.ariaPressed !== "true");
  }

  /**
   * @param {import("./types.js").Snapshot} snapshot
   * @param {string[]} sides by seat
   */
  draw(snapshot, sides) {
    const { counters, sticks, tiles_left: left } = snapshot;
    const own = snapshot.seats[sides.indexOf("bottom")].score;
    this.element.title = t("table.differences");
    redraw(this.#position, [dealName(snapshot), counters, sticks, left], () => [
      h("span", { class: "deal" }, dealName(snapshot)),
      tallyEl("wall", left, t("table.left", { count: left })),
      tallyEl("counter", counters, t("counters", { count: counters })),
      tallyEl("stick", sticks, t("sticks", { count: sticks })),
    ]);
    const edges = snapshot.seats.map(({ wind, score, stick }, seat) => {
      return { wind, score, stick, side: sides[seat], lead: score - own };
    });
    redrawEach(this.#edges, edges, ({ wind, score, stick, side, lead }) =>
      h(
        "span",
        { class: ["edge", side] },
        windEl(wind),
        h("span", { class: "score" }, points(score)),
        side !== "bottom" && h("span", { class: ["difference", lead > 0 ? "loss" : "gain"] }, signed(lead)),
        stick && h("i", { class: "stick", role: "img", "aria-label": t("action.riichi") }),
      ),
    );
    [...this.#edges.children].forEach((edge, seat) => {
      edge.classList.toggle("turn", seat === snapshot.turn && !snapshot.result);
    });
  }
}
