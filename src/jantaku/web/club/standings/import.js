/** Importing results: a file or pasted cells, a preview, and then the import, which can be undone. */

import { api } from "../../lib/api.js";
import { button, field, form, linkItem, nameEl, selectField } from "../../lib/controls.js";
import { ask, complain, openDialog, toast } from "../../lib/dialogs.js";
import { fill, h, refill } from "../../lib/dom.js";
import { dayName, t, timeText } from "../../lib/i18n.js";
import { path } from "./address.js";
import { finishesEl } from "./games.js";

/** @typedef {import("./address.js").Keeping} Keeping */
/** @typedef {import("./types.js").Preview} Preview */
/** @typedef {import("./types.js").PastImport} Past */

const ORDERS = ["", "day-first", "month-first", "year-first"];

/** @param {{sheet?: string, row?: number}} place */
function placeName({ sheet, row }) {
  return [sheet, row && t("import.row", { row })].filter(Boolean).join(" · ");
}

export class Import {
  #body = h("div", { class: "stack" });
  #dialog = openDialog(t("tools.import"), this.#body);
  #keeping;
  #source;
  #data = new Blob();
  #asked = { name: "", order: "", changes: "replace" };
  /** @type {Map<string, string>} the member that a name in the file means */
  #same = new Map();
  /** @type {Map<string, string>} the member that it might mean */
  #nearest = new Map();

  /** @param {Keeping} keeping */
  constructor(keeping) {
    this.#keeping = keeping;
    this.#source = this.#sourceEl();
  }

