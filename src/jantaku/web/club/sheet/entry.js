/** The dialog that enters a result, or corrects an earlier one. It shows the payments before they are confirmed. */

import { api } from "../../lib/api.js";
import { button, checkbox, chips } from "../../lib/controls.js";
import { ask, complain, openDialog, toast } from "../../lib/dialogs.js";
import { fill, h, refill } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { draftOf, entryOf, rebased } from "./draft.js";
import { previewParts, refusalText } from "./preview.js";
import { QUESTIONS } from "./questions.js";
import { Signature } from "./signature.js";
import { positionName, summary } from "./words.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */
/** @typedef {import("./types.js").Change} Change */
/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {{kind?: string, seat?: number, line?: number}} Opening a kind, perhaps with its winner; or a line to correct */

/**
 * @param {Sheet} sheet
 * @param {Opening} opening
 */
export function openEntry(sheet, opening) {
  new EntryDialog(sheet, opening);
}

class EntryDialog {
  #sheet;
  #line;
  #dialog;
  /** @type {import("./draft.js").Asking} */
  #asking;
  /** @type {import("./draft.js").Draft} What the draft would be, had nothing been answered. */
  #base;
  #opening;
  #signature = new Signature(false);
  /** What another phone has entered meanwhile, until it is acknowledged. */
  #news = "";
  #inserts = false;
  #reopens = false;
  #previews = 0;
  #isSending = false;
  #questions = h("div", { class: "questions" });
  #preview = h("div", { class: "preview", role: "status", tabindex: 0 });
  #confirm = button(t("entry.confirm"), () => this.#send(), { class: "primary" });

  /**
   * @param {Sheet} sheet
   * @param {Opening} opening
   */
  constructor(sheet, opening) {
    const { scene } = sheet;
    this.#sheet = sheet;
    this.#opening = opening;
    this.#line = opening.line;
    this.#base = this.#begun(scene);
    this.#asking = {
      scene,
      position: this.#position(scene),
      draft: this.#begun(scene),
      knowsWinner: opening.seat !== undefined,
      showsRare: false,
      counted: new Map(),
      preview: () => this.#showPreview(),
      answer: (answers) => {
        Object.assign(this.#asking.draft, answers);
        this.#draw();
      },
    };
    this.#dialog = openDialog(this.#title(), this.#questions, this.#signature.element);
    this.#dialog.classList.add("entering");
    this.#dialog.setAttribute("closedby", "closerequest"); // a stray tap beside it must not lose the entry
    this.#dialog.append(h("div", { class: "dialog-foot" }, this.#preview, this.#confirm));
    const notice = () => this.#notice();
    sheet.addEventListener("change", notice);
    this.#dialog.addEventListener("close", () => sheet.removeEventListener("change", notice));
    this.#draw();
  }

  /** @param {Scene} scene */
  #begun(scene) {
    const { kind = "win", seat } = this.#opening;
    // A forgotten deal shares nothing with the line that it goes before.
    if (this.#line !== undefined) return draftOf(this.#inserts ? { kind } : scene.lines[this.#line].entry);
    const foul = scene.offers.chombo ? "chombo" : "dead";
    return draftOf({ kind: kind === "foul" ? foul : kind, seat, riichi: scene.riichi, dead: scene.dead });
  }

  /** @param {Scene} scene */
  #position(scene) {
    return (this.#line === undefined ? scene : scene.lines[this.#line]).position;
  }

