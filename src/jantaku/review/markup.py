"""Advice as HTML. This is its only rendering: hints, the replay viewer and the report all show these elements."""

from collections.abc import Collection, Iterable
from xml.etree.ElementTree import Element

from jantaku.analysis.places import PlaceChange, PlaceStakes
from jantaku.review.advice import Advice
from jantaku.review.choices import CALLS, Choice, Threat
from jantaku.review.elements import Child, el
from jantaku.review.playout import Tally
from jantaku.review.scale import Scale
from jantaku.review.text import about_losses
from jantaku.review.words import MARKED_TILES, Phrase, Words, percent, phrase
from jantaku.tiles import parse_tiles, tile_name

_HONOUR_LETTERS = ("E", "S", "W", "N", "Wh", "G", "R")
_SHOWN = 3  # choices
_MAY_BE_READY = 0.1  # an opponent who is less likely to be is not listed
_FEWEST_PAIRS = 100  # with fewer playouts, a rare big hand makes the interval unreliable
_LEGEND = ("close", "win", "points", "risk", "useful", "ready", "bars")


class Markup:
    def __init__(self, words: Words) -> None:
        self.words = words

    def advice(self, advice: Advice, played: str | None = None, answer: str | None = None) -> list[Child]:
        """The reason and the best few choices, then the places and opponents. The rest is folded away."""
        words = self.words
        badges = {name: action for name, action in (("played", played), ("guess", answer)) if action}
        spoken_of = {*badges.values(), advice.rival, advice.second and advice.second.best}
        room = _SHOWN - any(one.action in spoken_of for one in advice.choices[_SHOWN:])
        first = [one for nth, one in enumerate(advice.choices) if nth < room or one.action in spoken_of]
        threats = [self._threat(one) for one in advice.threats if one.ready >= _MAY_BE_READY]
        rest = [self._option(advice, one, {}, False) for one in advice.choices if one not in first]
        return [
            self.sentence(advice.reason),
            self._second(advice),
            el("ol.ranked", [self._option(advice, one, badges, True) for one in first]),
            self._stakes(advice.stakes, advice.threats) if advice.stakes else None,
            el("ul.threats", threats, aria_label=words("coach.threats")) if threats else None,
            el("details", el("summary", words("coach.all", count=len(advice.choices))), el("ol.ranked", rest))
            if rest
            else None,
        ]

    def legend(self, judge: str, scale: Scale) -> Element:
        words = self.words
        rows = [el("div", el("dt", words("coach.loss")), el("dd", about_losses(judge, scale, words)))]
        rows += [el("div", el("dt", words(f"coach.{name}")), el("dd", words(f"legend.{name}"))) for name in _LEGEND]
        return el("details.legend", el("summary", words("coach.legend")), el("dl", rows))

    def grade(self, choice: Choice, scale: Scale, is_repeat: bool = False) -> Element:
        """A close call claims no loss."""
        if is_repeat or choice.is_close:
            return el("span.grade.fine", self.words("grade.repeat" if is_repeat else "coach.close"))
        cost = "" if choice.grade == "best" else f" {self._cost(choice, scale)}"
        return el(f"span.grade.{choice.grade}", self.words(f"grade.{choice.grade}"), cost)

    def playouts(self, tally: Tally, moves: tuple[Phrase, Phrase], scale: Scale) -> list[Child]:
        """The gap with its interval, and how often each move won and dealt in."""
        is_clear = abs(tally.gap) > tally.margin and tally.pairs >= _FEWEST_PAIRS
        first, second = moves[::-1] if is_clear and tally.gap < 0 else moves
        gap = scale.format(abs(tally.gap)) if is_clear else scale.signed(tally.gap)
        key = "playout.ahead" if is_clear else "playout.level"
        head = el("tr", el("td"), [el("th", self.words(f"playout.{one}"), scope="col") for one in ("wins", "deal-ins")])
        rows = [
            el("tr", el("th", self._drawn(move), scope="row"), [el("td", percent(n / tally.pairs)) for n in counts])
            for move, *counts in zip(moves, tally.wins, tally.deal_ins, strict=True)
        ]
        said = phrase(key, move=first, move2=second, gap=gap, margin=scale.format(tally.margin))
        return [self.sentence(said), el("table.stakes", el("thead", head), el("tbody", rows))]

    def tile(self, name: str, dora: Collection[str] = (), is_sideways: bool = False) -> Element:
        kind = name.replace("0", "5")
        return el(
            "span.tile" + ".sideways" * is_sideways,
            el("span.dora-mark") if kind in dora else None,
            role="img",
            aria_label=self.words(f"tile.{name}"),
            data_tile=name,
            data_corner=_HONOUR_LETTERS[int(kind[0]) - 1] if kind[1] == "z" else kind[0],
        )

    def tiles(self, tiles: str | Iterable[str], dora: Collection[str] = ()) -> Element:
        """From notation, or from names."""
        names = map(tile_name, parse_tiles(tiles)) if isinstance(tiles, str) else tiles
        return el("span.tiles", [self.tile(name, dora) for name in names])

    def sentence(self, said: Phrase) -> Element:
        return el("p.why", self._drawn(said))

    def move(self, choice: Choice, shows_discard: bool = True) -> Element:
        thrown = choice.discard if shows_discard and choice.type in CALLS else None
        after: Child = [self.words("coach.then"), self.tile(thrown)] if thrown else None
        return el("span.move", el("b", self.words(f"action.{choice.type}")), self.tiles(choice.tiles), after)

    def _drawn(self, said: Phrase) -> list[Child]:
        parts = MARKED_TILES.split(self.words.sentence(said))
        return [self.tiles(part) if nth % 2 else part for nth, part in enumerate(parts)]

    def _cost(self, choice: Choice, scale: Scale) -> str:
        return percent(choice.share) if scale.unit == "percent" else scale.signed(-choice.loss)

    def _option(self, advice: Advice, choice: Choice, badges: dict[str, str], is_whole: bool) -> Element:
        words, is_best = self.words, choice.grade == "best"
        cost = words("coach.best") if is_best and advice.scale.unit == "points" else self._cost(choice, advice.scale)
        head = el(
            "div.option-head",
            self.move(choice),
            [el("span.badge", words(f"coach.{name}")) for name, action in badges.items() if action == choice.action],
            el("b.cost" + ".close" * (choice.grade == "fine"), cost),
        )
        figures = {
            "win": None if choice.win is None else percent(choice.win),
            "points": f"{choice.points:,}" if choice.points else None,
            "risk": percent(choice.risk) if choice.discard and choice.risk is not None else None,
        }
        known = [el("div", el("dt", words(f"coach.{name}")), el("dd", one)) for name, one in figures.items() if one]
        dangers = [
            el("li", self._seat(threat), f" {percent(one.chance)} ", self.words(f"danger.{one.why}"))
            for threat, one in zip(advice.threats, choice.dangers, strict=False)
            if is_whole and threat.ready >= _MAY_BE_READY
        ]
        return el(
            "li.option" + ".best" * is_best,
            head,
            el("dl", known),
            self._progress(choice, is_whole) if choice.useful else None,
            el("ul.dangers", dangers) if dangers else None,
            data_move=choice.action,
        )

    def _progress(self, choice: Choice, shows_tiles: bool) -> Element:
        outs = phrase("coach.outs" if choice.shanten else "coach.waits", count=choice.outs)
        flaw: Child = [" · ", el("b.flaw", self.words(f"flaw.{choice.flaw}"))] if choice.flaw else None
        tiles = self.tiles(kind for kind, left in choice.useful.items() if left or not choice.shanten)
        stage = self.words("stage.shanten", count=choice.shanten) if choice.shanten else self.words("term.tenpai")
        return el("div.useful", stage, " · ", self.words.of(outs), flaw, tiles if shows_tiles else None)

    def _second(self, advice: Advice) -> Element | None:
        if not (second := advice.second):
            return None
        said = self.words("coach.second", judge=self.words.judge_name(second.judge), gap=second.gap)
        return el("p.second", said, " ", self.move(advice.choice(second.best)))

    def _seat(self, threat: Threat) -> Element:
        return el("b", self.words(f"seat.{threat.wind}"))

    def _threat(self, threat: Threat) -> Element:
        key = "coach.threat-riichi" if threat.stance == "riichi" else "coach.threat"
        guess = phrase(key, ready=percent(threat.ready), points=f"{threat.points:,}")
        return el("li", self._seat(threat), " ", self.words(f"stance.{threat.stance}"), " · ", self.words.of(guess))

    def _stakes(self, stakes: PlaceStakes, threats: list[Threat]) -> Element | None:
        """A row for each way that the deal can end, and a column for each other place."""
        words = self.words
        places = sorted({change.place for change in (*stakes.rises, *stakes.falls)} - {stakes.place})
        ways: list[tuple[Phrase, tuple[PlaceChange, ...], int | None]] = [(phrase("stakes.tsumo"), stakes.rises, None)]
        for key, changes in (("stakes.ron", stakes.rises), ("stakes.deal-in", stakes.falls)):
            ways += [(phrase(key, seat=phrase(f"seat.{one.wind}")), changes, one.seat) for one in threats]
        rows = []
        for name, changes, opponent in ways:
            if least := {change.place: f"{change.points:,}" for change in changes if change.opponent == opponent}:
                cells = [el("td", least.get(place, "")) for place in places]
                rows.append(el("tr", el("th", self.words.of(name), scope="row"), cells))
        head = el("tr", el("td"), [el("th", words(f"place.{place}"), scope="col") for place in places])
        caption = el("caption", words("stakes.title", place=words(f"place.{stakes.place}")))
        return el("table.stakes", caption, el("thead", head), el("tbody", rows)) if rows else None
