"""A bot of any kind in a seat, held to the rules and to the clock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from time import perf_counter

from jantaku.engines.child import Fault
from jantaku.engines.drivers import BuiltIn, Driver
from jantaku.game import Action, Game, IllegalAction, View
from jantaku.game.actions import PASS
from jantaku.game.events import DealStarted, Event, seen_by
from jantaku.game.internal import table_of
from jantaku.game.refusals import refusal
from jantaku.rules import Rules
from jantaku.tiles import format_tiles

MOVE_TIME = 5.0  # seconds
MAX_MOVE_TIME = 86_400.0
MAX_FOULS = 3  # in a game; the seat then plays default moves


@dataclass(frozen=True, slots=True)
class Foul:
    """A crash, a stall or an illegal move."""

    bot: str
    seat: int
    position: str
    reason: str
    default: Action  # played where the rules have no chombo

    def __str__(self) -> str:
        return f"{self.bot} in seat {self.seat} {self.reason}; at {self.position}"


class Entrant:
    """A bot by its typed name: built in, ``module:Class`` or ``mjai:COMMAND``. It plays one seat at a time.

    Raises ValueError if there is no such bot. Outside bots are found and run in `folder`, or the current one.
    """

    def __init__(self, name: str, move_time: float = MOVE_TIME, folder: str | None = None) -> None:
        if not 0 < move_time <= MAX_MOVE_TIME:
            raise ValueError(f"the time for a move must be above 0 and at most {MAX_MOVE_TIME:,.0f} seconds")
        self.name = name
        self._driver = _driver(name.strip(), move_time, folder if folder and Path(folder).is_dir() else None)
        self._is_closed = False
        self.sit(Rules(), 0, 0)

    def code_hash(self) -> str:
        return self._driver.code_hash()

    def sit(self, rules: Rules, seat: int, seed: int = 0) -> None:
        """Begins a game, or joins one. The bot is told at its first decision."""
        self._rules, self._seat, self._seed = rules, seat, seed
        self._driver.is_seated = False
        self._told = 0  # events
        self.fouls: list[Foul] = []
        self.decisions, self.seconds = 0, 0.0

    def choose(self, events: Sequence[Event], legal: list[Action]) -> Action | Foul:
        """The bot's answer to the game's events so far, of which it is shown only what its seat may see."""
        if self._is_closed or len(self.fouls) >= MAX_FOULS:
            return _default_move(self._view(events), legal)
        try:
            if not self._driver.is_seated:
                self._driver.sit(self._rules, self._seat, self._seed)
                self._told = _deal_start(events)
            news = self._news(events)
            began = perf_counter()
            action = self._driver.ask(news, legal)
            self.seconds += perf_counter() - began
            self.decisions += 1
            if any(choice is action for choice in legal) or replace(action, held=False) in legal:
                return action
            reason = f"played an illegal move ({refusal(table_of(self._view(events)), self._seat, action, legal)})"
        except Fault as fault:
            reason = str(fault)
        self._driver.after_foul()
        view = self._view(events)
        self.fouls.append(Foul(self.name, self._seat, _position(view, legal), reason, _default_move(view, legal)))
        return self.fouls[-1]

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


def carry_out(game: Game, seat: int, answer: Action | Foul) -> None:
    """Plays what `Entrant.choose` returned. A foul is a chombo or, where the rules have none, a default move."""
    if isinstance(answer, Foul) and game.rules.chombo != "none":
        game.chombo(seat)
    elif isinstance(answer, Foul):
        game.act(seat, answer.default)
    else:
        try:
            game.act(seat, answer)
        except IllegalAction:
            # Naming the wrong one of two equal tiles is no foul.
            game.act(seat, replace(answer, held=False))


def _driver(name: str, move_time: float, folder: str | None) -> Driver:
    kind, colon, command = name.partition(":")
    if not colon:
        try:
            return BuiltIn(name)
        except ValueError as error:
            raise ValueError(f"{error}, module:Class or mjai:COMMAND") from None
    # These load only when an outside bot plays, which keeps the workers' start short.
    from jantaku.engines import mjai_bots, python_bots

    if style := mjai_bots.STYLES.get(kind.strip().lower()):
        return mjai_bots.MjaiBot(command, style, move_time, folder)
    return python_bots.PythonBot(name, move_time, folder)


def _deal_start(events: Sequence[Event]) -> int:
    return next(at for at in range(len(events) - 1, -1, -1) if isinstance(events[at], DealStarted))


def _default_move(view: View, legal: list[Action]) -> Action:
    """Passes, or discards the drawn tile; after a call, the last tile that may go."""
    discards = [action for action in legal if action.type == "discard"]
    return next((action for action in discards if action.tile == view.drawn()), discards[-1] if discards else PASS)


def _position(view: View, legal: list[Action]) -> str:
    start = view.events[0]
    assert isinstance(start, DealStarted)
    hand = " ".join([format_tiles(view.hand()), *map(repr, view.melds())])
    moves = [str(action) for action in legal if action.type != "discard"]
    if PASS not in legal:
        moves.insert(0, f"discard {format_tiles([action.tile for action in legal if action.type == 'discard'])}")
    return f"{start.position} with {view.tiles_left} tiles left, hand {hand}, choices: {', '.join(moves)}"
