"""The score of a game at a real table."""

from collections.abc import Iterable

from jantaku.club.book import Line
from jantaku.club.entries import (
    Abort,
    AbortReason,
    Chombo,
    Correction,
    Draw,
    Entry,
    FedYakuman,
    Mark,
    Penalty,
    Ron,
    Stop,
    Tsumo,
    Win,
)
from jantaku.club.journal import Journal
from jantaku.game.ledger import Position
from jantaku.game.standings import Standing
from jantaku.rules import Rules, given_rules


class Scoresheet:
    """Takes each deal's result, and keeps the points, sticks, counters, dealer and uma.

    Seats count from 0, the first dealer. What cannot happen raises `EntryError`, and changes nothing.

    >>> sheet = Scoresheet()
    >>> sheet.riichi(2)
    >>> sheet.ron(winner=2, discarder=0, han=3, fu=30)
    >>> sheet.scores
    [26100, 30000, 33900, 30000]
    """

    def __init__(self, rules: Rules | str | None = None, *, start: Position | None = None) -> None:
        """`start` takes over a game that is under way."""
        self._journal = Journal(given_rules(rules), start=start)

    def __repr__(self) -> str:
        return f"<Scoresheet {'over' if self.is_over else self.position}: {self.scores}>"

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._journal.rules

    @property
    def scores(self) -> list[int]:
        """Points by seat. A riichi stick is gone from the moment that it is declared."""
        return list(self.position.scores)

    @property
    def sticks(self) -> int:
        """Riichi sticks on the table."""
        return self.position.sticks

    @property
    def position(self) -> Position:
        """The round, the dealer and the counters."""
        return self._journal.reckoning.position

    @property
    def is_over(self) -> bool:
        """Whether the rules or `stop` have ended the game."""
        return self._journal.reckoning.is_over

    @property
    def lines(self) -> tuple[Line, ...]:
        """Each deal and penalty so far, as corrected."""
        return self._journal.reckoning.lines

    def standings(self) -> tuple[Standing, ...]:
        """By seat: final, or as they would be if the game stopped now."""
        return self._journal.reckoning.standings

    def results(self) -> list[int]:
        """By seat, in points: the score less the return points and penalties, plus uma and oka."""
        return [standing.result for standing in self.standings()]

    def riichi(self, seat: int) -> None:
        """A riichi is declared. If its discard is won on, say so with ``ron(..., on_riichi=True)``."""
        self._journal.enter(Mark("riichi", seat))

    def dead_hand(self, seat: int) -> None:
        """For the rest of this deal the seat cannot win, declare riichi or be tenpai."""
        self._journal.enter(Mark("dead", seat))

    def ron(
        self,
        winner: int,
        discarder: int,
        han: int = 0,
        fu: int = 0,
        *,
        yakuman: int = 0,
        liable: int | None = None,
        liable_for: FedYakuman = "daisangen",
        on_riichi: bool = False,
        chombo: Iterable[int] = (),
    ) -> None:
        """A win on a discard. For several winners, `enter` a `Ron`. `chombo` has seats whose foul it cancels."""
        win = Win(winner, han, fu, yakuman=yakuman, liable=liable, liable_for=liable_for)
        self.enter(Ron(discarder, (win,), on_riichi=on_riichi, chombo=tuple(chombo)))

    def tsumo(
        self,
        winner: int,
        han: int = 0,
        fu: int = 0,
        *,
        yakuman: int = 0,
        liable: int | None = None,
        liable_for: FedYakuman = "daisangen",
        chombo: Iterable[int] = (),
    ) -> None:
        """A self-draw."""
        win = Win(winner, han, fu, yakuman=yakuman, liable=liable, liable_for=liable_for)
        self.enter(Tsumo(win, chombo=tuple(chombo)))

    def draw(self, tenpai: Iterable[int] = (), *, nagashi: Iterable[int] = ()) -> None:
        """An exhaustive draw, and any nagashi mangan in it."""
        self.enter(Draw(tuple(tenpai), nagashi=tuple(nagashi)))

    def abort(self, reason: AbortReason) -> None:
        """An abortive draw: nine-terminals, four-winds, four-riichi, four-kans or triple-ron."""
        self.enter(Abort(reason))

    def chombo(self, offender: int) -> None:
        """The offender pays as the rules say, this deal's sticks go back, and it is dealt again."""
        self.enter(Chombo(offender))

    def penalty(self, offender: int, points: int) -> None:
        """A referee takes points from a final result. This may come after the end, too."""
        self.enter(Penalty(offender, points))

    def stop(self) -> None:
        """Ends the game between deals, as when time is called."""
        self.enter(Stop())

    def correct(self, line: int, entry: Entry | None, *, insert: bool = False) -> None:
        """Puts `entry` in place of ``lines[line]``, or before it, and works out the rest again.

        None strikes the line out. A deal keeps its riichi and dead hands, unless `entry` states them.
        """
        self._journal.enter(Correction(line, entry, insert=insert))

    def enter(self, entry: Entry) -> None:
        """Takes any entry: ``enter(Ron(0, [Win(1, 2, 30), Win(3, 5)]))`` is a double ron."""
        self._journal.enter(entry)

    def undo(self) -> None:
        """Takes back the last change: a riichi, a result or a correction."""
        self._journal.undo()
