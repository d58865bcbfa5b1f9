/** The form that begins a scoresheet. The address may give `club`, `rules`, a `name` for each seat, and the sheet that it comes `after`. */

import { api } from "../lib/api.js";
import { button, form, selectField } from "../lib/controls.js";
import { complain } from "../lib/dialogs.js";
import { h, refill } from "../lib/dom.js";
import { optionsOf } from "../lib/house-rules.js";
import { t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";
import { windEl } from "../table/pieces.js";
import { rulesFields, rulesIn } from "./rules-field.js";
import { withNewMembers } from "./strangers.js";

const REMEMBERED_NAMES = 40;

export class NewGame {
  #element = h("div");
  #config;
  #clubs;
  #rules;
  #names;
  #club = "";
  #after;
  /** Whether the club that was asked for is closed to this browser. */
  #hasLostClub = false;
  /** @type {string[]} */
  #members = [];

  /**
   * @param {import("../lib/messages.js").Config} config
   * @param {import("./types.js").Named[]} clubs
   * @param {URLSearchParams} asked
   */
  constructor(config, clubs, asked) {
    this.#config = config;
    this.#clubs = [...clubs];
    this.#after = asked.get("after");
    this.#rules = config.rules;
    this.#names = asked.getAll("name");
  }

  /** @param {ConstructorParameters<typeof NewGame>} given */
  static async open(...given) {
    const [config, clubs, asked] = given;
    const game = new NewGame(...given);
    // A game that counted for no club by oversight would be missing from the standings.
    const wanted = asked.get("club") ?? setting("club", clubs[0]?.id);
    const isKnown = () => game.#clubs.some(({ id }) => id === wanted);
    if (wanted && game.#after && !isKnown()) {
      // A phone that was given only the last sheet may still go on playing for its club.
      const last = await api(`/api/sheets/${encodeURIComponent(game.#after)}`).catch(() => null);
      if (last?.can_play_again && last.club) game.#clubs.push(last.club);
    }
    game.#hasLostClub = Boolean(asked.get("club")) && !isKnown();
    await game.#chooseClub(isKnown() ? wanted : "");
    game.#rules = rulesIn(asked, config) ?? game.#rules;
    return game;
  }

  draw() {
    const seats = Array.from({ length: optionsOf(this.#config, this.#rules).players }, (_, seat) => seat);
    this.#names = seats.map((seat) => this.#names[seat] ?? "");
    /** @type {[string, string][]} */
    const clubs = this.#clubs.map(({ id, name }) => [id, name]);
    const known = this.#club ? this.#members : setting("club-names", /** @type {string[]} */ ([]));
    const choice = rulesFields(this.#config, this.#rules, (rules) => {
      this.#rules = rules;
      this.draw();
    });
    const fields = form(
      { action: t("club.start"), submit: () => this.#start() },
      this.#hasLostClub && h("p", { class: "doubt" }, t("sheet.lost-club")),
      clubs.length > 0 &&
        selectField(t("club.counts-for"), [["", t("club.no-club")], ...clubs], this.#club, (id) =>
          this.#chooseClub(id).then(() => this.draw(), complain),
        ),
      h(
        "div",
        { class: "seat-names" },
        seats.map((seat) => this.#nameField(seat)),
      ),
      h(
        "datalist",
        { id: "known-names" },
        known.map((value) => h("option", { value })),
      ),
      button(t("club.draw-seats"), () => this.#drawSeats(), { "data-key": "draw-seats" }),
      h("div", { class: "rules-choice" }, Object.values(choice)),
    );
    refill(this.#element, fields);
    return this.#element;
  }

  /** @param {number} seat */
  #nameField(seat) {
    const wind = `${seat + 1}z`;
    const box = h("input", {
      required: true,
      list: "known-names",
      autocomplete: "off",
      "aria-label": t(`wind.${wind}`),
      placeholder: t("club.seat-name", { wind: t(`wind.${wind}`) }),
      value: this.#names[seat],
      oninput: () => {
        this.#names[seat] = box.value;
      },
    });
    return h("div", null, windEl(wind), box);
  }

  /** @param {string} id */
  async #chooseClub(id) {
    const club = id ? await api(`/api/clubs/${id}`) : { rules: this.#rules };
    /** @type {import("./standings/types.js").Member[]} */
    const members = id ? await api(`/api/clubs/${id}/members`) : [];
    this.#club = id;
    this.#rules = club.rules;
    this.#members = members.filter((member) => member.is_active).map((member) => member.name);
  }

  #drawSeats() {
    const lots = this.#names.map((name) => ({ name, lot: Math.random() }));
    this.#names = lots.sort((a, b) => a.lot - b.lot).map(({ name }) => name);
    this.draw().querySelector(".seat-names")?.classList.add("drawn");
  }

  async #start() {
    const names = this.#names;
    const body = { names, rules: this.#rules, club: this.#club || null, after: this.#after };
    const { id } = await withNewMembers((add_members) => api("/api/sheets", { body: { ...body, add_members } }));
    if (this.#clubs.length) remember("club", this.#club);
    remember("club-names", [...new Set([...names, ...setting("club-names", [])])].slice(0, REMEMBERED_NAMES));
    location.assign(`/club/sheet/${id}`);
  }
}
