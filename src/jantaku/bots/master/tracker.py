"""Follows one deal. Of other seats it keeps only what lies face up, even from the referee's table."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from jantaku.analysis.aims import honour_han
from jantaku.bots.master.book import Book
from jantaku.bots.master.stakes import Stakes
from jantaku.game.events import Discarded, Event
from jantaku.game.table import Table
from jantaku.tiles.kinds import EAST, KINDS, dora_after, kind_of


@final
class River:
    """One seat's discards."""

    def __init__(self) -> None:
        self.kinds: list[int] = []
        self.tedashi: i64 = 0  # a mask of places in `kinds`
        self.passed: i64 = 0  # a mask: the kinds that anyone has discarded since this hand last changed


@final
class DealTracker:
    """The deal's events begin at `events[start]`, and `stakes` are by seat."""

    def __init__(self, table: Table, events: list[Event], start: i64, stakes: list[Stakes]) -> None:
        self.table = table
        self.stakes = stakes
        self.book = Book()
        self.rivers = [River() for _ in range(table.seats)]
        self.dora = vec[i64]([0] * KINDS)
        self.dora_kinds: i64 = 0
        self.indicators: i64 = 0  # that `dora` has counted
        # By seat, masks of the honours whose triplet has a han, and two
        self.valued = vec[i64]([0] * table.seats)
        self.doubled = vec[i64]([0] * table.seats)
        for seat in range(table.seats):
            for kind in range(EAST, KINDS):
                han = honour_han(table, seat, kind)
                self.valued[seat] |= min(han, 1) << kind
                self.doubled[seat] |= han // 2 << kind

        rules = table.rules
        switches = [rules.open_tanyao, rules.ippatsu, rules.ura_dora, rules.kan_dora, rules.kuikae, rules.bust]
        numbers = [4 - table.seats, sum(rules.red_fives) / 3, table.minimum_han - 1]
        self.options = vec[float]([float(each) for each in [*switches, *numbers]])  # those that change good play
        self.open_tanyao: bool = rules.open_tanyao
        self.rounds: i64 = rules.rounds
        self._events = events
        self._read = start

    def catch_up(self) -> None:
        for at in range(self._read, len(self._events)):
            event = self._events[at]
            if type(event) is Discarded:
                self._see(event.seat, kind_of(event.tile), event.tsumogiri, event.riichi)
        self._read = len(self._events)
        while self.indicators < len(self.table.indicators):
            kind = dora_after(self.table.indicators[self.indicators], self.table.seats)
            self.dora[kind] += 1
            self.dora_kinds |= 1 << kind
            self.indicators += 1

    def _see(self, seat: i64, kind: i64, tsumogiri: bool, riichi: bool) -> None:
        for river in self.rivers:
            river.passed |= 1 << kind
        own = self.rivers[seat]
        if not tsumogiri:
            own.tedashi |= 1 << len(own.kinds)
        if riichi or not tsumogiri:
            own.passed = 0
        own.kinds.append(int(kind))

    def unseen(self, seat: i64) -> vec[i64]:
        return vec[i64]([copies for copies in self.table.unseen(self.table.players[seat])])  # noqa: C416 - it is faster

    def yakuhai(self, seat: i64, kind: i64) -> i64:
        """The han of a triplet."""
        return (self.valued[seat] >> kind & 1) + (self.doubled[seat] >> kind & 1)
