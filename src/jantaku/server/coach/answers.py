"""What the coach's routes send. Advice goes as HTML, in the language that was asked for."""

from typing import Annotated

from fastapi import Depends
from pydantic import Field

from jantaku.game import Position
from jantaku.review import Advice, Decision, Words
from jantaku.review.elements import el, to_html
from jantaku.review.markup import Markup
from jantaku.review.overview import where
from jantaku.review.scale import Grade, is_flagged
from jantaku.review.words import Language
from jantaku.server.scene import Model
from jantaku.tiles import kind_of, parse_tile

PLAYOUT_BATCH = 64  # pairs for each request
MAX_PAIRS = 20_000


class Offer(Model):
    name: str
    label: str | None = None  # for the judge whose verdicts are in the file
    takes_objective: bool = False


class Judges(Model):
    offers: list[Offer]  # the default first
    players: int


class Preference(Model):
    action: str
    discard: str | None  # only for a move that is made by discarding it
    share: float


class ShownAdvice(Model):
    html: str
    legend: str
    preferences: list[Preference]  # the best first


class ShownDecision(ShownAdvice):
    deal: int  # from 1
    step: int  # from 1
    grade: Grade  # of the answer, where one was given
    played: str
    rival: str | None  # what the best move would be played out against
    question: str  # HTML that gives nothing away


class ShownDeal(Model):
    decisions: list[ShownDecision]
    since: int  # the step at which the seat's player took over, or 0


_Count = Annotated[int, Field(ge=0, le=MAX_PAIRS + PLAYOUT_BATCH)]


class Playouts(Model):
    """The sums of `review.playout.Tally`. The page sends them back to have more played."""

    pairs: _Count = 0
    differences: Annotated[float, Field(ge=-1e15, le=1e15)] = 0
    squares: Annotated[float, Field(ge=0, le=1e30)] = 0
    wins: tuple[_Count, _Count] = (0, 0)
    deal_ins: tuple[_Count, _Count] = (0, 0)


class ShownPlayouts(Model):
    html: str
    sums: Playouts
    may_go_on: bool


class Fragment(Model):
    html: str


async def _words(language: Language = "en") -> Words:
    return Words(language)


TheWords = Annotated[Words, Depends(_words)]


def shown_advice(advice: Advice, words: Words) -> ShownAdvice:
    markup = Markup(words)
    legend = to_html(markup.legend(advice.judge, advice.scale))
    return ShownAdvice(html=to_html(markup.advice(advice)), legend=legend, preferences=preferences(advice))


def shown_decision(decision: Decision, position: Position, words: Words, recorded: str | None = None) -> ShownDecision:
    """With `recorded`, the move of the record, the decision's own move is a quiz's answer."""
    markup, move = Markup(words), decision.choice(decision.played)
    place = el("span.where", where(position, decision, words))
    category = el("span.category", words(f"category.{decision.category}")) if is_flagged(decision.grade) else None
    head = el("h2", place, category, markup.grade(move, decision.scale, decision.is_repeat))
    advice = markup.advice(decision, recorded or decision.played, recorded and decision.played)
    in_order = sorted(
        decision.choices, key=lambda one: (one.type, [kind_of(parse_tile(t)) for t in one.tiles], one.action)
    )
    answers = [
        el(f"button.{one.type}", markup.move(one, False), type="button", data_action=one.action) for one in in_order
    ]
    return ShownDecision(
        html=to_html(head, advice),
        legend=to_html(markup.legend(decision.judge, decision.scale)),
        preferences=preferences(decision),
        deal=decision.deal,
        step=decision.step,
        grade=decision.grade,
        played=recorded or decision.played,
        rival=decision.rival,
        question=to_html(el("h2", place), el("p", words("review.question")), el("div.answers", answers)),
    )


def preferences(advice: Advice) -> list[Preference]:
    return [
        Preference(
            action=one.action, discard=one.discard if one.type in ("discard", "riichi") else None, share=one.share
        )
        for one in advice.choices
    ]
