"""How a question is put to a bot, whatever its kind."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from jantaku import bots
from jantaku.bots import Bot, Evaluator
from jantaku.bots.protocol import EvaluatorBot, is_evaluator
from jantaku.bots.registry import make_player, split_name
from jantaku.engines.child import Fault
from jantaku.engines.failures import describe
from jantaku.game import Action, View
from jantaku.game.events import Event
from jantaku.rules import Rules

MOVE_TIME = 5.0  # seconds
MAX_TIME = 86_400.0
# These play alike in every release, unless their number is raised. Any other's hash follows the bots' files.
_FROZEN = {"random": "1", "novice": "1", "steady": "1"}


class TimeLimits(NamedTuple):
    """In seconds."""

    move: float
    load: float  # to start, up to its first answer

    @classmethod
    def checked(cls, move: float, load: float | None) -> "TimeLimits":
        """Without a time to load, a bot has that of two moves."""
        for what, seconds in (("for a move", move), ("to load", move if load is None else load)):
            if not 0 < seconds <= MAX_TIME:
                raise ValueError(f"the time {what} must be above 0 and at most {MAX_TIME:,.0f} seconds")
        return cls(move, 2 * move if load is None else load)


def hash_files(files: Iterable[Path]) -> str:
    digests = sorted(hashlib.sha256(file.read_bytes()).digest() for file in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


class Driver(ABC):
    """Plays one seat at a time. Events come already censored. `sit` and `ask` raise `Fault` when the bot misbehaves."""

    is_seated = False
    evaluator: Evaluator | None = None  # the same bot, if it can be asked about many games at once

    @abstractmethod
    def code_hash(self) -> str:
        """Differs when the bot's code does, as far as that can be known."""

    @abstractmethod
    def sit(self, rules: Rules, seat: int, seed: int) -> None: ...

    @abstractmethod
    def ask(self, news: list[Event], legal: list[Action]) -> Action: ...

    def seed(self, seed: int) -> None:
        """Seeds the sources of chance in an evaluator's own process."""
        return

    def leave(self, news: list[Event]) -> None:
        """The game is over."""
        self.is_seated = False

    def after_foul(self) -> None:
        """A bot that can play on is left as it is."""
        return

    def close(self) -> None:
        self.is_seated = False


class ViewDriver(Driver):
    """Keeps the seat's view in this process."""

    def new_bot(self, seed: int) -> Bot:
        assert self.evaluator is not None
        return EvaluatorBot(self.evaluator)

    def sit(self, rules: Rules, seat: int, seed: int) -> None:
        self._bot, self._view = self.new_bot(seed), View(rules, seat)
        self.is_seated = True

    def ask(self, news: list[Event], legal: list[Action]) -> Action:
        for event in news:
            self._view.see(event)
        try:
            return self._bot.act(self._view, legal)
        except Exception as error:
            raise Fault(describe(error)) from error


class BuiltIn(ViewDriver):
    """Our own bots are trusted to run in this process."""

    def __init__(self, name: str) -> None:
        self._name = name
        player = make_player(name)
        self.evaluator = player if is_evaluator(player) else None

    def code_hash(self) -> str:
        base, argument = split_name(self._name)
        ours = Path(bots.__file__).parent
        files = [*ours.rglob("*"), *ours.with_name("analysis").rglob("*")]
        code = [file for file in files if file.suffix in (".py", ".json", ".npz")]
        return _FROZEN.get(base) or hash_files(filter(Path.is_file, [*code, Path(argument or "")]))

    def new_bot(self, seed: int) -> Bot:
        return bots.make_bot(self._name, seed=seed) if self.evaluator is None else super().new_bot(seed)
