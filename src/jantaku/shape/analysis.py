"""How far a hand is from ready, and which tiles bring it closer. `unseen` counts the copies left of each kind."""

from dataclasses import dataclass
from operator import index
from typing import SupportsIndex

from jantaku.shape.hand import Hand, checked_hand
from jantaku.tiles.given import Tiles, tile_list
from jantaku.tiles.kinds import KINDS, kinds_in


@dataclass(frozen=True, slots=True)
class Prospect:
    """Where a hand of 3n+1 tiles stands."""

    shanten: int
    useful: dict[int, int]  # copies left of each kind that brings it closer; at 0 shanten, the waits

    @property
    def outs(self) -> int:
        return sum(self.useful.values())


def useful_tiles(tiles: Tiles, *, players: SupportsIndex = 4) -> list[int]:
    """The kinds that lower a hand's shanten (ukeire), which in tenpai are its waits. Leave melds out."""
    hand = checked_hand(tile_list(tiles), index(players))
    if hand.size % 3 == 2:
        raise ValueError(f"discard first: a hand that is to draw has {hand.size - 1} tiles, not {hand.size}")
    return kinds_in(hand.useful())


def not_held(hand: Hand) -> list[int]:
    """What is unseen where nothing is known but the hand."""
    return [4 - copies for copies in hand.counts[:KINDS]]


def prospect_of(hand: Hand, unseen: list[int]) -> Prospect:
    return Prospect(hand.shanten(), {kind: unseen[kind] for kind in kinds_in(hand.useful())})


def discards_of(hand: Hand, unseen: list[int]) -> dict[int, Prospect]:
    """The prospect after each discard, best first."""
    after = {}
    for tile in dict.fromkeys(hand.tiles()):
        hand.remove(tile)
        after[tile] = prospect_of(hand, unseen)
        hand.add(tile)
    return dict(sorted(after.items(), key=lambda item: (item[1].shanten, -item[1].outs, item[0] >= KINDS)))
