"""The routes of positions. The string holds everything, so nothing is stored.

POST /api/positions?language=L                           Typed -> PositionLink
GET  /api/history/ID/position?deal=N&step=K&seat=S       PositionLink; N and K count from 0
GET  /api/positions?p=STRING&language=L                  ShownPosition
GET  /api/positions/advice?p=STRING&language=L           Verdict; it also takes guess=, played= and judge=
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Depends, Request

from jantaku.game import Action, View
from jantaku.learning.positions import PositionError, Setup, filled, read_position, setup_of, write_position
from jantaku.review import Advice, Words, advise
from jantaku.review.elements import to_html
from jantaku.review.markup import Markup
from jantaku.review.scale import Grade
from jantaku.review.words import Language
from jantaku.server.coach.answers import Preference, TheWords, preferences
from jantaku.server.coach.judges import TheChoice
from jantaku.server.coach.take_over import game_at
from jantaku.server.history.source import TheSource
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.scene import Choice, Model, Snapshot
from jantaku.server.site import TheSite
from jantaku.server.snapshot import choices, snapshot

router = APIRouter()
_ADVICE = ThreadPoolExecutor(1, "positions")


class Typed(Model):
    rules: RulesChoice | None = None
    setup: Setup


class PositionLink(Model):
    position: str


class Asked(Model):
    position: str
    snapshot: Snapshot
    choices: list[Choice]

    @classmethod
    def of(cls, view: View) -> "Asked":
        return cls(position=write_position(view), snapshot=snapshot(view), choices=choices(view, view.legal_actions()))


class ShownPosition(Model):
    asked: Asked
    typed: Typed  # for the editor


class Verdict(Model):
    html: str
    preferences: list[Preference]  # the best first
    grade: Grade | None  # of the guess

    @classmethod
    def of(cls, advice: Advice, words: Words, played: str | None, guess: str | None) -> "Verdict":
        markup, guessed = Markup(words), advice.choice(guess) if guess else None
        badge = markup.grade(guessed, advice.scale) if guessed else None
        html = to_html(badge, markup.advice(advice, played, guess), markup.legend(advice.judge, advice.scale))
        return cls(html=html, preferences=preferences(advice), grade=guessed.grade if guessed else None)


@contextmanager
def _refusing(language: str) -> Iterator[None]:
    try:
        yield
    except PositionError as error:
        raise Refused("bad-position", error.sentence(language)) from None


def _view(p: str, site: TheSite, request: Request, language: Language = "en") -> View:
    site.spend("hints", request)
    with _refusing(language):
        return read_position(p)


TheView = Annotated[View, Depends(_view)]


def legal_move(view: View, text: str) -> Action:
    """As a page sends it."""
    for action in view.legal_actions():
        if str(action) == text.removesuffix(" held"):
            return action
    raise Refused("illegal")


@router.post("/api/positions")
def typed_position(typed: Typed, site: TheSite, language: Language = "en") -> PositionLink:
    with _refusing(language):
        return PositionLink(position=write_position(filled(typed.setup, site.rules_of(typed.rules))))


@router.get("/api/history/{id}/position")
def recorded_position(source: TheSource, deal: int, step: int, seat: int) -> PositionLink:
    return PositionLink(position=write_position(game_at(source.having(deal, seat), deal, step, seat).view(seat)))


@router.get("/api/positions")
def shown_position(view: TheView) -> ShownPosition:
    return ShownPosition(asked=Asked.of(view), typed=Typed(rules=RulesChoice.of(view.rules), setup=setup_of(view)))


@router.get("/api/positions/advice")
async def verdict(view: TheView, choice: TheChoice, words: TheWords, guess: str = "", played: str = "") -> Verdict:
    choice.check(view.rules)
    guessed, made = (legal_move(view, text) if text else None for text in (guess, played))
    advice = await choice.run(_ADVICE, lambda judge: advise(view, view.legal_actions(), guessed or made, judge))
    return Verdict.of(advice, words, str(made) if made else None, str(guessed) if guessed else None)
