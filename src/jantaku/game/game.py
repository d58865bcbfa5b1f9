"""A whole game: actions in, events out."""

import secrets
from collections.abc import Iterable
from operator import attrgetter, index
from random import Random
from typing import Any, SupportsIndex

from jantaku.game import reshuffle
from jantaku.game.actions import Action, IllegalAction
from jantaku.game.deal import Deal, first_events
from jantaku.game.events import DealEnded, Event, GameEnded, seen_by
from jantaku.game.internal import table_of
from jantaku.game.ledger import Ledger, Position
from jantaku.game.refusals import refusal
from jantaku.game.standings import Standing
from jantaku.game.view import View
from jantaku.game.wall import Wall, checked_wall, shuffled_wall
from jantaku.rules import Rules, given_rules


def _read_only(path: str, doc: str) -> Any:
    """A property that runs no Python, since loops ask for it at every move."""
    return property(attrgetter(path), doc=doc)


class Game:
    """Referees a game from the first deal to the standings. Each deal begins as the last one ends.

    A `seed` repeats the game exactly; without one, the system's secure random source gives it.
    `walls` are used first, one for each deal, and `start` is the position to begin from.

    >>> game = Game(seed=1)
    >>> game.waiting, game.legal_actions(0)[0].type
    ([0], 'discard')
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        seed: SupportsIndex | None = None,
        walls: Iterable[Wall] = (),
        start: Position | None = None,
    ) -> None:
        self.rules = given_rules(rules)
        self.seed = secrets.randbits(256) if seed is None else index(seed)
        self.events: list[Event] = []  # everything, hidden tiles included; read it, never change it
        self.walls: list[Wall] = []  # of the deals begun so far
        self._given = [checked_wall(wall, self.rules) for wall in walls]
        self._ledger = Ledger(self.rules, start)
        self._played = 0  # a redeal does not count, so that it does not shift the later walls
        self._redeals = 0
        self._is_over = False
        self._begin_deal()

    is_over: bool = _read_only("_is_over", "Whether the last deal has ended.")
    waiting: list[int] = _read_only(
        "_deal.waiting_seats",
        "The seats that must act, in turn order. There are several when several can claim a tile.",
    )

    @property
    def scores(self) -> list[int]:
        """Points by seat."""
        return self._ledger.scores.copy()

    @property
    def sticks(self) -> int:
        """Riichi sticks on the table."""
        return self._ledger.sticks

    @property
    def position(self) -> Position:
        """The round, the dealer, the counters, the sticks and the scores."""
        return self._ledger.position

    def standings(self) -> tuple[Standing, ...]:
        """By seat: final, or as they would be if the game stopped now."""
        return self._ledger.standings()

    def results(self) -> list[int]:
        """By seat, in points: the score less the return points, plus uma and oka."""
        return [standing.result for standing in self.standings()]

    def legal_actions(self, seat: SupportsIndex) -> list[Action]:
        """The seat's distinct choices; empty unless it is in `waiting`."""
        return self._deal.legal_actions(seat)

    def act(self, seat: SupportsIndex, action: Action) -> None:
        """Raises `IllegalAction`, and changes nothing, unless this is one of the seat's legal actions."""
        deal = self._deal
        if not deal.act(seat, action):
            raise IllegalAction(self._why_not(index(seat), action))
        if deal.is_over:
            self._end_deal()

    def is_moot(self, seat: SupportsIndex) -> bool:
        """Whether claims already made on this tile beat whatever the seat could answer."""
        return self._deal.is_moot(self._deal.checked_seat(seat))

    def chombo(self, seat: SupportsIndex) -> None:
        """Penalises a foul and deals again. Claims still open are heard first, and a win cancels it."""
        if self.is_over or self.rules.chombo == "none":
            raise IllegalAction("the game is over" if self.is_over else "these rules have no chombo")
        self._deal.chombo(self._deal.checked_seat(seat))
        if self._deal.is_over:
            self._end_deal()

    def declare_noten(self, seat: SupportsIndex) -> None:
        """Keeps this hand hidden, and so noten, if this deal ends in an exhaustive draw. Riichi must still show."""
        if self.is_over or not self.rules.may_declare_noten:
            raise IllegalAction("the game is over" if self.is_over else "under these rules a ready hand is shown")
        self._deal.hiding.append(self._deal.checked_seat(seat))

    def view(self, seat: SupportsIndex | None) -> View:
        """The current deal as this seat sees it, or a spectator with None. Later calls update the same object."""
        deal = self._deal
        viewer = None if seat is None else deal.checked_seat(seat)
        view = self._views.get(viewer)
        if view is None:
            view = self._views[viewer] = View(self.rules, viewer, [seen_by(self.events[self._begins_at], viewer)])
        deal.catch_up(table_of(view), view.events, viewer)
        return view

    def copy(self) -> "Game":
        """An independent game in the same state, with the same walls to come."""
        twin = Game.__new__(Game)
        twin.__setstate__(self.__getstate__())
        return twin

    __copy__ = copy

    def reshuffled(self, seat: SupportsIndex, *, seed: SupportsIndex | None = None) -> "Game":
        """A copy that begins with this deal, with the tiles hidden from the seat resampled (determinization).

        Other seats' answers to a tile on offer are hidden too, so they are asked again.
        """
        return self._reshuffled(seat, seed, None)

    def _reshuffled(
        self, seat: SupportsIndex, seed: SupportsIndex | None, dealer: reshuffle.HandDealer | None
    ) -> "Game":
        if self.is_over:
            raise ValueError("the game is over: there is nothing to reshuffle")
        seat, deal = self._deal.checked_seat(seat), self._deal
        random = Random(f"{secrets.randbits(256) if seed is None else index(seed):x}")
        excused = {deal.offender} if seat in deal.waiting else {deal.offender, seat}
        asked = [other for other in range(self.rules.players) if other not in excused]
        wall, events, able = reshuffle.sample(self.view(seat), random, asked, dealer)
        waiting = [other for other in able if other in asked]
        answers = {seat: deal.answers[seat]} if seat in deal.answers else {}
        state = self.__getstate__() | {"seed": random.getrandbits(256), "events": events, "walls": [wall]}
        state |= {"_given": [], "_played": 0, "_redeals": 0, "_begins_at": 0}
        state["_deal"] = (waiting, answers, [seat] if seat in deal.hiding else [], deal.offender)
        twin = Game.__new__(Game)
        twin.__setstate__(state)
        return twin

    # Compiled objects are rebuilt from the events, so a pickle opens compiled or not.
    def __getstate__(self) -> dict[str, Any]:
        deal = self._deal
        return vars(self) | {
            "events": self.events.copy(),
            "walls": self.walls.copy(),
            "_ledger": self._ledger.copy(),
            "_views": {},
            "_deal": (deal.waiting.copy(), deal.answers.copy(), deal.hiding.copy(), deal.offender),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        waiting, answers, hiding, offender = state["_deal"]
        vars(self).update(state)
        deal = self._deal = Deal(self.walls[-1], self._ledger, self.events, self._begins_at)
        deal.choices = [legal if seat in waiting else [] for seat, legal in enumerate(deal.choices)]
        deal.waiting, deal.answers, deal.hiding, deal.offender = waiting, answers, hiding, offender
        self._is_over = deal.is_over

    def __repr__(self) -> str:
        return f"<Game {self.rules.name} {'over' if self.is_over else self.position} {self.scores}>"

    def _why_not(self, seat: int, action: object) -> str:
        if self.is_over:
            return "the game is over"
        if not 0 <= seat < self.rules.players:
            return f"there is no seat {seat}"
        if not isinstance(action, Action):
            return f"{action!r:.60} is not an Action: choose one of legal_actions({seat})"
        return refusal(self._deal.table, seat, action, self.legal_actions(seat))

    def _begin_deal(self) -> None:
        if len(self.walls) < len(self._given):
            wall = self._given[len(self.walls)]
        else:
            wall = shuffled_wall(self.rules, f"{self.seed:x} {self._played} {self._redeals}".encode())
        self.walls.append(wall)
        self._views: dict[int | None, View] = {}
        self._begins_at = len(self.events)
        self.events += first_events(wall, self._ledger)
        self._deal = Deal(wall, self._ledger, self.events, self._begins_at)

    def _end_deal(self) -> None:
        ended = self.events[-1]
        if isinstance(ended, DealEnded) and ended.ending == "chombo":
            self._redeals += 1
        else:
            self._played, self._redeals = self._played + 1, 0
        if self._ledger.is_over:
            self._is_over = True
            self.events.append(GameEnded(self._ledger.standings()))
        else:
            self._begin_deal()
