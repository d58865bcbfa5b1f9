/** Opens games from outside: files that are chosen or dropped, folders, zips, and pasted links or text. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

export class Opener {
  #notice = h("div", { class: "notice", role: "alert" });
  #text = h("textarea", { rows: 1, spellcheck: "false", autocapitalize: "off", "data-key": "paste" });
  #picker = h("input", { type: "file", multiple: true, hidden: true });
  #element = h("section", { class: "card stack opener" });
  #queue = Promise.resolve();
  #limits;
  #changed;

  /**
   * @param {() => Pick<import("./types.js").History, "max_upload" | "max_files"> | undefined} limits
   * @param {() => Promise<void>} changed called when games were added, and the page stays
   */
  constructor(limits, changed) {
    this.#limits = limits;
    this.#changed = changed;
    this.#picker.addEventListener("change", () => {
      this.#open([...(this.#picker.files ?? [])]);
      this.#picker.value = ""; // so that the same file can be chosen once it is mended
    });
    this.#text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.#openText(this.#text.value);
    });
    addEventListener("paste", (event) => {
      if (!event.clipboardData || (event.target instanceof HTMLInputElement && event.target !== this.#picker)) return;
      event.preventDefault();
      this.#take(event.clipboardData);
    });
    addEventListener("dragover", (event) => {
      event.preventDefault();
      this.#element.classList.add("dropping");
    });
    addEventListener("dragleave", () => this.#element.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#element.classList.remove("dropping");
      if (event.dataTransfer) this.#take(event.dataTransfer);
    });
  }

  draw() {
    this.#text.placeholder = this.#text.ariaLabel = t("history.paste");
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#openText(this.#text.value);
    };
    return fill(
      this.#element,
      h(
        "form",
        { onsubmit },
        this.#text,
        h("button", { "data-key": "open-text" }, t("history.paste.open")),
        button(t("history.open"), () => this.#picker.click(), { "data-key": "open" }),
        this.#picker,
      ),
      h("p", { class: "muted" }, t("history.open.about")),
      this.#notice,
    );
  }

  /** @param {import("../lib/dom.js").Child[]} content */
  tell(...content) {
    fill(this.#notice, content).scrollIntoView({ block: "nearest" });
  }

  /** @param {DataTransfer} given which can be read only during its event */
  async #take(given) {
    if (given.files.length === 0) return this.#openText(given.getData("text/plain"));
    const items = [...given.items].filter(({ kind }) => kind === "file");
    const entries = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesBelow(entry) : (item.getAsFile() ?? []);
    });
    this.#open((await Promise.all(entries)).flat());
  }

  /** @param {string} text */
  #openText(text) {
    if (!text.trim()) return this.#text.focus();
    this.#text.value = "";
    this.#open([new File([text], "")]);
  }

  /** @param {File[]} files they wait for any that are still being opened */
  #open(files) {
    this.#queue = this.#queue.then(() => (files.length > 0 ? this.#upload(files) : undefined));
  }

  /** @param {File[]} files */
  async #upload(files) {
    const { max_upload = Infinity, max_files = Infinity } = this.#limits() ?? {};
    const count = files.length;
    if (count > max_files) return this.tell(errorEl(t("history.too-many", { count, most: max_files })));
    /** @type {Set<string>} */
    const ids = new Set();
    /** @type {import("./types.js").Unopened[]} */
    const unopened = [];
    // The latest is listed first, so the last by name goes first.
    files.sort((first, second) => second.name.localeCompare(first.name, undefined, { numeric: true }));
    for (const [nth, file] of files.entries()) {
      const { name } = file;
      const key = count > 1 ? "history.opening.of" : name ? "history.opening" : "history.opening.text";
      this.tell(t(key, { name, number: nth + 1, count }));
      try {
        if (file.size > max_upload) throw new Error(t("history.too-large", { size: max_upload >> 20 }));
        /** @type {import("./types.js").Opened} */
        const opened = await api(`/api/history/upload?name=${encodeURIComponent(name)}`, { body: file });
        for (const id of opened.ids) ids.add(id);
        unopened.unshift(...opened.unopened);
      } catch (error) {
        unopened.unshift({ name, reason: /** @type {Error} */ (error).message });
      }
    }
    if (ids.size === 1 && unopened.length === 0) {
      fill(this.#notice);
      return location.assign(`/replay?id=${[...ids][0]}`);
    }
    if (count === 1 && ids.size === 0) {
      const [{ name, reason }] = unopened;
      return this.tell(errorEl(name ? reason : bare(reason)));
    }
    await this.#changed();
    const problems = [...new Set(unopened.map(({ reason }) => bare(reason)))].map((cause) => {
      const names = unopened.filter(({ reason }) => bare(reason) === cause).map(({ name }) => name);
      return h("li", null, names[0] && [h("b", null, names.join(", ")), ": "], cause);
    });
    this.tell(
      ids.size > 0 && h("p", null, t("history.opened", { count: ids.size })),
      problems.length > 0 && [
        errorEl(t("history.unopened", { count: unopened.length })),
        h("ul", { tabindex: 0 }, problems),
      ],
    );
  }
}

/** @param {string} reason a refusal, whose opening words would only repeat a list's heading */
function bare(reason) {
  return reason.replace(t("error.bad-record", { detail: "" }), "");
}

/** @param {string} message */
function errorEl(message) {
  return h("p", { class: "error" }, message);
}

/**
 * Every file in a dropped folder that is not hidden.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesBelow(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile)
    return [await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail))];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesBelow))).flat());
  }
}
