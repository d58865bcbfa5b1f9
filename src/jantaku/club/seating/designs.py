"""Rounds in which no two players meet twice (the social golfer problem), built by algebra.

Swapping players at random gives out well before these do: it seldom finds even 20 players for 5 rounds.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random

Round = list[list[int]]  # tables of players

_STEPS = 150_000  # of the search for one starter. Counted and not timed, so that a seed gives one plan everywhere
_RESTART = 1500
_PERIODS = 3  # that are tried
_LARGEST_STARTER = 120  # players; in a larger hall, swapping finds a plan with ease


def design(players: int, rounds: int, size: int, random: Random) -> list[Round] | None:
    """At least so many rounds without a repeat, or None where none were found. The players fill their tables."""
    if len(found := transversal(players // size, size)) >= rounds:
        return found
    if rounds > (players - 1) // (size - 1) or players < size * size or players > _LARGEST_STARTER:
        return None
    periods = [period for period in range(rounds, players // size + rounds + 1) if _may_have(players, period, size)]
    starters = (_Starter(players, period, size).developed(random) for period in periods[:_PERIODS])
    return next(filter(None, starters), None)


def transversal(tables: int, size: int) -> list[Round]:
    """A resolvable transversal design over a finite field: a round for each table, if `tables` is a prime power.

    The players stand in `size` columns, each a copy of the field. A round is a family of parallel lines, and two
    points lie on one line only.
    """
    prime = next((factor for factor in range(2, tables + 1) if tables % factor == 0), 0)
    digits = [prime**power for power in range(tables.bit_length()) if prime**power < tables]
    if tables < size or prime ** len(digits) != tables:
        return [[list(range(table * size, (table + 1) * size)) for table in range(tables)]]

    def add(first: int, second: int, times: int = 1) -> int:
        return sum((first // digit + times * (second // digit)) % prime * digit for digit in digits)

    def powers(overflow: int) -> list[int]:
        """Of x, among the polynomials in which x to the field's degree is `overflow`."""
        found = [1]
        while len(found) < tables - 1:
            top, rest = divmod(found[-1], digits[-1])
            found.append(add(rest * prime, overflow, top))
        return found

    units = next(found for found in map(powers, range(1, tables)) if len({0, *found}) == tables)
    slopes = [[0] * size, *([0, *(units * 2)[nth : nth + size - 1]] for nth in range(tables - 1))]
    rounds = [
        [[column * tables + add(table, step) for column, step in enumerate(slope)] for table in range(tables)]
        for slope in slopes
    ]
    if tables % size == 0:  # each column has yet to meet within itself
        rounds += [
            [[column * tables + player for player in table] for column in range(size) for table in inner]
            for inner in transversal(tables // size, size)
        ]
    return rounds


def _may_have(players: int, period: int, size: int) -> bool:
    """Whether there are as many differences as a starter needs."""
    cycles, fixed = divmod(players, period)
    differences = cycles * (cycles - 1) // 2 * period + cycles * ((period - 1) // 2)
    needed = players * (size - 1) // 2 - fixed * (size - 1)
    return fixed <= players // size and cycles >= size - 1 and needed <= differences


class _Starter:
    """A first round from which all others follow, as each player moves one place along a cycle of `period` players.

    Two pairs become each other when they have the same difference, so the round may use each difference once.
    Players who are left over from the cycles stay put, each at a table of their own.
    """

    def __init__(self, players: int, period: int, size: int) -> None:
        self._players, self._period, self._size = players, period, size
        self._moving = players - players % period
        self._steps = 0
        # A bit for each pair's difference, and none for a pair that would meet again within the period.
        self._difference = [[0] * players for _ in range(players)]
        bits: dict[tuple[int, int, int], int] = {}
        for first, second in combinations(range(players), 2):
            cycle, other, gap = first // period, second // period, (second - first) % period
            if first >= self._moving or (cycle == other and 2 * gap == period):
                continue
            if second >= self._moving:
                other, gap = second, 0
            elif cycle == other:
                gap = min(gap, period - gap)
            bit = bits.setdefault((cycle, other, gap), 1 << len(bits))
            self._difference[first][second] = self._difference[second][first] = bit

    def developed(self, random: Random) -> list[Round] | None:
        for _ in range(_STEPS // _RESTART):
            self._steps = _RESTART
            waiting = [*range(self._moving, self._players), *random.sample(range(self._moving), self._moving)]
            if first := self._seat(waiting, 0):
                return [[[self._moved(one, turn) for one in table] for table in first] for turn in range(self._period)]
        return None

    def _moved(self, player: int, turns: int) -> int:
        place = player % self._period
        return player if player >= self._moving else player - place + (place + turns) % self._period

    def _seat(self, waiting: list[int], used: int) -> Round | None:
        for table, taken in self._tables(waiting[:1], waiting[1:], used):
            rest = [player for player in waiting if player not in table]
            if (others := self._seat(rest, taken) if rest else []) is not None:
                return [table, *others]
        return None

    def _tables(self, table: list[int], waiting: list[int], used: int) -> Iterator[tuple[list[int], int]]:
        self._steps -= 1
        newest = self._difference[table[-1]]
        waiting = [player for player in waiting if newest[player] & ~used]
        for nth, player in enumerate(waiting):
            if self._steps < 0:
                return
            taken = used
            for other in table:
                bit = self._difference[player][other]
                if taken & bit:
                    break
                taken |= bit
            else:
                if len(table) + 1 == self._size:
                    yield [*table, player], taken
                else:
                    yield from self._tables([*table, player], waiting[nth + 1 :], taken)
