"""How the arena puts a question to a bot, whatever its kind."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path

from jantaku import bots
from jantaku.engines.child import Child, Fault
from jantaku.game import Action, View
from jantaku.game.events import Called, Discarded, Drew, Event, NorthSetAside
from jantaku.rules import Rules

START_MOVES = 2  # starting a game may take this many times a move's limit
# These play alike in every release, unless their number is raised. Any other's edition follows the bots' files.
_FROZEN = {"random": "1", "novice": "1", "steady": "1"}


def hash_files(files: Iterable[Path]) -> str:
    digests = sorted(hashlib.sha256(file.read_bytes()).digest() for file in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def is_move(event: Event) -> bool:
    """Whether someone may have to answer the event."""
    return isinstance(event, Drew | Discarded | Called | NorthSetAside)


class Driver(ABC):
    """Events come already censored. `sit` and `ask` raise `Fault` when the bot misbehaves."""

    is_seated = False
    child: Child | None = None

    @abstractmethod
    def code_hash(self) -> str:
        """Differs when the bot's code does, as far as that can be known."""

    @abstractmethod
    def sit(self, rules: Rules, seat: int, seed: int) -> None: ...

    @abstractmethod
    def ask(self, news: list[Event], legal: list[Action]) -> Action: ...

    def leave(self, news: list[Event]) -> None:
        """The game is over."""
        self.is_seated = False

    def after_foul(self) -> None:
        """A bot that can play on is left as it is."""
        return

    def close(self) -> None:
        self.is_seated = False
        child, self.child = self.child, None
        if child:
            child.close()

    def _exchange(self, data: bytes, seconds: float, spent: float = 0) -> bytes:
        try:
            if not (child := self.child):
                raise Fault("was stopped")
            return child.ask(data, seconds, spent=spent)
        except Fault:
            self.close()
            raise


class BuiltIn(Driver):
    """Our own bots are trusted to run in this process."""

    def __init__(self, name: str) -> None:
        self._name = name.lower()
        self._bot = bots.make_bot(name)

    def code_hash(self) -> str:
        files = (file for file in Path(bots.__file__).parent.rglob("*") if file.suffix in (".py", ".json"))
        return _FROZEN.get(self._name) or hash_files(files)

    def sit(self, rules: Rules, seat: int, seed: int) -> None:
        self._bot, self._view = bots.make_bot(self._name, seed=seed), View(rules, seat)
        self.is_seated = True

    def ask(self, news: list[Event], legal: list[Action]) -> Action:
        for event in news:
            self._view.see(event)
        try:
            return self._bot.act(self._view, legal)
        except Exception as error:
            raise Fault(f"raised {error!r}") from error
