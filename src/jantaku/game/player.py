"""One player's tiles and state in a deal."""

from mypy_extensions import i64

from jantaku.game.events import Discarded
from jantaku.shape.hand import Hand
from jantaku.tiles.kinds import EAST, HIDDEN, KINDS, WHITE, count_kinds, is_orphan, kind_of
from jantaku.tiles.melds import Meld


class Player:
    """Where the tiles are hidden, `hand` stays empty and `waits` stays 0. Masks are of kinds."""

    def __init__(self, seat: int, players: int) -> None:
        self.seat: i64 = seat
        self.hand = Hand(players)
        self.is_known = False
        self.size: i64 = 0  # concealed tiles
        self.drawn: i64 = HIDDEN  # until it is discarded or used
        # Of the hand as it was before the draw
        self.least_shanten: i64 = 0  # it may be more
        self.waits: i64 = 0  # a mask

        self.melds: list[Meld] = []
        self.pons: i64 = 0  # a mask
        self.kans: i64 = 0
        self.closed = True
        self.norths: i64 = 0
        self.liable: dict[str, int] = {}  # who fed the last set of each yakuman
        self.kan_feeder: i64 = -1  # who fed the daiminkan whose replacement this player has drawn
        self.barred: i64 = 0  # a mask: the kuikae discards

        self.discards: list[Discarded] = []
        self.discarded: i64 = 0  # a mask
        self.claimed: list[int] = []  # the places in `discards` of tiles that others took
        self.sideways: i64 = -1  # the place in `discards` that marks the riichi, perhaps still to come
        self.nagashi = True  # only terminals and honours discarded, and none claimed
        self.passed = False  # let a completing tile go by

        self.riichi = False
        self.double_riichi = False
        self.ippatsu = False

    def deal(self, tiles: tuple[int, ...]) -> None:
        self.size = len(tiles)
        self.is_known = len(tiles) > 0 and tiles[0] != HIDDEN
        if self.is_known:
            self.hand.deal(list(tiles))
            self.find_waits()

    def take(self, tile: i64) -> None:
        self.size += 1
        if tile != HIDDEN:
            self.is_known = True
            self.hand.add(tile)

    def give(self, tile: i64) -> None:
        self.size -= 1
        if self.is_known:
            self.hand.remove(tile)

    def find_waits(self) -> None:
        if self.is_known:
            self.least_shanten = self.hand.shanten()
            self.waits = 0 if self.least_shanten else self.hand.waits()

    def discard(self, event: Discarded, tile: i64, riichi: bool) -> None:
        self.give(tile)
        if self.drawn != HIDDEN and self.least_shanten > 1:
            self.least_shanten -= 0 if tile == self.drawn else 1  # one exchange brings a hand one step closer at most
        elif tile != self.drawn:
            self.find_waits()
        self.drawn = HIDDEN
        self.barred = 0
        self.kan_feeder = -1
        self.ippatsu = riichi
        if riichi:
            self.riichi = True
            self.sideways = len(self.discards)
        self.discards.append(event)
        self.discarded |= 1 << kind_of(tile)
        if not is_orphan(kind_of(tile)):
            self.nagashi = False

    def lose_discard(self) -> None:
        place = len(self.discards) - 1
        self.claimed.append(place)
        self.nagashi = False
        if self.sideways == place:
            self.sideways += 1

    def lay(self, meld: Meld, own: list[int]) -> None:
        """`own` are the tiles that leave the hand now."""
        for tile in own:
            self.give(tile)
        self.drawn = HIDDEN
        kind = kind_of(meld.tiles[0])
        meld_type = meld.type
        self.kan_feeder = meld.source if meld_type == "daiminkan" else -1
        if meld_type == "kakan":
            self.melds[self.melds.index(self.pon_of(kind))] = meld
            self.pons ^= 1 << kind
        else:
            self.melds.append(meld)
        if meld_type == "pon":
            self.pons |= 1 << kind
        elif meld_type != "chi":
            self.kans += 1
            self.find_waits()
        if meld_type != "ankan":
            self.closed = False

    def pon_of(self, kind: i64) -> Meld:
        for meld in self.melds:
            if meld.type == "pon" and kind_of(meld.called) == kind:
                return meld
        raise LookupError("no such pon")

    def note_liability(self, meld: Meld, counts_ankan: bool, for_four_kans: bool) -> None:
        """After a pon or daiminkan."""
        kind = kind_of(meld.called)
        honours: i64 = 0
        kans = 0
        for laid in self.melds:
            if counts_ankan or laid.type != "ankan":
                honours |= 1 << kind_of(laid.tiles[0])
                kans += len(laid.tiles) - 3
        if kind >= WHITE and count_kinds(honours >> WHITE) == 3:
            self.liable["daisangen"] = meld.source
        if EAST <= kind < WHITE and honours >> EAST & 0b1111 == 0b1111:
            self.liable["daisuushii"] = meld.source
        if for_four_kans and kans == 4:
            self.liable["suukantsu"] = meld.source

    def is_furiten(self) -> bool:
        return self.passed or self.waits & self.discarded != 0

    def is_ready(self, waits: i64, melds_count: bool) -> bool:
        """Whether these waits make the hand tenpai: not if the player holds all four of each."""
        if waits and melds_count and self.melds:
            copies = self.hand.counts[:KINDS]
            for meld in self.melds:
                for tile in meld.tiles:
                    copies[kind_of(tile)] += 1
                    if copies[kind_of(tile)] == 4:
                        waits &= ~(1 << kind_of(tile))
        return waits != 0
