"""Leaks as text, and as the HTML that both the page and the saved report show."""

from collections.abc import Iterator
from urllib.parse import urlencode
from xml.etree.ElementTree import Element

from jantaku.game import Action
from jantaku.learning.leaks.totals import ENOUGH_GAMES, Category, Example, Leaks, Rate
from jantaku.learning.positions import read_position
from jantaku.review import Words
from jantaku.review.elements import Child, el
from jantaku.review.markup import Markup
from jantaku.review.text import about_losses
from jantaku.tiles import HIDDEN, format_tiles, tile_name

_OPEN = 3  # the categories whose examples are shown at once
_WIDEST_RATE = 0.6  # that the bars have room for, unless a rate is higher


class Report:
    def __init__(self, leaks: Leaks, words: Words) -> None:
        self._leaks, self._words, self._markup = leaks, words, Markup(words)
        self._costly = [one for one in leaks.categories if one.decisions]

    def lines(self) -> Iterator[str]:
        words = self._words
        yield from filter(None, [self._extent(), self._caution(), self._about_losses()])
        yield ""
        for one in self._costly:
            yield f"{words(f'category.{one.name}')}: {self._cost(one)} · {self._change(one)}"
            for example in one.examples:
                moves = f"{words('coach.played')}: {example.played} · {words('coach.best')}: {example.best}"
                yield f"  {self._leaks.scale.format(-example.loss):>7}  {example.game} #{example.deal} · {moves}"
                yield f"           {example.position}"
        yield "" if self._costly else words("leaks.none")
        for rate in self._leaks.rates:
            usual = f"{words.judge_name(self._leaks.bot)} {rate.usual:.1%}"
            yield f"{words(f'rate.{rate.name}')}: {_with_interval(rate)} · {usual} · {self._comparison(rate)}"

    def html(self, has_links: bool) -> list[Child]:
        """Without links to the server, each example gives its position string."""
        words, caution = self._words, self._caution()
        categories = [self._category(one, nth < _OPEN, has_links) for nth, one in enumerate(self._costly)]
        head = [el("th", name, scope="col") for name in (words("you"), words.judge_name(self._leaks.bot))]
        rates = el(
            "table.rates", el("thead", el("tr", el("td"), head)), el("tbody", map(self._rate, self._leaks.rates))
        )
        return [
            el("p", self._extent()),
            el("p.caution", caution) if caution else None,
            el(
                "section.stack",
                el("h2", words("leaks.costs")),
                categories or el("p", words("leaks.none")),
                el("p.muted", self._about_losses()),
            ),
            el("section.stack", el("h2", words("leaks.rates")), rates, el("p.muted", words("leaks.about-rates"))),
        ]

    def _extent(self) -> str:
        leaks = self._leaks
        return self._words(
            "leaks.extent", games=leaks.games, deals=f"{leaks.deals:,}", decisions=f"{leaks.decisions:,}"
        )

    def _caution(self) -> str:
        return self._words("leaks.too-few", count=ENOUGH_GAMES) if self._leaks.is_too_few else ""

    def _about_losses(self) -> str:
        return f"{about_losses(self._leaks.judge, self._leaks.scale, self._words)} {self._words('leaks.about-losses')}"

    def _cost(self, category: Category) -> str:
        write = self._leaks.scale.format
        interval = f" ({'–'.join(map(write, category.interval))})" if category.interval else ""
        return self._words("leaks.cost", loss=write(category.per_game) + interval, count=category.decisions)

    def _change(self, category: Category) -> str:
        return self._words(f"change.{category.change}")

    def _comparison(self, rate: Rate) -> str:
        low, high = rate.interval
        return self._words(f"compared.{'higher' if low > rate.usual else 'lower' if high < rate.usual else 'unclear'}")

    def _category(self, category: Category, is_open: bool, has_links: bool) -> Element:
        most = str(self._costly[0].loss)
        head = el(
            "summary",
            el("b", self._words(f"category.{category.name}")),
            el("span.cost", self._cost(category)),
            el("progress", value=str(category.loss), max=most, aria_hidden="true"),
            el(f"span.change.{category.change}", self._trend(category), self._change(category)),
        )
        examples = el("ul", [self._example(one, has_links) for one in category.examples])
        return el("details.card.leak", head, examples, data_category=category.name, **{"open": ""} if is_open else {})

    def _trend(self, category: Category) -> Element | None:
        values = category.trend
        if len(values) < 2:
            return None
        top, width = max(values) or 1, 120 / len(values)
        title = self._words(
            "leaks.trend", count=self._leaks.period, values=" → ".join(map(self._leaks.scale.format, values))
        )
        heights = [1 + 27 * value / top for value in values]
        bars = [
            el("rect", x=f"{nth * width:.1f}", y=f"{28 - one:.1f}", width=f"{width - 2:.1f}", height=f"{one:.1f}")
            for nth, one in enumerate(heights)
        ]
        return el("svg", el("title", title), bars, width="120", height="28", role="img")

    def _example(self, example: Example, has_links: bool) -> Element:
        view, words, markup = read_position(example.position), self._words, self._markup
        dora = list(map(tile_name, view.dora))
        tiles = [markup.tiles(format_tiles(one), dora) for one in (view.hand(), *(meld.tiles for meld in view.melds()))]
        where = [example.game, words.deal_name(view.position), words("review.turn", turn=len(view.discards()) + 1)]
        link = "/position?" + urlencode({"p": example.position, "played": example.played})
        return el(
            "li",
            el("div.held", tiles),
            el(
                "div.row",
                None
                if view.offer == HIDDEN
                else el("span.move", words("review.offered"), markup.tile(tile_name(view.offer))),
                self._move("coach.played", example.played),
                self._move("coach.best", example.best),
                el("b.loss", self._leaks.scale.format(-example.loss)),
                el("a.button", words("leaks.open"), href=link) if has_links else None,
            ),
            el("p.muted", " · ".join(where)),
            None if has_links else el("code", example.position),
        )

    def _move(self, label: str, text: str) -> Element:
        action = Action.parse(text)
        tiles = action.tiles or [action.tile] * (action.tile != HIDDEN)
        name = el("b", self._words(f"action.{action.type}"))
        return el("span.move", el("span.muted", self._words(label)), name, self._markup.tiles(format_tiles(tiles)))

    def _rate(self, rate: Rate) -> Element:
        widest = max(_WIDEST_RATE, *(one.interval[1] for one in self._leaks.rates))
        low, high, own, usual = (f"{96 * one / widest + 2:.1f}%" for one in (*rate.interval, rate.rate, rate.usual))
        bar = el(
            "svg",
            el("line.interval", x1=low, x2=high, y1="8", y2="8"),
            el("circle", cx=own, cy="8", r="4"),
            el("line.usual", x1=usual, x2=usual, y1="0", y2="16"),
            width="100%",
            height="16",
            aria_hidden="true",
        )
        return el(
            "tr",
            el("th", self._words(f"rate.{rate.name}"), scope="row"),
            el("td", _with_interval(rate), " ", el("span.muted", self._comparison(rate)), bar),
            el("td.usual", f"{rate.usual:.1%}"),
        )


def _with_interval(rate: Rate) -> str:
    return f"{rate.rate:.1%} ({100 * rate.interval[0]:.0f}–{rate.interval[1]:.0%})"
