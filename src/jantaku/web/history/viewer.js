/** Steps through a record on the table's own board. The server sends each deal as a snapshot for every step. */

import { ReviewPanel } from "../coach/review.js";
import { api } from "../lib/api.js";
import { button, nameEl } from "../lib/controls.js";
import { toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { playerNames } from "../lib/names.js";
import { redraw } from "../lib/part.js";
import { tileEl } from "../lib/tiles.js";
import { Board } from "../table/board.js";
import { resultEl } from "../table/result.js";
import { standingsEl } from "../table/standings.js";
import { waitsEl } from "../table/waits.js";
import { Controls } from "./controls.js";
import { openDeals } from "./deals.js";
import { openExports } from "./menu.js";
import { byDeal, byMove, readPosition, writePosition } from "./position.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("../table/types.js").Snapshot} Snapshot */

const LINGER = { move: 600, result: 4000 }; // milliseconds, while it plays by itself

export class Viewer {
  #board = new Board();
  #tools = h("div", { class: "tools" });
  #toggles = h("div", { class: "toggles" });
  #told = h("p", { class: "hint", role: "status" });
  #waits = h("div");
  #sheet = h("div", { class: "veil" });
  #controls = new Controls({
    move: (way) => this.#go(byMove(this.#outline, this.#at, way), way > 0),
    turn: (way) => this.#go(this.#byTurn(way)),
    deal: (way) => this.#go(byDeal(this.#outline, this.#at, way)),
    seek: (step) => this.#go({ step }),
    play: () => this.#play(!this.#isPlaying),
  });
  element = h("div", { class: "at-table replay" }, this.#board.element, this.#controls.element);

  #id;
  #outline;
  #at;
  #review;
  /** @type {{path: string, steps: Promise<Snapshot[]>} | undefined} */
  #fetched;
  /** @type {{at: Position, steps: Snapshot[]} | undefined} */
  #shown;
  #isPlaying = false;
  #timer = 0;

  /**
   * @param {string} id
   * @param {import("./types.js").Outline} outline
   */
  constructor(id, outline) {
    this.#id = id;
    this.#outline = outline;
    this.#at = readPosition(outline, location.href);
    this.#review = new ReviewPanel(id, outline, this.#board.element, (change) => this.#go(change));
    this.element.append(this.#review.element);
    const advice = h("div", { class: "advice" }, this.#told, this.#waits);
    this.#board.layout.append(this.#tools, this.#toggles, h("div", { class: "tray" }, advice), this.#sheet);
    // Not `location`, which a late `writePosition` may have changed back by now.
    addEventListener("hashchange", ({ newURL }) => this.#go(readPosition(outline, newURL)));
  }

  /** Draws the position, once its deal has arrived. */
  async show(isAnimated = false) {
    const at = this.#at;
    const path = `/api/history/${this.#id}/deals/${at.deal}?seat=${at.seat}&hands=${at.hands}`;
    if (this.#fetched?.path !== path) this.#fetched = { path, steps: api(path) };
    const steps = await this.#fetched.steps.catch((error) => {
      this.#fetched = undefined;
      this.#at = this.#shown?.at ?? at;
      this.#isPlaying = false;
      toast(error.message);
    });
    if (steps && at === this.#at) this.#shown = { at, steps };
    if (this.#shown?.at === this.#at) this.#draw(this.#shown.steps[this.#at.step], isAnimated && at === this.#at);
  }

  /**
   * @param {Partial<Position> | undefined} change
   * @param {boolean} [isAnimated]
   */
  #go(change, isAnimated) {
    if (!change) return;
    clearTimeout(this.#timer);
    this.#at = { ...this.#at, ...change };
    this.show(isAnimated);
  }

  /**
   * To where the watched seat is about to discard, or else to that end of the deal.
   * @param {1 | -1} way
   */
  #byTurn(way) {
    const { deal, step, seat } = this.#at;
    if (this.#shown?.at.deal !== deal) return undefined;
    const { steps } = this.#shown;
    /** @param {number} place */
    const isTurn = (place) =>
      steps[place + 1]?.happened.some((one) => one.seat === seat && ["discard", "riichi"].includes(one.type));
    let found = step + way;
    if (!steps[found]) return byMove(this.#outline, this.#at, way);
    while (steps[found + way] && !isTurn(found)) found += way;
    return { step: found };
  }

  /** @param {boolean} isPlaying */
  #play(isPlaying) {
    this.#isPlaying = isPlaying;
    this.#go((isPlaying && byMove(this.#outline, this.#at, 1)) || {}, isPlaying);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {boolean} isAnimated
   */
  #draw(snapshot, isAnimated) {
    const [outline, at] = [this.#outline, this.#at];
    const names = playerNames(outline);
    const next = byMove(outline, at, 1);
    writePosition(at);
    clearTimeout(this.#timer);
    this.#isPlaying &&= Boolean(next);
    if (this.#isPlaying)
      this.#timer = setTimeout(() => this.#go(next, true), LINGER[snapshot.result ? "result" : "move"]);

    this.#board.draw(snapshot, { names, pace: isAnimated && !snapshot.result ? 1 : 0 });
    const { steps } = outline.deals[at.deal];
    const isFirst = !byMove(outline, at, -1);
    this.#controls.draw({ step: at.step, steps, isPlaying: this.#isPlaying, isFirst, isLast: !next });
    this.#drawButtons();
    this.#review.draw(at);
    const waits = (!snapshot.result && snapshot.hints?.waits) || [];
    redraw(this.#waits, waits, () => waits.length > 0 && waitsEl(waits, false));
    const isCut = !snapshot.result && at.step === steps - 1;
    redraw(this.#told, at, () => !snapshot.result && (isCut ? this.#whyItStops() : lastMove(snapshot, names)));
    this.#sheet.hidden = !snapshot.result;
    const hide = () => {
      this.#sheet.hidden = true;
    };
    redraw(this.#sheet, at, () => snapshot.result && sheetEl(snapshot, names, hide));
  }

  #whyItStops() {
    return t(this.#outline.failure ? "replay.stops-wrong" : "replay.stops");
  }

  #drawButtons() {
    const outline = this.#outline;
    const { seat, hands, review } = this.#at;
    const toggleHands = () => this.#go({ hands: hands === "all" ? "own" : "all" });
    const nextSeat = () => this.#go({ seat: (seat + 1) % outline.names.length });
    const toggleReview = () => (review ? this.#go({ review: "" }) : this.#review.open());
    redraw(this.#tools, null, () => [
      h("a", { class: "button", href: "/history" }, t("nav.history")),
      button(t("replay.deals"), () => this.openDeals(), { "data-key": "deals" }),
      button(t("replay.export"), () => openExports(this.#id, outline, this.#at.deal), { "data-key": "menu" }),
    ]);
    redraw(this.#toggles, [seat, hands, review], () => [
      button(t("replay.hands"), toggleHands, { "data-key": "hands", "aria-pressed": hands === "all" }),
      button(t("replay.seat"), nextSeat, { "data-key": "seat", "data-repeats": true }),
      button(t("review.title"), toggleReview, { "data-key": "review", "aria-pressed": Boolean(review) }),
    ]);
  }

  openDeals() {
    openDeals(this.#outline, this.#at.deal, (deal) => this.#go({ deal, step: 0 }));
  }
}

/**
 * @param {Snapshot} snapshot
 * @param {string[]} names
 */
function lastMove({ happened }, names) {
  const { type, seat = null, tile } = happened.at(-1) ?? {};
  if (seat === null || type === "stick") return null;
  const action = t(`${type === "draw" || type === "discard" ? "replay" : "action"}.${type}`);
  return [nameEl(names[seat]), h("b", null, action), tile && tileEl(tile)];
}

/**
 * @param {Snapshot} snapshot one that has a result
 * @param {string[]} names
 * @param {() => void} hide
 */
function sheetEl(snapshot, names, hide) {
  const { standings, seat } = snapshot;
  const content = standings ? standingsEl(standings, names, seat) : resultEl(snapshot, names);
  return h(
    "section",
    { class: ["sheet", standings && "final"] },
    h("div", { class: "sheet-body", tabindex: 0 }, content),
    h("div", { class: "sheet-foot" }, button(t("sheet.table"), hide, { class: "quiet" })),
  );
}
