/** The log of penalties and corrections, on a sheet and at an event's desk. */

import { h } from "../../lib/dom.js";
import { signed, t, timeText } from "../../lib/i18n.js";
import { positionName, summary } from "./words.js";

/** @param {import("./types.js").Note[]} notes */
export function logEl(notes) {
  const items = notes.map((note) => h("li", null, note.kind === "damaged" ? t("log.damaged") : noteParts(note)));
  return h("ul", { class: "log" }, items);
}

/** @param {import("./types.js").Note} note */
function noteParts({ kind, names, round, tables, points, removed, added, before, after, ...made }) {
  const [absent, bye] = after.map(signed);
  const title = t(`log.${kind}`, { name: names[0], other: names[1], points: signed(-points), absent, bye });
  const where = tables.length ? t("log.tables", { round, tables: tables.join(", ") }) : t("log.round", { round });
  /** @type {(lines: import("./types.js").Line[], results: number[]) => string[]} */
  const side = (lines, results) => [
    ...lines.map((line) => `${positionName(line.position)} ${summary(line, names)}`),
    ...(results.length && names.length
      ? [results.map((sum, seat) => `${names[seat]} ${signed(sum)}`).join(t("club.comma"))]
      : []),
  ];
  const [was, now] = [side(removed, before), side(added, after)];
  const role = made.by_referee ? t("log.by-referee") : t("log.by-table");
  return [
    h("b", null, title),
    was.map((what) => h("span", { class: "muted" }, t("log.was", { what }))),
    now.map((what) => h("span", null, was.length ? t("log.now", { what }) : what)),
    made.reason && h("q", null, made.reason),
    h(
      "small",
      { class: "muted" },
      [round && where, made.author, role, timeText(made.created)].filter(Boolean).join(" · "),
    ),
  ];
}
