"""The lessons' routes. The page sends all its answers so far, so the server keeps only which lessons are finished.

GET  /api/lessons       list[LessonLine]
POST /api/lessons/ID    Answers -> LessonStep, or null when they finish the lesson
"""

import time
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import insert, select

from jantaku.game import View
from jantaku.game.events import IndicatorTurned, RiichiAccepted
from jantaku.learning.lessons.model import Text, lessons
from jantaku.learning.lessons.playing import Stop, play
from jantaku.rules import Rules
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.scene import Choice, Model, Snapshot, WaitScene
from jantaku.server.site import Caller, TheSite, TheStore
from jantaku.server.snapshot import choices, snapshot
from jantaku.server.storage.learning import finished_lessons

router = APIRouter()


class LessonLine(Model):
    id: str
    title: Text
    is_finished: bool


class Answers(Model):
    rules: RulesChoice | None = None
    answers: list[Annotated[str, Field(max_length=40)]] = Field(max_length=100)


class LessonStep(Model):
    number: int  # from 0, and so how many of the answers were taken
    steps: int
    frames: list[Snapshot]  # to show one after another
    choices: list[Choice]  # where the step asks for a move
    options: list[str]  # where it asks a question
    say: Text
    wrong: Text | None
    show: list[str]
    sheet: str | None
    taught: list[str]


@router.get("/api/lessons")
def lesson_list(player: Caller, store: TheStore) -> list[LessonLine]:
    with store.reading() as connection:
        done = set(connection.scalars(select(finished_lessons.c.lesson).where(finished_lessons.c.player == player)))
    return [LessonLine(id=id, title=lesson.title, is_finished=id in done) for id, lesson in lessons().items()]


@router.post("/api/lessons/{id}")
def lesson_step(id: str, given: Answers, player: Caller, site: TheSite, store: TheStore) -> LessonStep | None:
    if id not in lessons():
        raise Refused("not-found")
    rules = site.rules_of(given.rules)
    if stop := play(id, rules, given.answers):
        return _step(stop, rules)
    with store.writing() as connection:
        row = {"player": player, "lesson": id, "finished": time.time()}
        connection.execute(insert(finished_lessons).prefix_with("OR IGNORE").values(row))
    return None


def _step(stop: Stop, rules: Rules) -> LessonStep:
    view = View(rules, stop.seat, stop.events[: len(stop.events) - stop.fresh])
    frames = []
    for event in stop.events[len(view.events) :]:
        view.see(event)
        if event is stop.events[-1] or not isinstance(event, IndicatorTurned | RiichiAccepted):
            frames.append(snapshot(view, [event]))

    def filled(text: Text) -> Text:
        return {language: stop.filled(one) for language, one in text.items()}

    return LessonStep(
        number=stop.number,
        steps=stop.steps,
        frames=[_as_taught(frame, stop.taught) for frame in frames or [snapshot(view)]],
        choices=[
            one.model_copy(update={"waits": _known_waits(one.waits, stop.taught)}) for one in choices(view, stop.moves)
        ],
        options=list(map(stop.filled, stop.step.options)),
        say=filled(stop.step.say),
        wrong=stop.wrong and filled(stop.wrong),
        show=stop.step.show,
        sheet=stop.step.sheet,
        taught=sorted(stop.taught),
    )


def _as_taught(frame: Snapshot, taught: frozenset[str]) -> Snapshot:
    """Without the parts that the table would label with a word still to be taught. The lesson gives the reasons."""
    assert frame.hints
    hints = frame.hints.model_copy(update={"waits": _known_waits(frame.hints.waits, taught), "barred_moves": {}})
    return frame.model_copy(update={"hints": hints} | ({} if "dora" in taught else {"dora": [], "indicators": []}))


def _known_waits(waits: list[WaitScene], taught: frozenset[str]) -> list[WaitScene]:
    needed = {"wait", *("yaku" for one in waits if not one.ron), *("furiten" for one in waits if one.furiten)}
    return waits if needed <= taught else []
