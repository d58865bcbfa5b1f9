/** Marks on the replay viewer's hand: the judge's preferences as bars, the advised tile, and the one played. */

import { h } from "../lib/dom.js";

/**
 * @param {Element} board
 * @param {import("./types.js").ShownDecision} [decision] without one, the marks are cleared
 */
export function markHand(board, decision) {
  const tiles = [...board.querySelectorAll(".rack .hand .tile")];
  const preferences = decision?.preferences ?? [];
  const best = preferences.at(0);
  const played = preferences.find(({ action }) => action === decision?.played);
  for (const tile of tiles) {
    const name = tile.getAttribute("data-tile");
    const isLast = tile === tiles.findLast((one) => one.getAttribute("data-tile") === name);
    const own = preferences.filter(({ discard }) => isLast && discard === name);
    tile.classList.toggle(
      "advised",
      own.some((one) => one === best),
    );
    tile.classList.toggle("played", own.some((one) => one === played) && !own.some((one) => one === best));
    tile.querySelector(".judged")?.remove();
    const share = own.reduce((sum, one) => sum + one.share, 0);
    if (share >= 0.005) tile.append(h("span", { class: "judged", style: { "--share": share } }));
  }
}
