/** Advice drawn on the player's own tiles and buttons: a bar for each preference, and an outline on the best. */

/** @typedef {import("./types.js").Choice} Choice */
/** @typedef {{action: string, share?: number, isAdvised?: boolean}} Mark `share` runs from 0 to 1 */
/** @typedef {Mark & {choice: Choice}} Marked */

/**
 * Each mark with its choice. One that names no choice is left out.
 * @param {Choice[]} choices
 * @param {Mark[]} marks
 * @returns {Marked[]}
 */
export function marked(choices, marks) {
  return marks.flatMap((mark) =>
    choices.filter(({ action }) => action === mark.action).map((choice) => ({ ...mark, choice })),
  );
}

/**
 * @param {HTMLElement} button
 * @param {Mark[]} marks of all the moves that it stands for
 */
export function showMarks(button, marks) {
  const share = marks.reduce((sum, one) => sum + (one.share ?? 0), 0);
  button.classList.toggle(
    "advised",
    marks.some(({ isAdvised }) => isAdvised),
  );
  button.classList.toggle("weighed", share > 0);
  if (share > 0) button.style.setProperty("--share", String(Math.min(1, share)));
}

/**
 * @param {HTMLElement} parent
 * @param {Marked[]} marks
 */
export function markButtons(parent, marks) {
  for (const button of parent.querySelectorAll("button")) {
    const { action } = button.dataset;
    showMarks(
      button,
      marks.filter(({ choice }) => (choice.type === "riichi" ? "riichi" : choice.action) === action),
    );
  }
}
