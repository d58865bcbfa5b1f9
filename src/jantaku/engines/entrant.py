"""A bot of any kind in a seat, held to the rules and to the clock."""

from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

from jantaku.engines import names
from jantaku.engines.child import Fault
from jantaku.engines.drivers import MOVE_TIME, BuiltIn, Driver, TimeLimits
from jantaku.engines.fouls import Conduct, Foul, is_legal
from jantaku.game import Action, View
from jantaku.game.events import DealStarted, Event, seen_by
from jantaku.rules import Rules


class Entrant:
    """A bot by its typed name: built in, ``module:Class`` or ``mjai:COMMAND``. It plays one seat at a time.

    Raises ValueError if there is no such bot. Outside bots are found and run in `folder`, or the current one.
    """

    def __init__(
        self, name: str, move_time: float = MOVE_TIME, folder: str | None = None, load_time: float | None = None
    ) -> None:
        self.name = name
        limits = TimeLimits.checked(move_time, load_time)
        self._driver = _driver(name.strip(), limits, folder if folder and Path(folder).is_dir() else None)
        self.evaluator = self._driver.evaluator  # the same bot, if it can be asked about many games at once
        self._is_closed = False
        self.sit(Rules(), 0, 0)

    def code_hash(self) -> str:
        return self._driver.code_hash()

    def seed(self, seed: int) -> None:
        self._driver.seed(seed)

    def sit(self, rules: Rules, seat: int, seed: int = 0) -> None:
        """Begins a game, or joins one. The bot is told at its first decision."""
        self._rules, self._seat, self._seed = rules, seat, seed
        self._driver.is_seated = False
        self._told = 0  # events
        self.conduct = Conduct(self.name, seat)

    def choose(self, events: Sequence[Event], legal: list[Action]) -> Action | Foul:
        """The bot's answer to the game's events so far, of which it is shown only what its seat may see."""
        conduct = self.conduct
        if self._is_closed or conduct.is_suspended:
            return self._view(events).default_action(legal)
        try:
            if not self._driver.is_seated:
                self._driver.sit(self._rules, self._seat, self._seed)
                self._told = _deal_start(events)
            news = self._news(events)
            began = perf_counter()
            action = self._driver.ask(news, legal)
            conduct.seconds += perf_counter() - began
            conduct.decisions += 1
            if is_legal(action, legal):
                return action
            foul = conduct.illegal(action, self._view(events), legal)
        except Fault as fault:
            foul = conduct.foul(str(fault), self._view(events), legal)
        self._driver.after_foul()
        return foul

    def leave(self, events: Sequence[Event]) -> None:
        """Tells the bot how the game ended."""
        if self._driver.is_seated:
            self._driver.leave(self._news(events))

    def close(self) -> None:
        """Ends the bot's process. Another thread may call this while `choose` waits."""
        self._is_closed = True
        self._driver.close()

    def _news(self, events: Sequence[Event]) -> list[Event]:
        news = [seen_by(event, self._seat) for event in events[self._told :]]
        self._told += len(news)
        return news

    def _view(self, events: Sequence[Event]) -> View:
        return View(self._rules, self._seat, [seen_by(event, self._seat) for event in events[_deal_start(events) :]])


def _driver(name: str, limits: TimeLimits, folder: str | None) -> Driver:
    if names.is_built_in(name, folder):
        names.check_built_in(name)
        return BuiltIn(names.anchored(name, folder))
    # These load only when an outside bot plays, which keeps the workers' start short.
    from jantaku.engines import akochan, mjai_bots, python_bots
    from jantaku.engines.mjai_process import Program

    if program := Program.named(name, limits, folder):
        return akochan.AkochanBot(program) if program.kind == names.AKOCHAN else mjai_bots.MjaiBot(program)
    return python_bots.PythonBot(name, limits, folder)


def _deal_start(events: Sequence[Event]) -> int:
    return next(at for at in range(len(events) - 1, -1, -1) if isinstance(events[at], DealStarted))
