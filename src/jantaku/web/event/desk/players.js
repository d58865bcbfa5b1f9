/** The roster: adding players, checking them in, and withdrawing them. */

import { api } from "../../lib/api.js";
import { button, field } from "../../lib/controls.js";
import { ask, complain } from "../../lib/dialogs.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { redraw, redrawEach } from "../../lib/part.js";
import { byName } from "../live.js";
import { checkField, choiceField, openActions, openLink, orderButton } from "./fields.js";
import { openPenalty } from "./table.js";

/** @typedef {import("../live.js").LiveEvent} LiveEvent */
/** @typedef {import("../types.js").Player} Player */

const DETAILS = /** @type {const} */ (["country", "federation_number", "team"]);
const TYPING = 300; // milliseconds without a key, after which the list is read

/** @param {LiveEvent} live */
export function playersTab(live) {
  const [tools, list] = [h("div", { class: "row" }), h("ul", { class: "roster" })];
  const search = h("input", { type: "search", oninput: () => draw() });
  const draw = () => {
    const { players } = live.scene;
    const numbers = byName(live.scene);
    const having = (/** @type {string} */ status) => numbers.filter((number) => players[number].status === status);
    const [expected, present] = [having("expected"), having("present").length];
    search.placeholder = search.ariaLabel = t("desk.find");
    search.hidden = !numbers.length;
    redraw(tools, [expected, present, numbers.length], () => [
      button(t("desk.add-players"), () => openRoster(live), { class: !numbers.length && "primary", "data-key": "add" }),
      button(t("desk.add-one"), () => openPlayer(live, null), { "data-key": "add-one" }),
      expected.length > 0 &&
        orderButton(live, t("desk.check-in-all"), "status", { players: expected, status: "present" }),
      h(
        "span",
        { class: "muted" },
        numbers.length ? t("desk.checked-in", { present, all: present + expected.length }) : t("desk.no-players"),
      ),
    ]);
    const wanted = plain(search.value);
    const found = numbers.filter((number) =>
      plain(`${number} ${players[number].name} ${detailsText(players[number])}`).includes(wanted),
    );
    redrawEach(
      list,
      found.map((number) => ({ number, player: players[number] })),
      ({ number, player }) => rowEl(live, number, player),
    );
  };
  return { element: h("div", { class: "stack" }, tools, search, list), draw };
}

/** @param {string} text */
function plain(text) {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}\s]/gu, "")
    .toLowerCase();
}

/** @param {Player} player */
function detailsText(player) {
  return [...DETAILS.map((detail) => player[detail]), player.is_substitute && t("desk.substitute")]
    .filter(Boolean)
    .join(" · ");
}

/** @type {(live: LiveEvent, number: number, player: Player) => HTMLElement} */
function rowEl(live, number, player) {
  const { name, status } = player;
  /** @param {string} status */
  const set = (status) => live.order("status", { players: [number], status }).catch(complain);
  const withdraw = () => {
    const submit = () => live.order("status", { players: [number], status: "withdrawn" });
    ask({ title: t("desk.withdraw"), submit }, h("p", { class: "typed" }, t("desk.withdraw-effect", { name })));
  };
  const remove = () => {
    const submit = () => live.order(`players/${number}`, undefined, "DELETE");
    ask({ title: t("desk.remove"), look: "danger", submit }, h("p", { class: "typed" }, name));
  };
  const more = () =>
    openActions(name, [
      [t("desk.edit"), () => openPlayer(live, number)],
      [t("desk.player-link"), () => openLink(live, name, 0, number)],
      live.scene.begun > 0 &&
        !player.is_substitute && [t("kind.penalty"), () => openPenalty(live, [number], live.scene.begun)],
      status === "withdrawn" ? [t("desk.come-back"), () => set("present")] : [t("desk.withdraw"), withdraw],
      [t("desk.remove"), remove],
    ]);
  const checking = { players: [number], status: status === "present" ? "expected" : "present" };
  return h(
    "li",
    { class: status },
    h("span", { class: "muted number" }, number),
    button([h("span", { class: "typed" }, name), h("small", { class: "muted typed" }, detailsText(player))], more, {
      class: "who",
    }),
    status === "withdrawn"
      ? h("span", { class: "badge" }, t("desk.withdrawn"))
      : orderButton(live, status === "present" ? t("desk.here") : t("desk.check-in"), "status", checking, {
          "aria-pressed": status === "present",
        }),
  );
}