  async open() {
    const past = h("div", { class: "stack" });
    fill(this.#body, this.#source, past);
    /** @type {Past[]} */
    const imports = await api(`${path}/imports`).catch(() => []);
    const items = imports.map((one) => this.#pastEl(one));
    fill(past, items.length > 0 && [h("h3", null, t("import.past")), h("ul", { class: "links" }, items)]);
  }

  #sourceEl() {
    // Whichever was given last is the one that is read.
    const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", onchange: () => clear(pasted) });
    const pasted = h("textarea", { rows: 3, wrap: "off", oninput: () => clear(file) });
    const clear = (/** @type {{value: string}} */ box) => {
      box.value = "";
    };
    const seats = Array.from({ length: this.#keeping.club.players }, (_, nth) => `player ${nth + 1}, score ${nth + 1}`);
    const submit = async () => {
      const chosen = file.files?.[0];
      if (!chosen && !pasted.value.trim()) throw new Error(t("import.nothing"));
      const bytes = await (chosen ?? new Blob([pasted.value])).arrayBuffer().catch(() => {
        throw new Error(t("import.choose-again")); // a browser will not read a file that was saved since it was chosen
      });
      this.#data = new Blob([bytes]);
      this.#asked.name = chosen?.name ?? "";
      this.#same.clear();
      this.#nearest.clear();
      await this.#preview();
    };
    return form(
      { action: t("import.preview"), submit },
      h("p", null, t("import.how")),
      h("code", null, `date, ${seats.join(", ")}`),
      h("p", null, t("import.or")),
      h("code", null, "game, date, player, score"),
      field(t("import.file"), file),
      field(t("import.paste"), pasted),
      selectField(
        t("import.order"),
        ORDERS.map((value) => [value, t(`import.${value || "evident"}`)]),
        "",
        (order) => Object.assign(this.#asked, { order }),
      ),
    );
  }

  /** @param {Record<string, string>} more */
  #send(more) {
    const query = new URLSearchParams(Object.entries({ ...this.#asked, ...more }).filter(([, value]) => value));
    for (const name of [...this.#same].flat()) query.append("same", name);
    return api(`${path}/upload?${query}`, { body: this.#data }).catch((error) => {
      if (!error.problem?.code.startsWith("csv-")) throw error;
      throw new Error(
        t("import.failed", { place: placeName(error.problem) || t("import.whole"), reason: error.message }),
      );
    });
  }

  async #preview() {
    /** @type {Preview} */
    const preview = await this.#send({ preview: "true" });
    const { counts, changed, ignored, newcomers, mark } = preview;
    for (const { name, nearest } of newcomers) if (nearest) this.#nearest.set(name, nearest);
    const sure = newcomers.filter(({ nearest }) => !nearest).map(({ name }) => name);
    const submit = async () => {
      const done = await this.#send({ mark }).catch(async (error) => {
        if (error.problem?.code === "club-changed") await this.#again().then(() => toast(error.message));
        throw error;
      });
      await this.#keeping.reload();
      this.#dialog.close();
      toast(t("import.done", done));
    };
    const isIdle = !counts.new && (!counts.changed || this.#asked.changes === "skip");
    const reasons = ignored.map((one) => h("li", null, t(`ignored.${one.reason}`, { ...one, place: placeName(one) })));
    refill(
      this.#body,
      h(
        "dl",
        { class: "figures counts" },
        Object.entries(counts).map(([kind, count]) =>
          h("div", null, h("dt", { class: "muted" }, t(`import.${kind}`)), h("dd", null, count)),
        ),
      ),
      [...this.#nearest].map(([name, nearest]) => this.#nameQuestion(name, nearest)),
      sure.length > 0 && h("p", null, t("import.newcomers", { names: sure.join(t("club.comma")) })),
      changed.length > 0 && this.#changesField(),
      isIdle ? h("p", { role: "status" }, t("import.idle")) : form({ action: t("import.action"), submit }),
      partEl(preview, "changed", changed.map(listedEl), true),
      partEl(preview, "ignored", reasons, true),
      partEl(preview, "new", preview.new.map(listedEl), counts.new <= 4),
      partEl(preview, "known", preview.known.map(listedEl), false),
      button(t("import.back"), () => this.open()),
    );
  }

  #again() {
    return this.#preview().catch(complain);
  }

  /**
   * @param {string} name
   * @param {string} nearest
   */
  #nameQuestion(name, nearest) {
    /** @type {[string, string][]} */
    const options = [
      ["", t("import.new-member")],
      [nearest, t("import.same-as", { name: nearest })],
    ];
    return selectField(t("import.who", { name }), options, this.#same.get(name) ?? "", (meant) => {
      if (meant) this.#same.set(name, meant);
      else this.#same.delete(name);
      this.#again();
    });
  }

  #changesField() {
    /** @type {[string, string][]} */
    const options = ["replace", "add", "skip"].map((value) => [value, t(`import.${value}`)]);
    return selectField(t("import.changes"), options, this.#asked.changes, (changes) => {
      this.#asked.changes = changes;
      this.#again();
    });
  }

  /** @param {Past} past */
  #pastEl({ id, name, created, added, changed }) {
    const [title, about] = [name || t("import.pasted"), t("import.done", { added, changed })];
    const submit = async () => {
      await api(`${path}/imports/${id}`, { method: "DELETE" });
      await Promise.all([this.#keeping.reload(), this.open()]);
    };
    const undo = () =>
      ask(
        { title: t("import.undo"), look: "danger", submit },
        nameEl(title),
        h("p", null, about),
        h("p", null, t("import.undo-effect")),
      );
    return linkItem([nameEl(title), h("span", { class: "muted" }, `${timeText(created)} · ${about}`)], undo);
  }
}

/**
 * @param {Preview} preview
 * @param {string} kind
 * @param {HTMLElement[]} items
 * @param {boolean} open
 */
function partEl({ counts }, kind, items, open) {
  const more = counts[kind] - items.length;
  return (
    items.length > 0 &&
    h(
      "details",
      { open },
      h("summary", null, `${t(`import.${kind}`)} · ${counts[kind]}`),
      h("ul", { class: kind === "ignored" ? "reasons" : "club-games whole" }, items),
      more > 0 && h("p", { class: "muted" }, t("import.more", { count: more })),
    )
  );
}

/** @param {import("./types.js").ListedGame} game */
function listedEl(game) {
  /** @type {(label: string, played: import("./types.js").Played) => HTMLElement} */
  const side = (label, played) =>
    h("div", null, h("div", { class: "about muted" }, `${label} · ${dayName(played.date)}`), finishesEl(played, true));
  return h("li", null, game.before && side(t("import.before"), game.before), side(placeName(game), game));
}
