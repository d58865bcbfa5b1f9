"""A review as one HTML file. It has no script and fetches nothing: its styles and tiles are written into it."""

import re
from base64 import b64encode
from collections.abc import Iterable
from itertools import pairwise
from xml.etree.ElementTree import Element

from jantaku.review.elements import Child, el, to_html
from jantaku.review.game import Decision, Review
from jantaku.review.markup import Markup
from jantaku.review.overview import Overview, anchor
from jantaku.review.scale import is_flagged
from jantaku.review.words import WEB, Words
from jantaku.rules import Rules

_STYLES = ("css/tiles", "css/base", "css/graph", "coach/advice", "coach/report")
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def report(review: Review, name: str, rules: Rules, words: Words) -> str:
    return standalone(words("review.of", name=name), _Report(review, words).sections(rules), words)


def standalone(title: str, content: Child, words: Words, styles: Iterable[str] = ()) -> str:
    """`styles` are further sheets under ``web``, such as ``learn/leaks``."""
    head = el(
        "head",
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content="width=device-width, initial-scale=1"),
        el("meta", http_equiv="content-security-policy", content=_POLICY),
        el("title", title),
        el("style", _styles([*_STYLES, *styles])),
    )
    body = el("body", el("main.page.stack.report", el("h1", title), content))
    page = el("html.corners" if words.language == "en" else "html", head, body, lang=words.language)
    return f"<!doctype html>\n{to_html(page)}\n"


def _styles(names: list[str]) -> str:
    sheets = [(WEB / f"{name}.css").read_text(encoding="utf-8") for name in names]
    faces = [
        f'[data-tile="{face.stem}"]{{--face:url("data:image/svg+xml;base64,{b64encode(face.read_bytes()).decode()}")}}'
        for face in sorted((WEB / "tiles").glob("*.svg"))
    ]
    return re.sub(r"@import .*;", "", "\n".join(sheets + faces))


class _Report:
    def __init__(self, review: Review, words: Words) -> None:
        self._review, self._words, self._markup = review, words, Markup(words)
        self._jumps: dict[str, dict[str, str]] = {anchor(one): {} for one in review.decisions}
        for earlier, later in pairwise(map(anchor, review.flagged)):
            self._jumps[earlier]["review.mistake-on"], self._jumps[later]["review.mistake-back"] = later, earlier

    def sections(self, rules: Rules) -> list[Element]:
        review, words, overview = self._review, self._words, Overview(self._review, self._words)
        deals = [
            el("section.card", el("h2", words.deal_name(deal.position)), map(self._decision, deal.decisions))
            for deal in review.deals
            if deal.decisions
        ]
        return [
            el("p.muted", words(f"preset.{rules.name}")),
            el("label.quiz", el("input", type="checkbox"), words("review.hide")),
            el("section.card.overview", overview.summary(), self._markup.legend(review.judge, review.scale)),
            el("section.card.overview", overview.biggest()),
            *deals,
            el("p.muted", el("small", words("review.credit"))),
        ]

    def _decision(self, decision: Decision) -> Element:
        words, markup, name = self._words, self._markup, anchor(decision)
        played, is_slip = decision.choice(decision.played), is_flagged(decision.grade)
        summary = [
            el("span.where", words("review.turn", turn=decision.turn)),
            el("span.answer", markup.move(played)),
            el("span.category.answer", words(f"category.{decision.category}")) if is_slip else None,
            el("span.answer.verdict", markup.grade(played, decision.scale, decision.is_repeat)),
        ]
        jumps = [el("a", words(key), href=f"#{target}") for key, target in self._jumps[name].items()]
        return el(
            "details.decision",
            el("summary", summary),
            self._table(decision) if is_slip else None,
            self._hand(decision),
            el("label.reveal", el("input", type="checkbox"), words("review.answer")),
            el("div.answer", markup.advice(decision, decision.played)),
            el("p.row", jumps) if jumps else None,
            **{"id": name} | ({"open": ""} if is_slip else {}),
        )

    def _table(self, decision: Decision) -> Element:
        words, markup, dora = self._words, self._markup, decision.dora
        rows = []
        for seat, seen in sorted(enumerate(decision.seats), key=lambda each: each[1].wind):
            is_own = seat == self._review.seat
            river = [markup.tile(tile, dora, place == seen.riichi) for place, tile in enumerate(seen.discards)]
            melds = [markup.tiles(meld, dora) for meld in seen.melds if not is_own]
            name = el("p", el("b", words(f"seat.{seen.wind}")), f" {seen.score:,}")
            rows.append(el("li.own" if is_own else "li", name, el("div.laid", el("span.tiles", river), melds)))
        return el("ul.rivers", rows)

    def _hand(self, decision: Decision) -> Element:
        words, markup, dora = self._words, self._markup, decision.dora
        notes = [("term.dora", dora), ("review.offered", [decision.offered] if decision.offered else [])]
        return el(
            "div.held",
            markup.tiles(decision.hand, dora),
            markup.tile(decision.drawn, dora) if decision.drawn else None,
            [el("span.aside", markup.tiles(meld, dora)) for meld in decision.seats[self._review.seat].melds],
            [el("span.aside", words(key), markup.tiles(tiles, dora)) for key, tiles in notes if tiles],
        )
