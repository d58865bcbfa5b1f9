"""What stands on a scoresheet at one moment, and how each change rewrites it."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from operator import index
from typing import Any, NamedTuple, TypeVar

from jantaku.club.entries import Change, Chombo, Correction, Deal, Entry, Mark, Outcome, Stop, Win
from jantaku.club.refusals import EntryError
from jantaku.club.settling import check_seats, declare, settle
from jantaku.game.ledger import Ledger, Position, Transfer
from jantaku.game.standings import Standing
from jantaku.rules import Rules

T = TypeVar("T", bound=Entry | Win)
_SEAT_LISTS = ("riichi", "dead", "tenpai", "nagashi", "chombo")
_NUMBERS = ("winner", "discarder", "offender", "liable", "han", "fu", "yakuman", "points")


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a scoresheet: an entry and its payments."""

    entry: Entry
    position: Position  # before it
    transfers: tuple[Transfer, ...]  # who paid whom; a payer of -1 is the table, with its sticks
    changes: tuple[int, ...]  # by seat, with riichi deposits, and with any sticks left at the end
    scores: tuple[int, ...]  # after it


@dataclass(frozen=True, slots=True)
class Reckoning:
    """All that a sheet shows. It holds facts, and can be read without the rules being applied again."""

    lines: tuple[Line, ...]
    position: Position  # less the sticks of this deal's riichi
    riichi: tuple[int, ...]  # in the deal being played
    dead: tuple[int, ...]
    penalties: tuple[int, ...]  # by seat, taken from the final results
    standings: tuple[Standing, ...]  # final, or as they would be if the game stopped now
    is_over: bool

    @property
    def played(self) -> list[Outcome]:
        """The deals that were played to an end. A chombo's is dealt again, and so is not one of them."""
        return [
            line.entry for line in self.lines if isinstance(line.entry, Deal) and not isinstance(line.entry, Chombo)
        ]

    @property
    def deals(self) -> int:
        return len(self.played)


class Book(NamedTuple):
    entries: tuple[Entry, ...] = ()
    riichi: tuple[int, ...] = ()  # in the deal being played
    dead: tuple[int, ...] = ()

    def after(self, change: Change, rules: Rules) -> "Book":
        """Only `worked_out` tells whether the result could have happened."""
        if isinstance(change, Mark):
            return self._marked(change, rules)
        if isinstance(change, Correction):
            return self._corrected(change)
        entries = (*self.entries, _filled(change, Deal(riichi=self.riichi, dead=self.dead)))
        if isinstance(change, Stop) and (self.riichi or self.dead):
            raise EntryError("unfinished")
        return Book(entries) if isinstance(change, Deal) else self._replace(entries=entries)

    def worked_out(self, rules: Rules, start: Position | None) -> Reckoning:
        """Settles every entry from the first. An EntryError names the line that it is about."""
        ledger, lines = Ledger(rules, start), []
        for number, entry in enumerate(self.entries):
            before = ledger.position
            try:
                transfers = settle(ledger, entry)
            except EntryError as error:
                error.line = number
                raise
            changes = tuple(new - old for new, old in zip(ledger.scores, before.scores, strict=True))
            lines.append(Line(entry, before, tuple(transfers), changes, tuple(ledger.scores)))
        if ledger.is_over and (self.riichi or self.dead):
            raise EntryError("over")
        declare(ledger, self.riichi, self.riichi)
        return Reckoning(
            tuple(lines),
            ledger.position,
            self.riichi,
            self.dead,
            tuple(ledger.penalties),
            ledger.standings(),
            ledger.is_over,
        )

    def _marked(self, mark: Mark, rules: Rules) -> "Book":
        seat, seats = index(mark.seat), self.riichi if mark.mark == "riichi" else self.dead
        check_seats([seat], rules)
        if mark.on == (seat in seats):
            raise EntryError(f"{mark.mark}-twice" if mark.on else "not-marked", seat=seat)
        if mark.on and seat in self.dead:
            raise EntryError("dead-riichi", seat=seat)
        seats = tuple(sorted(set(seats) ^ {seat}))
        return self._replace(riichi=seats) if mark.mark == "riichi" else self._replace(dead=seats)

    def _corrected(self, correction: Correction) -> "Book":
        line = index(correction.line)
        if line not in range(len(self.entries)):
            raise EntryError("no-line", value=line)
        old = self.entries[line]
        marks = old if isinstance(old, Deal) and not correction.insert else Deal(riichi=(), dead=())
        new = [_filled(correction.entry, marks)] if correction.entry else []
        kept = line if correction.insert else line + 1
        end = [Stop()] if correction.stop else []
        return self._replace(entries=(*self.entries[:line], *new, *self.entries[kept:], *end))


def _filled(entry: Entry, marks: Deal) -> Entry:
    if isinstance(entry, Deal):
        riichi = marks.riichi if entry.riichi is None else entry.riichi
        entry = replace(entry, riichi=riichi, dead=marks.dead if entry.dead is None else entry.dead)
    return _plain(entry)


def _plain(entry: T) -> T:
    """In plain integers and sorted tuples, so that equal entries compare equal and a caller's list may change."""
    given = {field.name: getattr(entry, field.name) for field in fields(entry)}
    plain: dict[str, Any] = {name: _seats(given[name]) for name in _SEAT_LISTS if name in given}
    plain |= {name: index(given[name]) for name in _NUMBERS if given.get(name) is not None}
    if "win" in given:
        plain["win"] = _plain(given["win"])
    if "wins" in given:
        plain["wins"] = tuple(sorted(map(_plain, given["wins"]), key=lambda win: win.winner))
    return replace(entry, **plain)


def _seats(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(map(index, seats)))
