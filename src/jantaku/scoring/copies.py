"""Refuses a hand that needs more copies of a tile than the set has."""

from mypy_extensions import i64, mypyc_attr

from jantaku.rules import Rules
from jantaku.scoring.result import refuse
from jantaku.tiles.kinds import KINDS, NORTH, TILES, is_in_play, is_red, kind_of
from jantaku.tiles.melds import Meld
from jantaku.tiles.notation import tile_name


@mypyc_attr(acyclic=True, free_list_len=1)
class Copies:
    def __init__(self, players: int) -> None:
        self.players = players
        # Masks of the kinds with at least this many copies
        self.one: i64 = 0
        self.two: i64 = 0
        self.three: i64 = 0
        self.four: i64 = 0
        self.reds: list[int] = []

    def add(self, tile: int) -> None:
        if not 0 <= tile < TILES:
            refuse("impossible", f"{tile} is not a tile: tiles are 0 to 36")
        kind = kind_of(tile)
        if not is_in_play(kind, self.players):
            refuse("impossible", "three-player mahjong has no 2m to 8m")
        bit = i64(1) << i64(kind)
        if self.four & bit:
            refuse("impossible", f"there are only four {tile_name(kind)}, counting melds and indicators")
        self.four |= self.three & bit
        self.three |= self.two & bit
        self.two |= self.one & bit
        self.one |= bit
        if is_red(tile):
            self.reds.append(tile)

    def count(self, kind: i64) -> int:
        return int((self.one >> kind & 1) + (self.two >> kind & 1) + (self.three >> kind & 1) + (self.four >> kind & 1))


def count_copies(tiles: list[int], melds: list[Meld], indicators: list[int], norths: int, rules: Rules) -> Copies:
    red_fives = rules.red_fives
    copies = Copies(rules.players)
    for tile in tiles:
        copies.add(tile)
    for meld in melds:
        for tile in meld.tiles:
            copies.add(tile)
    for _ in range(norths):
        copies.add(NORTH)
    # An indicator's colour changes nothing, so a red one may be written as plain.
    for red in range(KINDS, TILES):
        five = kind_of(red)
        plain = 4 - red_fives[red - KINDS]
        if copies.count(five) > plain and copies.count(five) - copies.reds.count(red) > plain:
            refuse(
                "plain-fives",
                f"under these rules not every {tile_name(five)} is plain: write a red one as {tile_name(red)}",
            )
    for tile in indicators:
        copies.add(tile)
    for red in copies.reds:
        if (count := copies.reds.count(red)) > (in_play := red_fives[red - KINDS]):
            refuse(
                "red-fives", f"these rules have {in_play or 'no'} red {tile_name(kind_of(red))}, and here are {count}"
            )
    return copies