  #title() {
    const [deal, { seat }] = [positionName(this.#asking.position), this.#opening];
    if (this.#line !== undefined) return t("entry.correct", { deal });
    return seat === undefined ? deal : t("entry.wins", { deal, name: this.#asking.scene.names[seat] });
  }

  /** Keeps the answers that were given, and takes the rest afresh from the sheet. */
  #rebase() {
    const asking = this.#asking;
    const base = this.#begun(asking.scene);
    const { kind } = asking.draft;
    [asking.draft, this.#base] = [rebased(asking.draft, this.#base, base), base];
    if (this.#inserts && kind !== "stop") asking.draft.kind = kind;
    asking.position = this.#position(asking.scene);
    fill(/** @type {Element} */ (this.#dialog.querySelector("h2")), this.#title());
    this.#draw();
  }

  #kinds() {
    const { offers, is_over, can_penalise } = this.#asking.scene;
    const isNew = this.#line === undefined;
    if (isNew && is_over) return ["penalty"];
    const offered = {
      win: true,
      draw: true,
      abort: offers.aborts.length,
      chombo: offers.chombo,
      dead: isNew,
      penalty: can_penalise,
    };
    return Object.entries(offered).flatMap(([kind, is]) => (is ? [kind] : []));
  }

  #draw() {
    const { draft, answer, knowsWinner } = this.#asking;
    const isCorrection = this.#line !== undefined;
    /** @param {boolean} on */
    const insert = (on) => {
      this.#inserts = on;
      this.#rebase();
    };
    refill(
      this.#questions,
      isCorrection && checkbox(t("entry.insert"), this.#inserts, insert),
      !knowsWinner &&
        chips({
          label: t("entry.kind"),
          bare: true,
          look: "kinds",
          options: this.#kinds().map((kind) => [kind, t(`kind.${kind}`)]),
          chosen: [draft.kind],
          pick: (kind) => answer({ kind }),
        }),
      QUESTIONS[draft.kind](this.#asking),
      isCorrection && !this.#inserts && button(t("entry.strike"), () => this.#strike(), { class: "danger" }),
    );
    this.#signature.element.hidden = !isCorrection && draft.kind !== "penalty";
    this.#showPreview();
  }

  /** @returns {Change | null} */
  #change() {
    const entry = entryOf(this.#asking.draft, this.#asking.scene);
    if (!entry || this.#line === undefined) return entry;
    return { kind: "correction", line: this.#line, entry, insert: this.#inserts };
  }

  /** @param {Change | null} change */
  #edit(change) {
    return { revision: this.#asking.scene.revision, change, reopens: this.#reopens };
  }

  async #showPreview() {
    const asked = ++this.#previews;
    const change = this.#change();
    this.#confirm.disabled = true;
    if (this.#news) return fill(this.#preview, this.#newsParts());
    if (!change) return fill(this.#preview, h("p", { class: "muted" }, t(`entry.needs-${this.#asking.draft.kind}`)));
    const preview = await api(`${this.#sheet.path}/preview`, { body: this.#edit(change) }).catch((error) => ({
      refusal: { code: "", detail: error.message, line: null },
    }));
    if (asked !== this.#previews) return;
    /** @param {boolean} on */
    const reopen = (on) => {
      this.#reopens = on;
      this.#showPreview();
    };
    refill(
      this.#preview,
      preview.would_reopen && reopeningParts(this.#reopens, reopen),
      previewParts(preview, this.#asking.scene),
    );
    this.#signature.isRequired = Boolean(preview.must_sign);
    this.#confirm.disabled = Boolean(preview.refusal);
  }

  #newsParts() {
    const goOn = () => {
      this.#news = "";
      this.#showPreview();
    };
    return [h("p", { class: "doubt", role: "alert" }, this.#news), button(t("entry.go-on"), goOn)];
  }

  async #send() {
    if (!this.#signature.check()) return;
    this.#confirm.disabled = this.#isSending = true;
    try {
      await this.#sheet.write("changes", { ...this.#edit(this.#change()), ...this.#signature.read() });
      this.#dialog.close();
    } catch (error) {
      complain(error);
      this.#confirm.disabled = this.#isSending = false;
      this.#notice();
    }
  }

  async #strike() {
    const { scene, position } = this.#asking;
    const line = scene.lines[this.#line ?? 0];
    const edit = {
      ...this.#edit({ kind: "correction", line: this.#line, entry: null }),
      reopens: line.entry.kind === "stop",
    };
    const preview = await api(`${this.#sheet.path}/preview`, { body: edit }).catch(complain);
    if (!preview || !this.#dialog.open) return;
    if (preview.refusal) return toast(refusalText(preview.refusal, scene));
    const signature = new Signature(preview.must_sign);
    /** @param {boolean} on */
    const reopen = (on) => {
      edit.reopens = on;
    };
    this.#dialog.close();
    ask(
      {
        title: t("entry.strike"),
        look: "danger",
        submit: () => this.#sheet.write("changes", { ...edit, ...signature.read() }),
      },
      h("p", { class: "typed" }, h("b", null, positionName(position)), " ", summary(line, scene.names)),
      preview.would_reopen &&
        (edit.reopens ? h("p", { class: "doubt" }, t("entry.reopens")) : reopeningParts(false, reopen)),
      signature.element,
    );
  }

  /** What another phone did joins the draft. Only this very result, entered there, ends it. */
  #notice() {
    const [seen, scene] = [this.#asking.scene, this.#sheet.scene];
    if (this.#isSending) return;
    this.#asking.scene = scene;
    if (scene.revision === seen.revision) return void this.#showPreview();
    const [was, now] = [seen, scene].map(({ lines }) => lines.map(({ entry }) => JSON.stringify(entry)));
    const changed = now.findIndex((entry, nth) => entry !== was[nth]);
    if (this.#line === undefined && changed >= 0 && isSameResult(scene.lines[changed].entry, this.#change())) {
      this.#dialog.close();
      return toast(t("error.club-stale"));
    }
    if (this.#line !== undefined && was.length !== now.length && was[this.#line] !== now[this.#line]) {
      this.#line = now.indexOf(was[this.#line]);
      if (this.#line < 0) {
        this.#dialog.close();
        return toast(t("error.entry-no-line"));
      }
    }
    if (changed >= 0) {
      const line = scene.lines[changed];
      this.#news = t("entry.news", { what: `${positionName(line.position)} ${summary(line, scene.names)}` });
    } else if (was.length > now.length) this.#news = t("entry.news-undone");
    this.#rebase();
  }
}

/**
 * @param {boolean} reopens
 * @param {(on: boolean) => void} change
 */
function reopeningParts(reopens, change) {
  return [h("p", { class: "doubt" }, t("entry.unfinished")), checkbox(t("entry.reopen"), reopens, change)];
}

/**
 * @param {Change} entry as the server holds it
 * @param {Change | null} draft
 */
function isSameResult(entry, draft) {
  /** @param {Change} one */
  const gist = ({ kind, discarder, offender, points, reason, tenpai = [], win, wins = win ? [win] : [] }) => {
    const hands = wins.map((/** @type {import("./types.js").Win} */ one) => [one.winner, one.han, one.fu, one.yakuman]);
    return JSON.stringify([kind, discarder, offender, points, reason, tenpai.toSorted(), hands.toSorted()]);
  };
  return draft !== null && gist(entry) === gist(draft);
}
