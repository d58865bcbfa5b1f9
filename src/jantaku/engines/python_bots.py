"""Anyone's Python bot. It runs in a process of its own, where it can touch nothing of the game and can be stopped."""

import importlib
import inspect
import pickle
import random
import sys
import traceback
from contextlib import suppress
from pathlib import Path

import msgspec

from jantaku.bots import Bot
from jantaku.engines.child import Child, Fault, become_child
from jantaku.engines.drivers import START_MOVES, Driver, hash_files
from jantaku.game import Action, View
from jantaku.game.actions import PASS
from jantaku.game.events import Event
from jantaku.rules import Rules

IMPORT_SECONDS = 60
_Reply = tuple[bool, str]  # whether it went well; and the answer, or what went wrong


def load_class(name: str) -> type[Bot]:
    """`module:Class` or `folder/file.py:Class`. The current folder is searched first."""
    where, _, attribute = (part.strip() for part in name.rpartition(":"))
    folder, module = (Path(where).parent, Path(where).stem) if where.endswith(".py") else (Path(), where)
    if not module or not attribute:
        raise ValueError("write a Python bot as module:Class")
    sys.path.insert(0, str(folder.resolve()))
    try:
        loaded = importlib.import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise ValueError(f"there is no module {module!r} in {folder.resolve()} or installed") from None
        raise ValueError(f"importing it {describe(error)}") from None
    found = getattr(loaded, attribute, None)
    if not isinstance(found, type):
        raise ValueError(f"there is no class {attribute!r} in {getattr(loaded, '__file__', None) or module}")
    if not callable(getattr(found, "act", None)):
        raise ValueError(f"the class {attribute} needs a method act(self, view, legal)")
    return found


def new_bot(kind: type[Bot], seed: int) -> Bot:
    """Seeds the usual sources of chance too, so that a bot that uses them repeats its games."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed % 2**32)
    return kind(**{"seed": seed} if "seed" in inspect.signature(kind).parameters else {})


def describe(error: BaseException) -> str:
    """The error, and the last line that it passed through outside Jantaku and Python's own library."""
    ours = (str(Path(__file__).parents[1]), str(Path(inspect.__file__).parent), "<")
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f" ({Path(at.filename).name}, line {at.lineno})" for at in frames if not at.filename.startswith(ours)]
    return f"raised {type(error).__name__}: {error!s:.300}".rstrip(": ") + "".join(lines[-1:])


class PythonBot(Driver):
    """The process lasts from game to game, so a heavy import is paid once. Each game gets a new object."""

    def __init__(self, name: str, move_time: float, folder: str | None) -> None:
        self._name, self._move_time, self._folder = name, move_time, folder
        try:
            self._start()
        except Fault as fault:
            raise ValueError(f"{name}: {fault}") from None

    def code_hash(self) -> str:
        return self._code_hash

    def sit(self, rules: Rules, seat: int, seed: int) -> None:
        if not self.child:
            self._start()
        self._call(START_MOVES * self._move_time, "sit", rules, seat, seed)
        self.is_seated = True

    def ask(self, news: list[Event], legal: list[Action]) -> Action:
        answer = self._call(self._move_time, "act", news, legal)
        try:
            return Action.parse(answer)
        except ValueError:
            raise Fault(f"chose {answer!r:.60}, which is no move") from None

    def _start(self) -> None:
        self.child = Child.python(__name__, self._folder)
        try:
            self._code_hash = self._call(max(IMPORT_SECONDS, START_MOVES * self._move_time), "load", self._name)
        except BaseException:
            self.close()
            raise

    def _call(self, seconds: float, *request: object) -> str:
        # Pickles go only to the bot. What comes back is plain text.
        is_well, text = msgspec.json.decode(self._exchange(pickle.dumps(request), seconds), type=_Reply)
        if not is_well:
            raise Fault(text)
        return text


class _Host:
    """The other end, in the bot's process."""

    def load(self, name: str) -> str:
        """Returns the bot's edition: that of its class's file, and of what it imports that is not installed."""
        before = set(sys.modules)
        try:
            self._class = load_class(name)
        except ValueError as error:
            raise Fault(str(error)) from None
        files = [_file_of(module) for module in sys.modules.keys() - before]
        own = {file for file in files if not file.startswith((sys.prefix, sys.base_prefix))}
        return hash_files(filter(Path.is_file, map(Path, own | {_file_of(self._class.__module__)})))

    def sit(self, rules: Rules, seat: int, seed: int) -> str:
        self._bot, self._view = new_bot(self._class, seed), View(rules, seat)
        return ""

    def act(self, news: list[Event], legal: list[Action]) -> str:
        for event in news:
            self._view.see(event)
        # Our own bots, which others may extend, know the engine's actions by identity.
        own = {action: action for action in [PASS, *self._view.legal_actions()]}
        answer: object = self._bot.act(self._view, [own.get(action, action) for action in legal])
        if not isinstance(answer, Action):
            raise Fault(f"returned {answer!r:.60}, which is not an Action")
        return str(answer)


def _file_of(module: str) -> str:
    return str(inspect.getattr_static(sys.modules.get(module), "__file__", ""))


def serve() -> None:
    requests, replies = become_child()
    host = _Host()
    with suppress(BrokenPipeError):
        for method, *arguments in requests:
            try:
                is_well, text = True, getattr(host, method)(*arguments)
            except BaseException as error:
                is_well, text = False, str(error) if isinstance(error, Fault) else describe(error)
            replies.write(msgspec.json.encode((is_well, text.encode(errors="replace").decode())) + b"\n")
            replies.flush()
