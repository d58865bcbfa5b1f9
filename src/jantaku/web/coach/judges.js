/** The choice of a judge and an objective. The browser remembers both. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { botName } from "../lib/names.js";
import { remember, setting } from "../lib/settings.js";

/** @typedef {import("./types.js").Offer} Offer */

/** @type {Record<number, string>} */
const LADDERS = { 3: "135/0/-165", 4: "90/45/0/-165" };

export class JudgePicker {
  #path;
  #change;
  /** @type {import("./types.js").Judges | undefined} */
  #judges;
  /** @type {string | undefined} chosen on this page */
  #chosen;

  /**
   * @param {string} path of the judges on offer
   * @param {() => void} change
   */
  constructor(path, change) {
    this.#path = path;
    this.#change = change;
  }

  /** A file's own verdicts come before the remembered judge. */
  get #offer() {
    const offers = this.#judges?.offers ?? [];
    const wanted = this.#chosen ?? offers.find(({ label }) => label)?.name ?? setting("judge", "");
    return offers.find(({ name }) => name === wanted) ?? offers.at(0);
  }

  get #objective() {
    return setting(`objective-${this.#judges?.players}`, "");
  }

  /** What to ask the judging routes with. */
  async query() {
    this.#judges ??= await api(this.#path);
    const offer = this.#offer;
    return { judge: offer?.name ?? "", objective: offer?.takes_objective ? this.#objective : "", language: language() };
  }

  /** An outside engine may take long to start. */
  get waiting() {
    const offer = this.#offer;
    return !offer || offer.takes_objective || offer.label
      ? t("coach.thinking")
      : t("coach.loading", { judge: offer.name });
  }

  button() {
    const offer = this.#offer;
    const objective = offer?.takes_objective && this.#objective;
    const label = [offer && t("judge.button", { judge: offer.label ?? botName(offer.name) }), objective];
    return (
      offer &&
      button(label.filter(Boolean).join(" · "), () => this.#open(), { class: "pick-judge", "data-key": "judge" })
    );
  }

  #open() {
    const { offers = [], players = 4 } = this.#judges ?? {};
    const current = this.#offer;
    const judge = h(
      "select",
      { name: "judge" },
      offers.map(({ name, label }) =>
        h(
          "option",
          { value: name, selected: name === current?.name },
          label ? t("judge.report", { judge: label }) : botName(name),
        ),
      ),
    );
    const aim = h(
      "select",
      { name: "aim" },
      h("option", { value: "result" }, t("judge.result")),
      h("option", { value: "places", selected: this.#objective !== "" }, t("judge.places")),
    );
    const places = h("input", { name: "places", value: this.#objective || LADDERS[players], maxlength: 60 });
    const aimField = h("label", null, t("judge.objective"), aim);
    const placesField = h("label", null, t("judge.places.about", { example: LADDERS[players] }), places);
    const problem = h("p", { class: "failure", role: "alert" });
    const showFields = () => {
      aimField.hidden = !offers.find(({ name }) => name === judge.value)?.takes_objective;
      placesField.hidden = aimField.hidden || aim.value === "result";
    };
    /** @param {Event} event */
    const apply = async (event) => {
      event.preventDefault();
      if (!aimField.hidden) {
        const typed = new URLSearchParams({
          objective: placesField.hidden ? "" : places.value,
          players: String(players),
        });
        try {
          remember(`objective-${players}`, await api(`/api/objective?${typed}`));
        } catch (error) {
          problem.textContent = /** @type {Error} */ (error).message;
          return;
        }
      }
      this.#chosen = judge.value;
      if (!offers.find(({ name }) => name === judge.value)?.label) remember("judge", judge.value);
      dialog.close();
      this.#change();
    };
    const fields = [h("label", null, t("judge.title"), judge), aimField, placesField, problem];
    const submit = h("button", { class: "primary" }, t("judge.apply"));
    const form = h("form", { class: "stack judge-form", onchange: showFields, onsubmit: apply }, fields, submit);
    const dialog = openDialog(t("judge.title"), form);
    showFields();
  }
}

/**
 * A request that failed, and a way to ask again.
 * @param {string} message
 * @param {() => void} retry
 */
export function failureEl(message, retry) {
  return [
    h("p", { class: "failure", role: "alert" }, message),
    button(t("coach.retry"), retry, { "data-key": "retry" }),
  ];
}
