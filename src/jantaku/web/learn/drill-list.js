/** The drills and the deck, each with the learner's record. */

import { api } from "../lib/api.js";
import { chosenSettings } from "../lib/chosen.js";
import { h } from "../lib/dom.js";
import { lineGraph } from "../lib/graph.js";
import { locale, t } from "../lib/i18n.js";

/** @typedef {import("./types.js").Progress} Progress */

export async function drillListEl() {
  /** @type {[import("../lib/messages.js").Config, import("./types.js").Drills]} */
  const [config, { deck, progress }] = await Promise.all([api("/api/config"), api("/api/drills")]);
  const hasCards = deck.due + deck.new + deck.later + deck.dropped > 0;
  /** @param {[string, Progress]} drill */
  const cardEl = ([name, record]) => {
    const isDeck = name === "deck";
    const href = isDeck ? (hasCards ? "/deck" : "/leaks") : `/drill#${name}`;
    const look = ["button", isDeck && deck.due + deck.new > 0 && "primary"];
    return h(
      "li",
      { class: "card stack", "data-drill": name },
      h(
        "div",
        { class: "row" },
        h("h2", null, t(`drill.${name}`)),
        h("a", { class: look, href }, t(isDeck && !hasCards ? "learn.leaks" : "drills.start")),
      ),
      h("p", { class: "muted" }, t(isDeck && !hasCards ? "deck.empty" : `drill.${name}.about`)),
      isDeck && hasCards && h("p", null, deckCounts(deck)),
      record.answered > 0 && recordParts(record),
    );
  };
  return [
    h("p", null, t("drills.about", { rules: t(`preset.${chosenSettings(config).rules.preset}`) })),
    h("ul", { class: "drill-list" }, Object.entries(progress).map(cardEl)),
  ];
}

/** @param {import("./types.js").Deck} deck */
export function deckCounts({ due, new: fresh, later }) {
  return t("deck.counts", { due, new: fresh, later });
}

/** @param {Progress} progress */
function recordParts({ answered, right, streak, best_streak, periods }) {
  const day = new Intl.DateTimeFormat(locale(), { month: "short", day: "numeric" });
  return [
    h("p", { class: "record" }, t("drills.record", { count: answered, right, streak, best: best_streak })),
    periods.length > 1 &&
      lineGraph({
        title: t("drills.accuracy"),
        series: [{ name: t("drills.accuracy"), values: periods.map(({ accuracy }) => 100 * accuracy) }],
        labels: periods.map(({ ended }) => day.format(ended * 1000)),
        baseline: 100,
        format: (value) => `${Math.round(value)}%`,
      }),
  ];
}
