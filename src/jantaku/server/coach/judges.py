"""The judges that the server offers: the built-in evaluators, and the outside bots of its command line."""

import asyncio
import atexit
import logging
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, TypeVar

from fastapi import Depends, Query

from jantaku.bots import BOT_NAMES
from jantaku.bots.registry import BUILT_IN
from jantaku.engines.playable import why_unplayable
from jantaku.records import Record
from jantaku.review import DEFAULT_JUDGE, Judge, make_judge, open_judge, parse_objective
from jantaku.review.verdicts import report_judge
from jantaku.rules import Rules
from jantaku.server.coach.answers import Offer
from jantaku.server.refusal import Refused
from jantaku.server.site import Site, TheSite

T = TypeVar("T")
# Apart, so that no hint waits for someone's review, and neither keeps a bot waiting.
HINTS = ThreadPoolExecutor(1, "hints")
REVIEWS = ThreadPoolExecutor(1, "reviews")
_log = logging.getLogger(__name__)
_BUILT_IN = [name for name in reversed(BOT_NAMES) if "objective" in BUILT_IN[name].takes]  # those that count points


class _OutsideJudge:
    """It starts when first asked, and again after a failure."""

    def __init__(self, name: str, typed: str, load_time: float) -> None:
        self._name, self.typed, self._load_time = name, typed, load_time
        self._judge: Judge | None = None
        self._opened = ExitStack()
        # One request has it at a time, and no other judge waits while it loads, which may take a minute.
        self.thread = ThreadPoolExecutor(1, name)
        atexit.register(self._opened.close)

    def run(self, work: Callable[[Judge], T]) -> T:
        """Only on its `thread`."""
        try:
            if self._judge is None:
                self._judge = self._opened.enter_context(open_judge(self.typed, None, self._name, self._load_time))
            return work(self._judge)
        except (ValueError, OSError) as error:
            _log.warning("the judge %s failed: %s", self._name, error)
            self._judge = None
            self._opened.close()
            raise Refused("judge-failed", str(error).replace(self.typed, self._name)[:300], 502) from None


_outside = cache(_OutsideJudge)


@dataclass(frozen=True)
class JudgeChoice:
    """What a request asks for. Its name only ever chooses among those that the server was started with."""

    name: str
    objective: tuple[float, ...] | None = None
    outside: _OutsideJudge | None = None
    reported: Record | None = field(default=None, compare=False)  # whose own verdicts judge it

    def check(self, rules: Rules) -> None:
        if self.outside and why_unplayable(self.outside.typed, rules):
            raise Refused("no-such-judge", f"{self.name} cannot judge games under these rules")
        self.check_objective(rules.players)

    def check_objective(self, players: int) -> None:
        if self.objective and len(self.objective) != players:
            raise Refused("bad-objective", f"an objective needs {players} places here")

    async def run(self, thread: ThreadPoolExecutor, work: Callable[[Judge], T]) -> T:
        """Off the event loop: on `thread`, or on an outside judge's own."""

        def judged() -> T:
            if self.outside:
                return self.outside.run(work)
            return work(report_judge(self.reported) if self.reported else make_judge(self.name, self.objective))

        thread = self.outside.thread if self.outside else thread
        return await asyncio.get_running_loop().run_in_executor(thread, judged)


def offers(site: Site, rules: Rules) -> list[Offer]:
    """The default comes first."""
    names = _BUILT_IN + [name for name, typed in site.outside_bots.items() if not why_unplayable(typed, rules)]
    names.sort(key=lambda name: (name != site.judge, name != DEFAULT_JUDGE))
    return [Offer(name=name, takes_objective=name in _BUILT_IN) for name in names]


def is_offered(name: str, outside_bots: Collection[str]) -> bool:
    return name in _BUILT_IN or name in outside_bots


def choice_of(site: Site, judge: str, objective: str) -> JudgeChoice:
    name = judge or DEFAULT_JUDGE
    if name in site.outside_bots:
        return JudgeChoice(name, None, _outside(name, site.outside_bots[name], site.load_time))
    if name not in _BUILT_IN:
        raise Refused("no-such-judge", f"there is no judge {name!r:.40}")
    try:
        return JudgeChoice(name, parse_objective(objective))
    except ValueError as error:
        raise Refused("bad-objective", str(error)) from None


async def _choice(site: TheSite, judge: str = "", objective: Annotated[str, Query(max_length=100)] = "") -> JudgeChoice:
    return choice_of(site, judge, objective)


TheChoice = Annotated[JudgeChoice, Depends(_choice)]
