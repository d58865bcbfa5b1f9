"""The routes of the generated drills. A question is made again from its seed when it is answered.

GET  /api/drills                 Drills
POST /api/drills/NAME            Asking -> DrillQuestion
POST /api/drills/NAME/answer     Answering -> Marking
"""

import secrets
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from jantaku.learning.drills import DRILLS, question
from jantaku.learning.drills.question import Question
from jantaku.review import LANGUAGES, Words
from jantaku.review.words import Phrase
from jantaku.server.learn.progress import Deck, Progress, deck, note_answer, progress
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.scene import Choice, Model, Snapshot
from jantaku.server.site import Caller, Site, TheSite, TheStore, spending
from jantaku.server.snapshot import choices, snapshot

router = APIRouter()
Text = dict[str, str]  # by language, with tiles marked like [45m]
DECK = "deck"
_SEEDS = 2**48
_ALWAYS_SHOWN = 4  # lines of an explanation of discards, besides that of the answer


class Drills(Model):
    deck: Deck
    progress: dict[str, Progress]  # the deck's first


class Asking(Model):
    rules: RulesChoice | None = None
    seed: int | None = Field(default=None, ge=0, lt=_SEEDS)  # None for a new question


class Answering(Asking):
    seed: int = Field(ge=0, lt=_SEEDS)
    answer: list[Annotated[str, Field(max_length=40)]] = Field(max_length=20)


class DrillOption(Model):
    id: str
    label: Text | None  # without one, the id is a tile
    group: int


class DrillQuestion(Model):
    seed: int
    snapshot: Snapshot
    ask: Text
    form: Literal["discard", "all", "each"]
    choices: list[Choice]  # for a discard
    options: list[DrillOption]  # for the other forms
    progress: Progress


class Line(Model):
    id: str
    text: Text


class Marking(Model):
    is_right: bool
    right: list[str]
    why: list[Line]
    progress: Progress


@router.get("/api/drills")
def drills(player: Caller, store: TheStore) -> Drills:
    with store.reading() as connection:
        each = {name: progress(connection, player, name) for name in (DECK, *DRILLS)}
        return Drills(deck=deck(connection, player), progress=each)


@router.post("/api/drills/{name}", dependencies=[spending("hints")])
def ask(name: str, asking: Asking, player: Caller, site: TheSite, store: TheStore) -> DrillQuestion:
    seed = secrets.randbelow(_SEEDS) if asking.seed is None else asking.seed
    asked = _question(name, asking, seed, site)
    scene, is_discard = snapshot(asked.view), asked.form == "discard"
    assert scene.hints
    hints = scene.hints.model_copy(update={"waits": [], "barred_moves": {}})  # which would give answers away
    discards = [one for one in asked.view.legal_actions() if is_discard and one.type == "discard"]
    options = [] if is_discard else asked.options
    with store.reading() as connection:
        return DrillQuestion(
            seed=seed,
            snapshot=scene.model_copy(update={"hints": hints}),
            ask=_text(asked.ask),
            form=asked.form,
            choices=choices(asked.view, discards),
            options=[
                DrillOption(id=one.id, label=_text(one.label) if one.label else None, group=one.group)
                for one in options
            ],
            progress=progress(connection, player, name),
        )


@router.post("/api/drills/{name}/answer", dependencies=[spending("hints")])
def mark(name: str, given: Answering, player: Caller, site: TheSite, store: TheStore) -> Marking:
    asked = _question(name, given, given.seed, site)
    answer = [one.removesuffix(" held") for one in given.answer]
    if not set(answer) <= {one.id for one in asked.options}:
        raise Refused("illegal")
    is_right = asked.is_right(answer)
    why = [
        Line(id=id, text=_text(line))
        for nth, (id, line) in enumerate(asked.why.items())
        if asked.form != "discard" or nth < _ALWAYS_SHOWN or id in answer
    ]
    with store.writing() as connection:
        note_answer(connection, player, name, given.seed, is_right)
    with store.reading() as connection:
        return Marking(is_right=is_right, right=asked.right, why=why, progress=progress(connection, player, name))


def _question(name: str, asking: Asking, seed: int, site: Site) -> Question:
    if name not in DRILLS:
        raise Refused("not-found")
    rules = site.rules_of(asking.rules)
    try:
        return question(name, rules, seed)
    except ValueError as error:
        raise Refused("no-question", str(error)) from None


def _text(said: Phrase) -> Text:
    return {language: Words(language).sentence(said) for language in LANGUAGES}
