"""Concealed tiles, with their shanten and waits.

Each suit's counts, read as a base-5 key, name a class of equally distant holdings. Two lookups merge
the four classes in pairs and a third gives the answer. ``tools/shanten_tables.py`` builds the tables.
"""

import zlib
from pathlib import Path
from typing import Final

from mypy_extensions import i64, mypyc_attr

from jantaku import shape
from jantaku.tiles.kinds import (
    ALL_KINDS,
    KINDS,
    NOT_IN_PLAY,
    ORPHAN_KINDS,
    TILES,
    count_kinds,
    is_in_play,
    kind_of,
    kinds_in,
    lowest_kind,
    red_of,
)
from jantaku.tiles.notation import tile_name

TABLES: Final = zlib.decompress(Path(shape.__file__).with_name("shanten.bin").read_bytes())
HONOURS_AT: Final = 1_953_125  # 5 ** 9
HALVES_AT: Final = HONOURS_AT + 78_125  # 5 ** 7
MISSING_AT: Final = HALVES_AT + 65_536
STEP: Final[list[int]] = [5 ** (kind % 9) for kind in range(KINDS)]
# Each step is the first of two bytes times the square of the second.
_STEP_FACTORS: Final = bytes([1, 1, 5, 1, 1, 5, 5, 5, 1, 25, 5, 25, 1, 125, 5, 125, 25, 125] * 4)
_MIDDLE_CHARACTERS: Final = 0b11111110  # which three players leave out
_NO_TILES: Final[list[int]] = [0] * TILES


@mypyc_attr(acyclic=True, free_list_len=1)
class Held:
    """Tiles as masks, which is all that scoring needs of a hand."""

    def __init__(self, players: i64) -> None:
        self.players = players
        # The kinds with at least one, two, three and four copies
        self.held: i64 = 0
        self.pairs: i64 = 0
        self.triplets: i64 = 0
        self.quads: i64 = 0
        self.red_count: i64 = 0

    def count(self, kind: i64) -> i64:
        return (
            (self.held >> kind & 1) + (self.pairs >> kind & 1) + (self.triplets >> kind & 1) + (self.quads >> kind & 1)
        )

    def seven_pairs_shanten(self) -> int:
        """Meaningful only for a hand without melds, as is `orphans_shanten`."""
        return int(seven_pairs_shanten(self.held, self.pairs))

    def orphans_shanten(self) -> int:
        return int(orphans_shanten(self.held, self.pairs))


