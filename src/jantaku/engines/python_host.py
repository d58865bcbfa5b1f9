"""The process in which someone's Python bot or evaluator runs. `python_bots` is the other end."""

import importlib
import inspect
import os
import random
import sys
from array import array
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from jantaku.bots.protocol import BotEvaluator, EvaluatorBot, batch_size, checked_values, is_evaluator
from jantaku.engines.child import Fault, become_child
from jantaku.engines.drivers import hash_files
from jantaku.engines.failures import describe
from jantaku.engines.names import ClassName, read_class
from jantaku.files import expanded
from jantaku.game import Action, View, actions, events
from jantaku.game.events import Event, seen_by
from jantaku.rules import Rules

# The engine makes these once. They cross the pipe as numbers, which is many times faster than as pickles.
_DRAWS = list(chain.from_iterable(events.DRAWS))
_COMMON: list[Any] = [*_DRAWS, *[seen_by(row[0], None) for row in events.DRAWS], *actions.DISCARDS, actions.PASS]
_COMMON += [event for row in events.DISCARDS for pair in row for event in pair]
_NUMBERS = {id(item): number for number, item in enumerate(_COMMON)}

# A view's key; its rules and seat, if it is new; its new events; and the legal actions
Question = tuple[int, tuple[Rules, int | None] | None, list[Any], list[Any]]


class Loaded(msgspec.Struct):
    code_hash: str
    is_evaluator: bool
    unit: str = "choice"
    temperature: float = 1.0
    batch_size: int = 1


def packed(items: list[Any]) -> list[Any]:
    return [_NUMBERS.get(id(item), item) for item in items]


def _unpacked(items: list[Any]) -> list[Any]:
    return [_COMMON[item] if type(item) is int else item for item in items]


def _load_class(typed: ClassName) -> type:
    """The current folder is searched first."""
    where = expanded(typed.where)
    folder, module = (where.parent, where.stem) if where.suffix == ".py" else (Path(), typed.where)
    sys.path.insert(0, str(folder.resolve()))
    try:
        loaded = importlib.import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise Fault(f"there is no module {module!r} in {folder.resolve()} or installed") from None
        raise Fault(f"importing it {describe(error)}") from None
    found = getattr(loaded, typed.name, None)
    if not isinstance(found, type):
        raise Fault(f"there is no class {typed.name!r} in {getattr(loaded, '__file__', None) or module}")
    if not callable(getattr(found, "act", None)) and not is_evaluator(found):
        raise Fault(f"the class {typed.name} needs a method act(self, view, legal) or evaluate(self, positions)")
    try:
        inspect.signature(found).bind_partial(*typed.arguments, **typed.keywords)
    except TypeError as error:
        raise Fault(f"the class {typed.name} does not take these arguments: {error}") from None
    return found


def _file_of(module: str) -> str:
    return str(inspect.getattr_static(sys.modules.get(module), "__file__", ""))


class _Host:
    def __init__(self) -> None:
        self._evaluator: Any = None
        self._views: dict[int, View] = {}

    def load(self, name: str) -> Loaded:
        """The hash is of the class's file, of what it imports that is not installed, and of files given to it."""
        before = set(sys.modules)
        typed = self._typed = read_class(name)
        self._class = _load_class(typed)
        files = [_file_of(module) for module in sys.modules.keys() - before]
        own = {file for file in files if not file.startswith((sys.prefix, sys.base_prefix))}
        given = {value for value in [*typed.arguments, *typed.keywords.values()] if isinstance(value, str)}
        code_hash = hash_files(map(Path, filter(os.path.isfile, own | given | {_file_of(self._class.__module__)})))
        if not is_evaluator(self._class):
            return Loaded(code_hash, False)
        made = self._evaluator = self._new(0)
        unit, temperature = str(getattr(made, "unit", "preference")), float(getattr(made, "temperature", 1))
        return Loaded(code_hash, True, unit, temperature, batch_size(made))

    def seed(self, seed: int) -> None:
        """Seeds the usual sources of chance, so that a bot that uses them repeats its games."""
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed % 2**32)
        if torch := sys.modules.get("torch"):
            torch.manual_seed(seed % 2**32)

    def sit(self, rules: Rules, seat: int, seed: int) -> None:
        self.seed(seed)
        self._bot = self._new(seed) if self._evaluator is None else EvaluatorBot(self._evaluator)
        self._view = View(rules, seat)

    def act(self, news: list[Event], legal: list[Action]) -> str:
        for event in _unpacked(news):
            self._view.see(event)
        answer: object = self._bot.act(self._view, _unpacked(legal))
        if not isinstance(answer, Action):
            raise Fault(f"returned {answer!r:.60}, which is not an Action")
        return str(answer)

    def evaluate(self, questions: list[Question], forgotten: list[int]) -> bytes:
        """All the values in a row, as doubles: JSON has no infinity."""
        for key in forgotten:
            self._views.pop(key, None)
        positions = []
        for key, new, news, legal in questions:
            if new:
                self._views[key] = View(*new)
            view = self._views[key]
            for event in _unpacked(news):
                view.see(event)
            positions.append((view, _unpacked(legal)))
        if self._evaluator is None:
            self._evaluator = BotEvaluator(self._new(0))
        return array("d", chain.from_iterable(checked_values(self._evaluator, positions))).tobytes()

    def _new(self, seed: int) -> Any:
        self.seed(seed)
        signature, typed = inspect.signature(self._class), self._typed
        given = signature.bind_partial(*typed.arguments, **typed.keywords).arguments
        seeded = {"seed": seed} if "seed" in signature.parameters and "seed" not in given else {}
        return self._class(*typed.arguments, **typed.keywords, **seeded)


def serve() -> None:
    """Each reply is whether it went well, and the answer or what went wrong."""
    requests, replies = become_child()
    host = _Host()
    with suppress(BrokenPipeError):
        for method, *arguments in requests:
            try:
                reply = True, getattr(host, method)(*arguments)
            except BaseException as error:
                reply = False, describe(error)
            replies.write(msgspec.json.encode(reply) + b"\n")
            replies.flush()
