"""Who sits at a table, and when and how each answers the game's questions."""

import asyncio
import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from jantaku.game import Action, View
from jantaku.game.actions import PASS, RON, TSUMO
from jantaku.game.events import Event
from jantaku.server.messages import Clock, ClockSetting, Prompt, Toggles
from jantaku.server.refusal import Refused
from jantaku.server.rooms import pacing
from jantaku.server.rooms.bot_runner import BotRunner
from jantaku.server.snapshot import choices
from jantaku.tiles import HIDDEN

GRACE = 20.0  # seconds to come back in, as after a reload, before moves are made for a player
RESULT_SECONDS = 40.0  # to read a result, where there is a clock
BOT_SECONDS = 30.0
LAPSES = 2  # turns timed out in a row, after which a player is away

NEXT = "next"


def now() -> float:
    return asyncio.get_running_loop().time()


@dataclass
class Question:
    """An answer to "next" is `PASS`."""

    id: int
    kind: Literal["turn", "claim", "next"]
    legal: list[Action]
    asked: float
    priority_ends: float | None = None  # when a pon or kan stops beating a chi
    answer: Action | None = None
    answered: float = math.inf


class Seat(ABC):
    player: str | None = None  # None for a bot

    def __init__(self, number: int, name: str, view: View, pace: float) -> None:
        self.number = number
        self.name = name
        self.view = view
        self.question: Question | None = None
        self._pace = pace

    @abstractmethod
    def decision(self, question: Question) -> tuple[float, Action]:
        """What this seat does and when, unless something changes first."""

    def _automatic_time(self, question: Question) -> float:
        return question.asked + self._pace * pacing.AUTOMATIC[question.kind]

    def _default(self, question: Question) -> Action:
        return self.view.default_action(question.legal) if question.legal else PASS


class BotSeat(Seat):
    def __init__(self, number: int, name: str, view: View, pace: float, runner: BotRunner) -> None:
        super().__init__(number, name, view, pace)
        self.runner = runner

    def think(self, question: Question, events: list[Event], when_done: Callable[[], None]) -> None:
        def take(thought: asyncio.Future[Action | None]) -> None:
            if not thought.cancelled():
                question.answer, question.answered = thought.result() or self._default(question), now()
                when_done()

        self.runner.choose(events, question.legal).add_done_callback(take)

    def decision(self, question: Question) -> tuple[float, Action]:
        if question.answer is None:
            return question.asked + BOT_SECONDS, self._default(question)
        return max(question.answered, self._automatic_time(question)), question.answer


class PersonSeat(Seat):
    player: str

    def __init__(
        self, number: int, name: str, view: View, pace: float, player: str, clock: ClockSetting | None
    ) -> None:
        super().__init__(number, name, view, pace)
        self.player = player
        self.toggles = Toggles()
        self.offline_since: float | None = now()
        self.wants_to_end = False
        self._lapses = 0
        self.set_clock(clock)

    @property
    def is_online(self) -> bool:
        return self.offline_since is None

    @property
    def is_away(self) -> bool:
        return now() >= self.away_from()

    @property
    def has_lapsed(self) -> bool:
        return self._lapses >= LAPSES

    @property
    def is_deciding(self) -> bool:
        return self.question is not None and not self.is_away and not self.automatic(self.question)

    def set_clock(self, clock: ClockSetting | None) -> None:
        self._clock = clock
        self._bank = clock.bank if clock else 0.0

    def come_back(self) -> None:
        self._lapses = 0

    def begin_deal(self) -> None:
        self.set_toggles(self.toggles, is_same_deal=False)
        self.set_clock(self._clock)
        self.wants_to_end = False

    def set_toggles(self, toggles: Toggles, is_same_deal: bool) -> None:
        self.toggles = toggles if is_same_deal else Toggles(auto_win=toggles.auto_win)

    def answer(self, prompt: int, text: str) -> None:
        question = self.question
        self.come_back()
        if question is None or question.id != prompt or question.answer is not None:
            raise Refused("stale")
        if question.kind == "next":
            offered = {NEXT: PASS}
        else:
            offered = {str(action): action for action in question.legal}
            if text not in offered and any(choice.action == text for choice in choices(self.view, question.legal)):
                offered[text] = Action.parse(text)
        if text not in offered:
            raise Refused("illegal")
        question.answer, question.answered = offered[text], now()

    def decision(self, question: Question) -> tuple[float, Action]:
        if question.answer is not None:
            return question.answered, question.answer
        if automatic := self.automatic(question):
            return self._automatic_time(question), automatic
        absent = max(self.away_from(), self._automatic_time(question))
        return min(absent, self._time_is_up(question)), self._default(question)

    def charge(self, question: Question, at: float) -> None:
        """Takes a decision's time from the bank."""
        if self._clock and question.kind != "next":
            if question.answer is None and question.kind == "turn" and at >= self._time_is_up(question):
                self._lapses += 1
            self._bank = max(0.0, self._bank - max(0.0, at - question.asked - self._clock.turn))

    def automatic(self, question: Question) -> Action | None:
        """The answer that riichi or a toggle gives, so that the player is not asked."""
        toggles, legal = self.toggles, question.legal
        if win := next((action for action in legal if action in (RON, TSUMO)), None):
            return win if toggles.auto_win else None
        if question.kind == "claim":
            return PASS if toggles.no_calls else None
        if question.kind == "turn" and (self.view.in_riichi() or toggles.auto_discard):
            is_plain = self.view.drawn() != HIDDEN and all(action.type in ("discard", "riichi") for action in legal)
            return self._default(question) if is_plain else None
        return None

    def prompt(self) -> Prompt | None:
        question = self.question
        if question is None or question.answer is not None or self.automatic(question):
            return None
        clock = None
        if self._clock:
            left = self._time_is_up(question) - now()
            bank = 0.0 if question.kind == "next" else min(self._bank, left)
            clock = Clock(turn=_milliseconds(left - bank), bank=_milliseconds(bank))
        may_pon = any(action.type in ("pon", "daiminkan") for action in question.legal)
        return Prompt(
            id=question.id,
            kind=question.kind,
            choices=choices(self.view, question.legal) if question.legal else [],
            clock=clock,
            priority=_milliseconds(question.priority_ends - now()) if may_pon and question.priority_ends else None,
        )

    def away_from(self) -> float:
        if self.has_lapsed:
            return -math.inf
        return math.inf if self.offline_since is None else self.offline_since + GRACE

    def _time_is_up(self, question: Question) -> float:
        if self._clock is None:
            return math.inf
        if question.kind == "next":
            return question.asked + RESULT_SECONDS
        # However short the clock, a claim has its three seconds.
        return max(question.asked + self._clock.turn + self._bank, question.priority_ends or 0)


def _milliseconds(seconds: float) -> int:
    return max(0, round(seconds * 1000))