@mypyc_attr(acyclic=True, free_list_len=1)
class Hand(Held):
    """Takes at most 14 tiles and four of a kind, unchecked. Melds are implied by the size."""

    def __init__(self, players: i64) -> None:
        super().__init__(players)
        self.counts = _NO_TILES.copy()  # a red five counts under its kind and under itself
        self.size: i64 = 0
        self.reds: i64 = 0  # a mask: the fives of which a red one is held
        self._characters: i64 = 0 if players == 4 else HONOURS_AT
        self._circles: i64 = 0
        self._bamboo: i64 = 0
        self._honours: i64 = HONOURS_AT

    def add(self, tile: i64) -> None:
        self._change(tile, 1)

    def remove(self, tile: i64) -> None:
        self._change(tile, -1)

    def deal(self, tiles: list[int]) -> None:
        """Gives an empty hand its tiles, faster than adding them one by one."""
        one: i64 = 0
        two: i64 = 0
        three: i64 = 0
        four: i64 = 0
        counts = self.counts
        for tile in tiles:
            kind: i64 = tile
            if kind >= KINDS:
                counts[kind] += 1
                kind = kind_of(kind)
                self.reds |= 1 << kind
                self.red_count += 1
            bit = 1 << kind
            counts[kind] = int(1 + (one >> kind & 1) + (two >> kind & 1) + (three >> kind & 1))
            four |= three & bit
            three |= two & bit
            two |= one & bit
            one |= bit
            self._move_key(kind, 1)
            self.size += 1
        self.held, self.pairs, self.triplets, self.quads = one, two, three, four

    def _change(self, kind: i64, by: i64) -> None:
        if kind >= KINDS:
            reds: i64 = self.counts[kind] + by
            self.counts[kind] = int(reds)
            kind = (kind - KINDS) * 9 + 4
            self.reds = self.reds & ~(1 << kind) | (1 << kind if reds else i64(0))
            self.red_count += by
        before: i64 = self.counts[kind]
        self.counts[kind] = int(before + by)
        self.size += by
        self._move_key(kind, by)
        nth = before + 1 if by > 0 else before  # which copy came or went
        bit = 1 << kind
        if nth == 1:
            self.held ^= bit
        elif nth == 2:
            self.pairs ^= bit
        elif nth == 3:
            self.triplets ^= bit
        else:
            self.quads ^= bit

    def _move_key(self, kind: i64, by: i64) -> None:
        step = step_of(kind)
        if kind >= 27:
            self._honours += by * step
        elif kind >= 18:
            self._bamboo += by * step
        elif kind >= 9:
            self._circles += by * step
        elif self.players == 4:
            self._characters += by * step
        else:  # 1m and 9m alone make no run, so they are keyed as two honours
            self._characters += by * (1 if kind == 0 else 5)

    def suit_key(self, suit: i64) -> i64:
        """The honours are suit 3."""
        if suit < 2:
            return self._circles if suit else self._characters
        return self._honours if suit == 3 else self._bamboo

    @property
    def orphans(self) -> int:
        """How many different terminals and honours."""
        return int(count_kinds(self.held & ORPHAN_KINDS))

    def copy(self) -> "Hand":
        return hand_of(self.tiles(), self.players)

    def only(self, kinds: int) -> "Hand":
        """The tiles of these kinds, as a hand that needs as many sets as this one, and takes no other shape."""
        part = Hand(self.players)
        for kind in kinds_in(self.held & kinds):
            for _ in range(self.counts[kind]):
                part.add(kind)
        part.size = self.size // 3 * 3
        return part

    def copies(self, tile: i64) -> int:
        """How many of exactly this tile: a red five is not a plain one."""
        if tile == 4 or tile == 13 or tile == 22:
            return self.counts[tile] - self.counts[red_of(tile)]
        return self.counts[tile]

    def tiles(self) -> list[int]:
        tiles: list[int] = []
        kinds = self.held
        while kinds:
            kind = lowest_kind(kinds)
            kinds &= kinds - 1
            plain: i64 = self.counts[kind]
            if self.reds >> kind & 1:
                red = red_of(kind)
                plain -= self.counts[red]
                tiles += [red] * self.counts[red]
            for _ in range(plain):
                tiles.append(kind)
        return tiles

    def regular_shanten(self) -> int:
        """The distance from sets and a pair."""
        return int(standard_shanten(self._characters, self._circles, self._bamboo, self._honours, self.size))

    def shanten_without(self, one: i64, every: i64, sets: i64) -> i64:
        """The distance from `sets` sets and a pair, less a copy of each kind in one mask and all copies in another."""
        characters, circles, bamboo, honours = self._characters, self._circles, self._bamboo, self._honours
        kinds = (one | every) & self.held
        while kinds:
            kind = lowest_kind(kinds)
            kinds &= kinds - 1
            self._move_key(kind, -self.count(kind) if every >> kind & 1 else i64(-1))
        shanten = standard_shanten(self._characters, self._circles, self._bamboo, self._honours, 3 * sets)
        self._characters, self._circles, self._bamboo, self._honours = characters, circles, bamboo, honours
        return shanten

    def shanten(self) -> int:
        """0 is ready and -1 is complete."""
        least = standard_shanten(self._characters, self._circles, self._bamboo, self._honours, self.size)
        if self.size >= 13:
            least = min(least, min(seven_pairs_shanten(self.held, self.pairs), orphans_shanten(self.held, self.pairs)))
        return int(least)

    def useful(self) -> int:
        """The mask of kinds that bring a hand a step closer: with 3n+2 tiles, after one discard or another."""
        return self._useful_among(ALL_KINDS, self.shanten())

    def waits(self) -> int:
        """The mask of kinds that complete a hand of 3n+1 tiles. A fifth copy is no wait."""
        if self.shanten():
            return 0
        # A winning tile is the same as a held one or next to it, unless it is the thirteenth orphan.
        near = self.held | self.held << 1 | self.held >> 1
        return self._useful_among(ORPHAN_KINDS if not self.held & ~ORPHAN_KINDS else near & ALL_KINDS, 0)

    def _useful_among(self, kinds: i64, now: i64) -> int:
        """A draw changes one suit's class, so the other three are looked up once."""
        tables, by_sets = TABLES, MISSING_AT + (self.size // 3 << 16)
        mask: i64 = 0
        kinds &= ~self.quads if self.players == 4 else ~self.quads & ~_MIDDLE_CHARACTERS
        for suit in range(i64(4)):
            ranks = kinds >> 9 * suit & 0x1FF
            if not ranks:
                continue
            # Both merges are symmetric, so the suit that changes can always come second.
            key, partner = self.suit_key(suit), i64(tables[self.suit_key(suit ^ 1)])
            others = _merge(HALVES_AT, tables[self.suit_key(suit ^ 2)], tables[self.suit_key(suit ^ 3)])
            halves, missing = HALVES_AT + (partner << 8), by_sets + (others << 8)
            step: i64 = 1
            bit = 1 << 9 * suit
            while ranks:
                if ranks & 1 and i64(tables[missing + tables[halves + tables[key + step]]]) <= now:
                    mask |= bit
                step = step * 5 if suit or self.players == 4 else i64(5)
                ranks >>= 1
                bit <<= 1
        if self.size >= 13:
            single = self.held & ~self.pairs
            if seven_pairs_shanten(self.held, self.pairs) == now:
                mask |= single | (~self.held if count_kinds(self.held) < 7 else i64(0))
            if orphans_shanten(self.held, self.pairs) == now:
                mask |= ORPHAN_KINDS & (~self.held if self.pairs & ORPHAN_KINDS else ~self.pairs)
        return int(mask & kinds)


def step_of(kind: i64) -> i64:
    """`STEP[kind]`, from bytes, which compiled code reads much faster than a list."""
    low: i64 = _STEP_FACTORS[2 * kind]
    high: i64 = _STEP_FACTORS[2 * kind + 1]
    return low * high * high


def standard_shanten(characters: i64, circles: i64, bamboo: i64, honours: i64, size: i64) -> i64:
    left = _merge(HALVES_AT, TABLES[characters], TABLES[circles])
    right = _merge(HALVES_AT, TABLES[bamboo], TABLES[honours])
    return _merge(MISSING_AT + (size // 3 << 16), left, right) - 1


def _merge(table: i64, left: i64, right: i64) -> i64:
    return TABLES[table + (left << 8) + right]


def seven_pairs_shanten(held: i64, pairs: i64) -> i64:
    return 13 - count_kinds(pairs) - min(count_kinds(held), 7)


def orphans_shanten(held: i64, pairs: i64) -> i64:
    return 13 - count_kinds(held & ORPHAN_KINDS) - (1 if pairs & ORPHAN_KINDS else 0)


def hand_of(tiles: list[int], players: int) -> Hand:
    hand = Hand(players)
    hand.deal(tiles)
    return hand


def checked_hand(tiles: list[int], players: int) -> Hand:
    """A hand from a caller's tiles. Raises ValueError where no hand could hold them."""
    if players != 4 and players != 3:
        raise ValueError(f"there are three or four players, not {players}")
    if len(tiles) > 14 or len(tiles) % 3 == 0:
        raise ValueError(f"a hand has 13 or 14 tiles, less three for each meld, not {len(tiles)}")
    hand = Hand(players)
    for tile in tiles:
        if not 0 <= tile < TILES:
            raise ValueError(f"{tile} is not a tile: tiles are 0 to 36")
        kind = kind_of(tile)
        if not is_in_play(kind, players):
            raise ValueError(NOT_IN_PLAY)
        if hand.counts[kind] == 4:
            raise ValueError(f"there are only four {tile_name(kind)}")
        hand.add(tile)
    return hand
