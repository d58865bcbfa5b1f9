"""Seating plans: no repeats first, then teams or countries apart, and winds as even as can be."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

import numpy as np

from jantaku.club.seating.designs import Round, design, transversal
from jantaku.club.seating.search import Pairs, improved, meetings, relabelled
from jantaku.club.seating.winds import with_even_winds

MAX_PLAYERS = 500
MAX_ROUNDS = 40


def plan(
    players: int,
    rounds: int,
    size: int = 4,
    *,
    groups: Sequence[str] = (),
    before: Sequence[Round] = (),
    seed: int = 0,
) -> list[Round]:
    """Players who do not fill a table sit out in turn.

    `groups` has each player's team or country, or "". `before` has the rounds already played; a number there that
    is not below `players` is somebody who has left.
    """
    _check(players, rounds, size)
    random = Random(seed)
    wishes = _apart(groups, players)
    if before:
        first = [
            _tables([one for one in random.sample(range(players), players) if one not in out], size)
            for out in _sitting_out(random.sample(range(players), players), rounds, size, before)
        ]
    else:
        first = _designed(players, rounds, size, groups, random)
        if wishes.any():
            first = relabelled(first, wishes)
    return with_even_winds(improved(first, _met(before, players), wishes, seed), before)


def swiss(
    players: int,
    size: int = 4,
    *,
    groups: Sequence[str] = (),
    before: Sequence[Round] = (),
    seed: int = 0,
) -> Round:
    """One round for players who are numbered by their standing: as near as can be to equals, without repeats."""
    _check(players, 1, size)
    (out,) = _sitting_out(range(players - 1, -1, -1), 1, size, before)
    playing = [player for player in range(players) if player not in out]
    rank = np.searchsorted(playing, np.arange(players))
    wishes = np.maximum(abs(rank - rank[:, None]) - size + 1, 0) ** 2 + _apart(groups, players) * players**2
    (tables,) = improved([_tables(playing, size)], _met(before, players), wishes, seed)
    return with_even_winds([sorted(tables, key=min)], before)[0]


def repeats(rounds: Sequence[Round]) -> int:
    """Meetings of two players who had met before."""
    pairs = [pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2)]
    return len(pairs) - len(set(pairs))


def _check(players: int, rounds: int, size: int) -> None:
    if not size <= players <= MAX_PLAYERS:
        raise ValueError(f"a plan is for {size} to {MAX_PLAYERS} players")
    if not 1 <= rounds <= MAX_ROUNDS:
        raise ValueError(f"a plan has 1 to {MAX_ROUNDS} rounds")


def _tables(players: Sequence[int], size: int) -> Round:
    return [list(players[first : first + size]) for first in range(0, len(players), size)]


def _apart(groups: Sequence[str], players: int) -> Pairs:
    labels = np.array(groups or [""] * players)
    return np.asarray((labels == labels[:, None]) & (labels != "") & ~np.eye(players, dtype=bool), np.int64)


def _met(before: Sequence[Round], players: int) -> Pairs:
    return meetings([[[one for one in table if one < players] for table in tables] for tables in before], players)


def _sitting_out(order: Sequence[int], rounds: int, size: int, before: Sequence[Round]) -> list[list[int]]:
    """For each round, those who have played most, and among equals the first in this order."""
    games = Counter(player for tables in before for table in tables for player in table)
    out = []
    for _ in range(rounds):
        out.append(sorted(order, key=lambda one: -games[one])[: len(order) % size])
        games.subtract(out[-1])
    return out


def _designed(players: int, rounds: int, size: int, groups: Sequence[str], random: Random) -> list[Round]:
    """The best start that algebra has. Whoever is left over takes the seat of one who sits out."""
    seated = players - players % size
    # Those who share a table in a spare round never meet, so that is where a team goes.
    found = (design(seated, rounds + 1, size, random) if any(groups) else None) or design(seated, rounds, size, random)
    found = found or transversal(seated // size, size)
    order = random.sample(range(players), players)
    if any(groups):
        sizes = Counter(groups)
        order.sort(key=lambda player: (not groups[player], -sizes[groups[player]], groups[player]))
    holder = dict(zip([player for table in found[-1] for player in table], order, strict=False))
    chosen = [[holder[player] for table in tables for player in table] for tables in found[:rounds]]
    chosen += [random.sample(order[:seated], seated) for _ in range(rounds - len(chosen))]
    for seats, out in zip(chosen, _sitting_out(order[::-1], rounds, size, ()), strict=True):
        coming = [player for player in order[seated:] if player not in out]
        seats[:] = [coming.pop() if player in out else player for player in seats]
    return [_tables(seats, size) for seats in chosen]
