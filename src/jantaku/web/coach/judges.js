/** The choice of a judge and an objective. The browser remembers both. */

import { api } from "../lib/api.js";
import { button, field, selectEl } from "../lib/controls.js";
import { ask } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { botName } from "../lib/names.js";
import { remember, setting } from "../lib/settings.js";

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
    const judge = selectEl(
      offers.map(({ name, label }) => [name, label ? t("judge.report", { judge: label }) : botName(name)]),
      this.#offer?.name,
      { name: "judge" },
    );
    const aim = selectEl(
      ["result", "places"].map((name) => [name, t(`judge.${name}`)]),
      this.#objective ? "places" : "result",
      { name: "aim" },
    );
    const places = h("input", { name: "places", value: this.#objective || LADDERS[players], maxlength: 60 });
    const aimField = field(t("judge.objective"), aim);
    const placesField = field(t("judge.places.about", { example: LADDERS[players] }), places);
    const showFields = () => {
      aimField.hidden = !offers[judge.selectedIndex].takes_objective;
      placesField.hidden = aimField.hidden || aim.value === "result";
    };
    const submit = async () => {
      const { name, label, takes_objective } = offers[judge.selectedIndex];
      if (takes_objective) {
        const objective = aim.value === "places" ? places.value : "";
        const typed = new URLSearchParams({ objective, players: String(players) });
        remember(`objective-${players}`, await api(`/api/objective?${typed}`));
      }
      this.#chosen = name;
      if (!label) remember("judge", name);
      this.#change();
    };
    const fields = [field(t("judge.title"), judge), aimField, placesField];
    ask({ title: t("judge.title"), action: t("judge.apply"), submit }, fields).addEventListener("change", showFields);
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