/** @type {(live: LiveEvent, number: number | null) => void} */
function openPlayer(live, number) {
  const old = number === null ? null : live.scene.players[number];
  const boxes = ["name", ...DETAILS].map((name) =>
    h("input", {
      name,
      required: name === "name",
      autofocus: name === "name",
      autocomplete: "off",
      maxlength: 40,
      value: old?.[/** @type {keyof Player} */ (name)],
    }),
  );
  const substitute = checkField(t("desk.is-substitute"), old?.is_substitute);
  const submit = () => {
    const typed = Object.fromEntries(boxes.map((box) => [box.name, box.value]));
    const status = number === null ? "present" : live.scene.players[number]?.status;
    return live.order("players", { number, player: { ...typed, status, is_substitute: substitute.read() } });
  };
  ask(
    { title: old ? t("desk.edit") : t("desk.add-one"), action: t("club.save"), submit },
    boxes.map((box) => field(box.name === "name" ? t("club.name") : t(`event.${box.name}`), box)),
    substitute.element,
  );
}

/** @param {LiveEvent} live */
async function openRoster(live) {
  const text = h("textarea", { rows: 8, required: true, autofocus: true, wrap: "off", oninput: () => later() });
  const preview = h("div", { class: "stack listed", role: "status" });
  let waiting = 0;
  const later = () => {
    clearTimeout(waiting);
    waiting = setTimeout(async () => {
      const typed = text.value;
      const parts = await api(`${live.path}/roster`, { body: { text: typed, is_preview: true } }).then(
        previewParts,
        (error) => h("p", { class: "doubt" }, error.message),
      );
      if (typed === text.value) fill(preview, typed.trim() && parts);
    }, TYPING);
  };
  const clubs = h("div");
  ask(
    { title: t("desk.add-players"), action: t("desk.add"), submit: () => live.order("roster", { text: text.value }) },
    h("p", { class: "muted" }, t("desk.roster-how")),
    field(t("desk.players"), text),
    clubs,
    preview,
  ).setAttribute("closedby", "closerequest");
  /** @type {Pick<import("../../club/types.js").Mine, "clubs">} */
  const mine = await api("/api/club").catch(() => ({ clubs: [] }));
  if (!mine.clubs.length) return;
  const from = choiceField(t("desk.from-club"), [
    ["", t("event.choose")],
    ...mine.clubs.map(({ id, name }) => /** @type {[string, string]} */ ([id, name])),
  ]);
  from.select.addEventListener("change", async () => {
    /** @type {import("../../club/standings/types.js").Member[]} */
    const members = (from.read() && (await api(`/api/clubs/${from.read()}/members`).catch(complain))) || [];
    const columns = /** @type {const} */ (["name", "country", "number", "team"]);
    const quoted = (/** @type {string} */ cell) => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell);
    const rows = members
      .filter((member) => member.is_active)
      .map((member) => columns.map((column) => quoted(member[column])));
    text.value = [columns, ...rows].map((row) => row.join("\t")).join("\n");
    later();
  });
  fill(clubs, from.element);
}

/** @param {import("../types.js").Enrolment} preview */
function previewParts({ new: added, changed, known, ignored }) {
  const rows = [...added, ...changed].map((player) =>
    h(
      "tr",
      null,
      [player.name, ...DETAILS.map((detail) => player[detail])].map((cell) => h("td", { class: "typed" }, cell)),
    ),
  );
  const heads = [t("club.name"), ...DETAILS.map((detail) => t(`event.${detail}`))].map((title) => h("th", null, title));
  return [
    h("b", null, t("desk.roster-counts", { added: added.length, changed: changed.length, known })),
    ignored.length > 0 &&
      h("p", { class: "doubt typed" }, t("desk.roster-ignored", { columns: ignored.join(t("club.comma")) })),
    rows.length > 0 &&
      h("div", { tabindex: 0 }, h("table", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows))),
  ];
}
