/** The two lines beside the buttons: what is asked now, and why a move that the tiles suggest is not on offer. */

import { withTerms } from "../glossary/term.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { redraw } from "../lib/part.js";
import { tileEl } from "../lib/tiles.js";

/** @typedef {import("../lib/messages.js").Prompt} Prompt */
/** @typedef {import("./types.js").Snapshot} Snapshot */
/** @typedef {{moves: Record<string, string>, tile?: string | null}} Barred the reason for each type of move */

const WINS = ["ron", "tsumo"];
const MOST_NAMED = 2;

/** @param {Prompt | null} [prompt] */
export function winOn(prompt) {
  return prompt?.choices.find(({ type }) => WINS.includes(type));
}

export class Question {
  asked = h("p", { class: "hint", role: "status" });
  barred = h("p", { class: "barred-moves", role: "status" });

  /** @type {Barred | undefined} */
  #now;
  /**
   * A tile that could not be claimed is gone in a moment, so its reason stays until the player's next move.
   * @type {Barred | undefined}
   */
  #missed;
  #isInsisted = false;

  /**
   * @param {Snapshot} snapshot
   * @param {Prompt | null} prompt
   */
  hear({ happened, hints, offer, seat, seats, result }, prompt) {
    const hasMoved = happened.some((one) => one.type === "deal" || (one.seat === seat && one.type !== "draw"));
    const moves = hints?.barred_moves ?? {};
    const isBarred = Object.keys(moves).length > 0;
    const tile = offer?.tile ?? ("tsumo" in moves ? seats[seat ?? 0].drawn : null);
    if (hasMoved || result || (prompt?.kind === "claim" && offer?.tile !== this.#missed?.tile) || winOn(prompt))
      this.#missed = undefined;
    if (offer && isBarred && !isWin(this.#missed)) this.#missed = { moves, tile };
    this.#now = isBarred && !offer && !result ? { moves, tile } : undefined;
    this.#isInsisted = false;
  }

  /**
   * The player has pressed the key of a move that has no button.
   * @param {string[]} types
   * @param {Prompt | null} prompt
   */
  insist(types, prompt) {
    if (types.includes("riichi") && prompt?.kind === "turn" && !this.#now?.moves.riichi) {
      this.#now = { moves: { ...this.#now?.moves, riichi: "not-ready" } };
    }
    this.#isInsisted = types.some((type) => this.#now?.moves[type] ?? this.#missed?.moves[type]);
    if (types.some((type) => this.#now?.moves[type])) this.#missed = undefined;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Prompt | null} prompt
   * @param {import("./hand.js").OwnHand} hand
   * @param {boolean} isDeclaring
   */
  draw(snapshot, prompt, hand, isDeclaring) {
    const [kind, text, tile] = snapshot.result ? [] : wording(snapshot, prompt, hand, isDeclaring);
    this.asked.className = `hint ${kind ?? ""}`;
    redraw(this.asked, [text, tile], () => text && [tile && tileEl(tile), h("span", { class: "wording" }, text)]);
    const barred = isWin(this.#missed) && !isWin(this.#now) ? this.#missed : (this.#now ?? this.#missed);
    this.barred.classList.toggle("refusal", this.#isInsisted || isWin(barred));
    redraw(this.barred, barred, () => barred && [barred.tile && tileEl(barred.tile), reasonsEl(barred.moves)]);
  }
}

/** @param {Barred} [barred] */
function isWin(barred) {
  return WINS.some((type) => barred?.moves[type]);
}

/** @param {string[]} types */
function movesText(types) {
  const names = new Set(types.map((type) => t(`action.${type}`).toLocaleLowerCase()));
  return new Intl.ListFormat(language(), { type: "disjunction" }).format(names);
}

/** @param {Record<string, string>} moves */
function reasonsEl(moves) {
  const lines = [...new Set(Object.values(moves))].map((why) => {
    const types = Object.keys(moves).filter((type) => moves[type] === why);
    return h("span", null, withTerms(t("play.barred", { moves: movesText(types), why: t(`cannot.${why}`) })));
  });
  return h("span", { class: "wording" }, lines);
}

/**
 * @param {Snapshot} snapshot
 * @param {Prompt | null} prompt
 * @param {import("./hand.js").OwnHand} hand
 * @param {boolean} isDeclaring
 * @returns {[kind?: string, text?: string, tile?: string | null]}
 */
function wording({ offer, seat, seats }, prompt, { pointed, isTapped }, isDeclaring) {
  if (pointed?.barred) return ["refusal", t(`barred.${pointed.barred}`)];
  if (pointed?.choice && isTapped) return ["", t(`play.tap-again.${pointed.choice.type}`)];
  if (!prompt || prompt.kind === "next") return [];
  if (isDeclaring) return ["", t("play.riichi")];
  const win = winOn(prompt);
  if (win) return ["winning", t(`play.${win.type}`), win.tile];
  const others = prompt.choices.map(({ type }) => type).filter((type) => type !== "discard" && type !== "pass");
  const moves = movesText(others);
  // Many buttons leave a phone one short line, and they name the moves themselves.
  const claim = others.length > MOST_NAMED ? t("play.claim-any") : t("play.claim", { moves });
  if (prompt.kind === "claim") return ["", claim, offer?.tile];
  return ["", seats[seat ?? 0].riichi ? t("play.in-riichi", { moves }) : t("play.discard")];
}
