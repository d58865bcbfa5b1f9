"""A review at a glance, as HTML: its totals, the expected result through the game, and the biggest mistakes."""

from collections import Counter
from itertools import groupby
from math import ceil, floor, log10
from xml.etree.ElementTree import Element

from jantaku.game import Position
from jantaku.review.elements import Child, el
from jantaku.review.game import Decision, Review
from jantaku.review.markup import Markup
from jantaku.review.text import about_losses
from jantaku.review.words import Words


def anchor(decision: Decision) -> str:
    return f"deal-{decision.deal}-step-{decision.step}"


def where(position: Position, decision: Decision, words: Words) -> str:
    return f"{words.deal_name(position)} · {words('review.turn', turn=decision.turn)}"


class Overview:
    """A quiz hides whatever has the class ``answer``."""

    def __init__(self, review: Review, words: Words) -> None:
        self._review, self._words, self._markup = review, words, Markup(words)
        self._graph_title = words("review.graph-places" if review.points.objective else "review.graph")

    def summary(self) -> list[Child]:
        review, words = self._review, self._words
        figures = [el("div", el("dt", words(key)), el("dd", figure)) for key, figure in review.figures.items()]
        kinds = Counter(one.category for one in review.flagged).most_common()
        graph = self._graph()
        return [
            el("dl.totals", figures),
            el("p.muted", about_losses(review.judge, review.scale, words)),
            el(
                "ul.kinds.answer",
                [el("li", words(f"category.{name}"), " ", el("b", str(count))) for name, count in kinds],
            ),
            None if graph is None else [el("h2", self._graph_title), graph],
        ]

    def biggest(self) -> list[Child]:
        words, markup = self._words, self._markup
        items = []
        for one in self._review.biggest:
            played = one.choice(one.played)
            parts = [
                el("span.where", self.where(one)),
                el("span.answer", markup.move(played)),
                el("span.category.answer", words(f"category.{one.category}")),
                el("span.answer.verdict", markup.grade(played, one.scale)),
                el("div.answer", markup.sentence(one.reason)),
            ]
            items.append(el("li", el("a", parts, href=f"#{anchor(one)}")))
        listed = el("ol.biggest", items) if items else el("p", words("review.flawless"))
        return [el("h2", words("review.biggest")), listed]

    def where(self, decision: Decision) -> str:
        return where(self._review.deals[decision.deal - 1].position, decision, self._words)

    def _graph(self) -> Element | None:
        review, words, scale = self._review, self._words, self._review.points
        course: list[tuple[float, str, Decision | None]] = []  # each value, its deal's name, and what it came before
        for deal in review.deals:
            name = words.deal_name(deal.position).split(" · ")[0]
            course += [(deal.expected, name, None)] if deal.expected is not None else []
            course += [(one.choices[0].expected, name, one) for one in deal.decisions]
        if review.result is not None and review.place is not None:
            end = scale.objective[review.place - 1] if scale.objective else review.result
            course.append((end, words("review.end"), None))
        if len(course) < 2:
            return None
        values = [value for value, _, _ in course]
        least, most = min(0, *values), max(scale.point, *values)
        power = 10 ** floor(log10((most - least) / 5))
        gap = next(power * times for times in (1, 2, 5, 10, 20) if 5 * power * times >= most - least)
        levels = [nth * gap for nth in range(floor(least / gap), ceil(most / gap) + 1)]
        low, high = levels[0], levels[-1]
        xs = [f"{100 * place / (len(values) - 1):.2f}" for place in range(len(values))]
        ys = {value: f"{100 * (high - value) / (high - low):.2f}" for value in [*values, *levels]}

        parts = []
        for level in levels:
            y = f"{ys[level]}%"
            parts += [el("line.grid" if level else "line.baseline", x1="0", x2="100%", y1=y, y2=y)]
            parts += [el("text.level", f"{level:+,g}".replace("-", "−") if level else "0", x="-8", y=y)]
        marks = range(0, len(course), ceil(len(course) / 5))
        for name, (place, *_) in groupby(marks, lambda place: course[place][1]):
            parts.append(el("text", name, x=f"{xs[place]}%", y="100%", dy="20"))
        line = el("polyline", points=" ".join(f"{x},{ys[value]}" for x, value in zip(xs, values, strict=True)))
        parts.append(el("svg.look-0", line, viewBox="0 0 100 100", preserveAspectRatio="none"))
        for x, (value, _, one) in zip(xs, course, strict=True):
            if one and one.grade == "mistake":
                about = self.where(one)
                dot = el("circle.mark", el("title", about), cx=f"{x}%", cy=f"{ys[value]}%", r="5")
                parts.append(el("a", dot, href=f"#{anchor(one)}", aria_label=about))
        return el("figure.graph", el("svg.plot", parts, role="group", aria_label=self._graph_title))
