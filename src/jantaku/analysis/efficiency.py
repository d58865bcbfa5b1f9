"""Tile efficiency: the shanten after each discard, and its useful tiles (ukeire)."""

from jantaku.shape.hand import Hand
from jantaku.tiles.kinds import EAST, KINDS, kind_of


class Candidate:
    """A discard. `outs` is 0 until `nearest` counts it."""

    def __init__(self, tile: int, shanten: int) -> None:
        self.tile = tile
        self.shanten = shanten
        self.outs = 0


def candidates(hand: Hand, tiles: list[int]) -> list[Candidate]:
    """The shanten that discarding each of these tiles leaves."""
    found: list[Candidate] = []
    for tile in tiles:
        hand.remove(tile)
        found.append(Candidate(tile, hand.shanten()))
        hand.add(tile)
    return found


def nearest(hand: Hand, among: list[Candidate], unseen: list[int]) -> list[Candidate]:
    """The candidates with the least shanten, their outs counted."""
    least = min([candidate.shanten for candidate in among])
    best = [candidate for candidate in among if candidate.shanten == least]
    for candidate in best:
        hand.remove(candidate.tile)
        candidate.outs = outs(hand, unseen)
        hand.add(candidate.tile)
    return best


def outs(hand: Hand, unseen: list[int]) -> int:
    """The unseen tiles that would bring the hand a step nearer."""
    useful = hand.useful()
    count = 0
    for kind in range(KINDS):
        if useful >> kind & 1:
            count += unseen[kind]
    return count


def runs_through(tile: int) -> int:
    """How many different runs a tile can be part of, with four players: 0 for an honour, and 3 at most."""
    kind = kind_of(tile)
    return 0 if kind >= EAST else 1 + min(min(kind % 9, 8 - kind % 9), 2)


def connections(tile: int, unseen: list[int]) -> int:
    """The unseen tiles that would make a pair or a partial run with this one."""
    kind = kind_of(tile)
    if kind >= EAST:
        return unseen[kind]
    rank = kind % 9
    return sum(unseen[kind - min(rank, 2) : kind + min(8 - rank, 2) + 1])


def is_isolated(hand: Hand, tile: int) -> bool:
    """Whether a held tile has no twin and no neighbour within two steps."""
    kind = kind_of(tile)
    if hand.counts[kind] > 1:
        return False
    suit = int(hand.held) >> kind // 9 * 9 & 0b111111111
    return kind >= EAST or not suit << 2 >> kind % 9 & 0b11011
