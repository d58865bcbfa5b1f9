"""Anyone's Python class. It runs in a process of its own, where it can touch nothing of the game and can be stopped."""

import pickle
import threading
import weakref
from array import array
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

import msgspec

from jantaku.bots.protocol import Positions
from jantaku.engines import python_host
from jantaku.engines.child import Child, Fault
from jantaku.engines.drivers import Driver, TimeLimits
from jantaku.engines.failures import EngineError
from jantaku.engines.names import read_class
from jantaku.engines.python_host import Loaded, Question, packed
from jantaku.game import Action, View
from jantaku.game.events import Event
from jantaku.rules import Rules

IMPORT_SECONDS = 60
_MAX_POSITIONS = 2048  # in one request, so that the reply fits in a line


class PythonBot(Driver):
    """The process lasts from game to game, so a heavy import is paid once.

    Each game gets a new bot, but an evaluator is made only once.
    """

    def __init__(self, name: str, limits: TimeLimits, folder: str | None) -> None:
        self.name, self.limits, self._folder = name, limits, folder
        self._child: Child | None = None
        try:
            read_class(name)
            self.start()
        except (Fault, ValueError) as fault:
            raise ValueError(f"{name}: {fault}") from None
        if self.loaded.is_evaluator:
            self.evaluator = PythonEvaluator(self)

    def code_hash(self) -> str:
        return self.loaded.code_hash

    def seed(self, seed: int) -> None:
        with suppress(Fault):  # the next question will start it again
            self.call(type(None), self.limits.load, "seed", seed)

    def sit(self, rules: Rules, seat: int, seed: int) -> None:
        self.start()
        self.call(type(None), self.limits.load, "sit", rules, seat, seed)
        self.is_seated = True

    def ask(self, news: list[Event], legal: list[Action]) -> Action:
        answer = self.call(str, self.limits.move, "act", packed(news), packed(legal))
        try:
            return Action.parse(answer)
        except ValueError:
            raise Fault(f"chose {answer!r:.60}, which is no move") from None

    def start(self) -> bool:
        """False if the process was running already."""
        if self._child:
            return False
        self._child = Child.python(python_host.__name__, self._folder)
        try:
            self.loaded: Loaded = self.call(Loaded, max(IMPORT_SECONDS, self.limits.load), "load", self.name)
        except BaseException:
            self.close()
            raise
        return True

    def call(self, kind: type, seconds: float, *request: object) -> Any:
        """Pickles go only to the bot. What comes back is JSON of this `kind`."""
        try:
            if not (child := self._child):
                raise Fault("was stopped")
            line = child.ask(pickle.dumps(request), seconds)
        except Fault:
            self.close()
            raise
        is_well, answer = msgspec.json.decode(line)
        if not is_well:
            raise Fault(answer)
        return msgspec.convert(answer, kind)

    def close(self) -> None:
        super().close()
        child, self._child = self._child, None
        if child:
            child.close()


@dataclass(slots=True)
class _Twin:
    """What the other process has of one view."""

    key: int
    events: list[Event] | None = None  # the view's own list, which a new deal replaces
    sent: int = 0


class PythonEvaluator:
    """Asks the class in a `PythonBot`'s process, which keeps a twin of each view for as long as the view lives."""

    def __init__(self, bot: PythonBot) -> None:
        self._bot = bot
        self.unit, self.temperature, self.batch_size = bot.loaded.unit, bot.loaded.temperature, bot.loaded.batch_size
        self._twins: weakref.WeakKeyDictionary[View, _Twin] = weakref.WeakKeyDictionary()
        self._keys = count()
        self._forgotten: list[int] = []
        self._lock = threading.Lock()

    def evaluate(self, positions: Positions) -> list[list[float]]:
        rows = []
        with self._lock:
            try:
                for first in range(0, len(positions), _MAX_POSITIONS):
                    rows += self._ask(positions[first : first + _MAX_POSITIONS])
            except Fault as fault:
                raise EngineError(self._bot.name, str(fault)) from None
        return rows

    def _ask(self, positions: Positions) -> list[list[float]]:
        if self._bot.start():
            self._twins.clear()
        questions = [self._question(view, legal) for view, legal in positions]
        forgotten = [self._forgotten.pop() for _ in range(len(self._forgotten))]
        seconds = self._bot.limits.move * len(positions)
        values = iter(array("d", self._bot.call(bytes, seconds, "evaluate", questions, forgotten)))
        return [list(islice(values, len(legal))) for _, legal in positions]

    def _question(self, view: View, legal: list[Action]) -> Question:
        twin, new = self._twins.get(view), None
        if twin is None:
            twin = self._twins[view] = _Twin(next(self._keys))
            weakref.finalize(view, self._forgotten.append, twin.key)
            new = view.rules, view.seat
        news = view.events[twin.sent if twin.events is view.events else 0 :]
        twin.events, twin.sent = view.events, len(view.events)
        return twin.key, new, packed(news), packed(legal)
