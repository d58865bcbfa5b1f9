"""What one seat can read from the table: the unseen tiles, and what each player's discards and melds suggest."""

from typing import Final

from jantaku.analysis.aims import honour_han
from jantaku.game.events import Discarded, Event
from jantaku.game.player import Player
from jantaku.game.table import Table
from jantaku.tiles.kinds import EAST, HIDDEN, KINDS, ORPHAN_KINDS, TILES, dora_after, is_red, kind_of

# How a hand looks from outside
QUIET: Final = 0
OPEN: Final = 1
RIICHI: Final = 2

# The yaku that a hand's melds point to
CLOSED: Final = 0
HONOUR: Final = 1
SIMPLES: Final = 2
FLUSH: Final = 3
TRIPLETS: Final = 4
UNCLEAR: Final = 5

_EARLY: Final = 6  # discards


class Clues:
    """What everyone has seen of one player. Masks are of kinds."""

    def __init__(self, table: Table, player: Player, dora: list[int]) -> None:
        self.player = player
        self.seat = player.seat
        self.stance = RIICHI if player.riichi else QUIET if player.closed else OPEN
        self.melds = len(player.melds)
        self.discards = 0
        self.safe = 0  # they would be furiten on these
        self.passed = 0  # others' discards since the hand last changed
        self.early = 0
        self.late = 0  # thrown from the hand after the early discards
        self.last = HIDDEN  # the last kind thrown from the hand
        self.from_hand = 0
        self.streak = 0  # of tiles thrown straight from the draw
        self.by_suit = [0, 0, 0, 0]
        self.push_fold = 0  # the last three discards in base 3: 1 for folding to a riichi, 2 for pushing against it
        self.is_declared = False

        self.han = 0  # of yaku in the melds
        self.dora = player.norths
        self.suit = -1  # of a likely flush
        self.aim = CLOSED
        self._kinds = 0
        self._has_run = False
        for meld in player.melds:
            self.han += honour_han(table, player.seat, meld.tiles[0]) if EAST <= meld.tiles[0] < KINDS else 0
            self._has_run = self._has_run or meld.type == "chi"
            for tile in meld.tiles:
                self._kinds |= 1 << kind_of(tile)
                self.dora += dora[kind_of(tile)] + (1 if is_red(tile) else 0)

    def discard(self, kind: int, tsumogiri: bool, push_fold: int) -> None:
        bit = 1 << kind
        self.safe |= bit
        self.discards += 1
        self.by_suit[kind // 9] += 1
        self.push_fold = self.push_fold % 9 * 3 + push_fold
        if self.discards <= _EARLY:
            self.early |= bit
        if tsumogiri:
            self.streak += 1
        else:
            self.streak = self.passed = 0
            self.from_hand += 1
            self.last = kind
            if self.discards > _EARLY:
                self.late |= bit

    def read_melds(self, open_simples: bool) -> None:
        if self.player.closed:
            return
        for suit in range(3):
            fits = not self._kinds & ~(0b111111111 << 9 * suit | 0b1111111 << EAST)
            is_rare = self.by_suit[suit] * 5 <= self.discards - 3 and not self.early >> 9 * suit & 0b111111111
            if fits and is_rare and (self.suit < 0 or self.by_suit[suit] < self.by_suit[self.suit]):
                self.suit = suit
        if self.suit >= 0 and self._kinds >> 9 * self.suit & 0b111111111:
            self.aim = FLUSH
        elif self.han:
            self.aim = HONOUR
        elif open_simples and not self._kinds & ORPHAN_KINDS:
            self.aim = SIMPLES
        else:
            self.aim = TRIPLETS if self.melds >= 2 and not self._has_run else UNCLEAR


class Scene:
    """It reads no hand but this seat's own, so the referee's table gives the same scene as the seat's."""

    def __init__(self, table: Table, seat: int, events: list[Event]) -> None:
        self.table = table
        self.seat = seat
        self.player = table.players[seat]
        held = self.player.hand.counts
        self.unseen = table.unseen(self.player)
        self.total: int = sum(self.unseen)
        self.dora = [0] * KINDS
        for indicator in table.indicators:
            self.dora[dora_after(indicator, table.seats)] += 1

        self.clues = [Clues(table, player, self.dora) for player in table.players]
        self.mine = self.clues[seat]
        self.others = [self.clues[(seat + turn) % table.seats] for turn in range(1, table.seats)]
        shown = self._follow(events)
        for clues in self.clues:
            clues.read_melds(table.rules.open_tanyao)
        self.riichis = len([clues for clues in self.others if clues.stance == RIICHI])

        shown += [tile for player in table.players for meld in player.melds for tile in meld.from_hand]
        shown += [meld.added for player in table.players for meld in player.melds] + table.indicators
        self.reds = [
            table.rules.red_fives[red - KINDS] - held[red] - shown.count(red) for red in range(KINDS, TILES)
        ]  # unseen, by suit
        self.hidden_dora: int = sum(self.reds) + sum([self.dora[kind] * self.unseen[kind] for kind in range(KINDS)])

    def _follow(self, events: list[Event]) -> list[int]:
        """Returns the discards."""
        tiles: list[int] = []
        for event in events:
            if isinstance(event, Discarded):
                tile: int = event.tile
                tsumogiri: bool = event.tsumogiri
                tiles.append(tile)
                kind, discarder = kind_of(tile), self.clues[event.seat]
                push_fold = 0
                for other in self.clues:
                    if other is not discarder:
                        other.passed |= 1 << kind
                        if other.is_declared:
                            is_safe = other.safe >> kind & 1 or kind >= EAST
                            push_fold = max(push_fold, 2 if not is_safe else 0 if tsumogiri else 1)
                            other.safe |= 1 << kind
                discarder.discard(kind, tsumogiri, push_fold)
                if discarder.stance == RIICHI and event.riichi:
                    discarder.is_declared = True
        return tiles
