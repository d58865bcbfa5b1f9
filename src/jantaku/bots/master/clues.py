"""The reading network's inputs: what a seat can see of each opponent."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from jantaku.bots.master.inputs import Inputs
from jantaku.bots.master.tracker import DealTracker
from jantaku.game.player import Player
from jantaku.tiles.kinds import EAST, KINDS, count_kinds, is_red, kind_of, lowest_kind

# Each suit has a byte for each channel and rank. The honours are a fourth suit.
_PASSED: Final = 0
_DISCARDED: Final = 1
_TEDASHI: Final = 2
_ORDER: Final = 3
_EARLY: Final = 4
_RECENT: Final = 5
_RIICHI_TILE: Final = 6
_RECENT_TEDASHI: Final = 7
_MELDED: Final = 8
_UNSEEN: Final = 9
_DORA: Final = 10
_YAKUHAI: Final = 11
_RYANMEN: Final = 12
_SHOWN: Final = 13  # a copy in a river is one that they let go by; a copy in our hand is not
_OTHERS_RECENT: Final = 14
SUIT_INPUTS: Final = 135
OPPONENT_INPUTS: Final = 31
ONE: Final = 16  # as a byte


@final
class Clues:
    """Each has a row for each opponent of each decision."""

    def __init__(self, opponents: i64) -> None:
        self.suits = vec[u8]([0] * (opponents * 4 * SUIT_INPUTS))
        self.numbers = Inputs(opponents * OPPONENT_INPUTS)
        self.may_win = vec[u8]([0] * (opponents * KINDS))  # not certain to be safe
        self.unseen = vec[u8]([0] * (opponents * KINDS))
        self._row: i64 = 0

    def add(self, tracker: DealTracker, seat: i64) -> None:
        table = tracker.table
        tracker.catch_up()
        unseen = tracker.unseen(seat)
        seats: i64 = table.seats
        for turn in range(1, seats):
            player = table.players[(seat + turn) % seats]
            self._kinds(tracker, player, unseen)
            self._discards(tracker, player)
            self._others_discards(tracker, player)
            self._melds(tracker, player)
            self._table(tracker, player)
            self._row += 1

    def _put(self, channel: i64, kind: i64, value: i64) -> None:
        self.suits[self._row * 4 * SUIT_INPUTS + kind // 9 * (SUIT_INPUTS - 9) + 9 * channel + kind] += u8(value)

    def _kinds(self, tracker: DealTracker, player: Player, unseen: vec[i64]) -> None:
        passed = tracker.rivers[player.seat].passed
        safe = passed | player.discarded
        # A hand that is not in riichi may have let a tile pass by choice.
        certain = (safe if player.riichi else player.discarded) | (0 if tracker.table.seats == 4 else 0b11111110)
        for kind in range(i64(KINDS)):
            self.may_win[self._row * KINDS + kind] = u8(~certain >> kind & 1)
            self.unseen[self._row * KINDS + kind] = u8(unseen[kind])
            self._put(_UNSEEN, kind, 5 * unseen[kind])
            self._put(_SHOWN, kind, 8 * i64(tracker.table.shown[kind]))
            if kind < EAST and kind % 9 < 6 and not safe >> kind & 0b1001:
                ways = unseen[kind + 1] * unseen[kind + 2]
                self._put(_RYANMEN, kind, ways)
                self._put(_RYANMEN, kind + 3, ways)
        self._mark(_PASSED, passed)
        self._mark(_DISCARDED, player.discarded)
        self._mark(_DORA, tracker.dora_kinds)
        self._mark(_YAKUHAI, tracker.valued[player.seat])
        self._mark(_YAKUHAI, tracker.doubled[player.seat])
        self._put(_PASSED, KINDS, 2 * ONE)  # tells the honours from a suit

    def _mark(self, channel: i64, kinds: i64) -> None:
        while kinds:
            self._put(channel, lowest_kind(kinds), ONE)
            kinds &= kinds - 1

    def _discards(self, tracker: DealTracker, player: Player) -> None:
        river, numbers = tracker.rivers[player.seat], self.numbers
        count: i64 = len(river.kinds)
        tedashi: i64 = 0
        tsumogiri_run: i64 = 0
        later: i64 = 0  # a mask
        for back in range(count):
            place = count - 1 - back
            kind: i64 = river.kinds[place]
            if not later >> kind & 1:
                self._put(_ORDER, kind, place + 1)
            later |= 1 << kind
            self._put(_EARLY, kind, 2 * max(7 - place, 0))
            self._put(_RECENT, kind, ONE >> back)
            if river.tedashi >> place & 1:
                self._put(_TEDASHI, kind, ONE)
                self._put(_RECENT_TEDASHI, kind, ONE >> tedashi)
                tedashi += 1
            elif not tedashi:
                tsumogiri_run += 1
            if place == player.sideways:
                self._put(_RIICHI_TILE, kind, ONE)
        numbers.add(count / 10)
        numbers.add(min(count, 6) / 6)
        numbers.add(min(tsumogiri_run, 6) / 3)
        numbers.add(tedashi / 6)
        numbers.add(count_kinds(later & 0b1111100_001111100_001111100) / 4)  # threes to sevens
        numbers.add(max(player.sideways, 0) / 10)

    def _others_discards(self, tracker: DealTracker, player: Player) -> None:
        for river in tracker.rivers:
            count: i64 = 0 if river is tracker.rivers[player.seat] else len(river.kinds)
            for back in range(min(count, 5)):
                self._put(_OTHERS_RECENT, river.kinds[count - 1 - back], ONE - 3 * back)

    def _melds(self, tracker: DealTracker, player: Player) -> None:
        dora: i64 = 0
        yakuhai: i64 = 0
        for meld in player.melds:
            for tile in meld.tiles:
                self._put(_MELDED, kind_of(tile), ONE // 2)
                dora += tracker.dora[kind_of(tile)] + (1 if is_red(tile) else 0)
            yakuhai += tracker.yakuhai(player.seat, kind_of(meld.tiles[0]))
        numbers = self.numbers
        numbers.levels(len(player.melds), 1, 4)
        numbers.flag(player.closed)
        numbers.add(dora / 2)
        numbers.add(player.norths / 2)
        numbers.levels(yakuhai, 1, 2)

    def _table(self, tracker: DealTracker, player: Player) -> None:
        table, numbers = tracker.table, self.numbers
        has_rival = False
        ahead = 0.0
        for other in table.players:
            has_rival = has_rival or (other.riichi and other is not player)
            ahead += 0.25 if table.scores[other.seat] > table.scores[player.seat] else 0.0
        numbers.flag(player.riichi)
        numbers.flag(player.ippatsu)
        numbers.flag(player.seat == table.dealer)
        numbers.flag(has_rival)
        numbers.add(ahead)
        numbers.add(table.live_tiles / 70)
        numbers.add(tracker.indicators / 2)
        for option in tracker.options:
            numbers.add(option)
