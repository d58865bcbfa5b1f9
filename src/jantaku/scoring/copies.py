"""Refuses a hand that needs more copies of a tile than the set has."""

from typing import Final, NoReturn

from mypy_extensions import i64, mypyc_attr

from jantaku.scoring.result import refuse
from jantaku.shape.hand import Held
from jantaku.tiles.kinds import KINDS, NORTH, NOT_IN_PLAY, TILES, is_in_play, kind_of, lowest_kind, red_of
from jantaku.tiles.melds import Meld
from jantaku.tiles.notation import tile_name

_FIVES: Final = 1 << 4 | 1 << 13 | 1 << 22


@mypyc_attr(acyclic=True, free_list_len=1)
class Copies(Held):
    def __init__(self, players: i64) -> None:
        super().__init__(players)
        self._reds: i64 = 0  # how many of each five are red, counted from that kind's bit

    def add(self, tile: int) -> None:
        if not 0 <= tile < TILES:
            _refuse_tile(tile, self.players)
        kind = kind_of(tile)
        bit = 1 << kind
        if self.quads & bit or not is_in_play(kind, self.players):
            _refuse_tile(tile, self.players)
        self.quads |= self.triplets & bit
        self.triplets |= self.pairs & bit
        self.pairs |= self.held & bit
        self.held |= bit
        if tile >= KINDS:
            self._reds += bit
            self.red_count += 1

    def reds(self, five: i64) -> i64:
        return self._reds >> five & 7

    def so_far(self) -> Held:
        twin = Held(self.players)
        twin.held, twin.pairs, twin.triplets, twin.quads = self.held, self.pairs, self.triplets, self.quads
        twin.red_count = self.red_count
        return twin


def add_face_up(
    copies: Copies, melds: list[Meld], indicators: list[int], norths: i64, red_fives: tuple[int, ...]
) -> None:
    """Adds all that lies outside the concealed hand, and checks the fives."""
    for meld in melds:
        for tile in meld.tiles:
            copies.add(tile)
    for _ in range(norths):
        copies.add(NORTH)
    # An indicator's colour changes nothing, so a red one may be written as plain.
    fives = copies.held & _FIVES
    while fives:
        five = lowest_kind(fives)
        fives &= fives - 1
        if copies.count(five) - copies.reds(five) > 4 - red_fives[five // 9]:
            _refuse_plain(five)
    for tile in indicators:
        copies.add(tile)
    fives = copies.held & _FIVES
    while fives:
        five = lowest_kind(fives)
        fives &= fives - 1
        if copies.reds(five) and copies.reds(five) > red_fives[five // 9]:
            _refuse_reds(five, copies.reds(five), red_fives[five // 9])


def _refuse_tile(tile: int, players: int) -> NoReturn:
    if not 0 <= tile < TILES:
        refuse("impossible", f"{tile} is not a tile: tiles are 0 to 36")
    if not is_in_play(kind_of(tile), players):
        refuse("impossible", NOT_IN_PLAY)
    refuse("impossible", f"there are only four {tile_name(kind_of(tile))}, counting melds and indicators")


def _refuse_plain(five: int) -> NoReturn:
    plain, red = tile_name(five), tile_name(red_of(five))
    refuse("plain-fives", f"under these rules not every {plain} is plain: write a red one as {red}")


def _refuse_reds(five: int, count: int, in_play: int) -> NoReturn:
    refuse("red-fives", f"these rules have {in_play or 'no'} red {tile_name(five)}, and here are {count}")
