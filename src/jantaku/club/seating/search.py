"""Improves rounds by swapping two players at a time (tabu search)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from jantaku.club.seating.designs import Round

Pairs = NDArray[np.int64]  # a number for every two players

REPEAT = 1 << 32  # outweighs any wish
_AGAIN = REPEAT >> 2  # for each earlier meeting, which spreads the repeats that cannot be avoided
_NEVER = 1 << 60
_CANDIDATES = 24  # players whose every swap is weighed in one step
_STEPS = 8000
_SEATS_WEIGHED = 25_000_000  # a large hall gets fewer steps, as each takes longer


def meetings(rounds: Sequence[Round], players: int) -> Pairs:
    """How often each two have shared a table."""
    met = np.zeros((players, players), np.int64)
    for tables in rounds:
        for table in tables:
            met[np.ix_(table, table)] += 1
    np.fill_diagonal(met, 0)
    return met


def improved(rounds: Sequence[Round], met_before: Pairs, wishes: Pairs, seed: int) -> list[Round]:
    """The best rounds found. `wishes` is the cost of each meeting of two players. Who sits out does not change."""
    seats = np.array(rounds, np.int64)
    count, tables, size = seats.shape
    order = seats.reshape(count, -1)  # the same memory
    met = met_before + meetings(rounds, len(wishes))
    random = np.random.default_rng(seed)
    resting = np.zeros((count, len(wishes)), np.int64)  # the step until which each player stays put
    table_of = np.arange(tables * size) // size
    others = 1 - np.eye(size, dtype=np.int64)
    best, cost, lowest = seats.copy(), 0, 0

    def price(first: Pairs, second: Pairs, less: int) -> Pairs:
        times = met[first, second] - less
        return np.asarray(wishes[first, second] + REPEAT * (times > 0) + _AGAIN * times)

    for step in range(1, min(_STEPS, _SEATS_WEIGHED // (seats.size + _CANDIDATES * tables * size))):
        staying = (price(seats[..., None], seats[..., None, :], 1) * others).sum(-1).reshape(count, -1)
        unhappy = np.flatnonzero(staying)
        if tables < 2 or not unhappy.size:
            return list(seats.tolist())
        if unhappy.size > _CANDIDATES:
            # Repeats first, or the many small wishes would crowd them out.
            urgency = random.random(unhappy.size) + 0.5 * (staying.flat[unhappy] >= REPEAT)
            unhappy = unhappy[np.argpartition(-urgency, _CANDIDATES)[:_CANDIDATES]]
        when, seat = np.divmod(unhappy, tables * size)
        mover, partners = order[when, seat], order[when]
        direct = price(mover[:, None], partners, 0)
        going = direct.reshape(-1, tables, size).sum(-1)[:, table_of]
        coming = price(seats[when, seat // size][:, :, None], partners[:, None, :], 0).sum(1)
        change = going + coming - 2 * direct - staying[when] - staying[when, seat][:, None]
        is_tabu = (resting[when[:, None], partners] > step) | (resting[when, mover] > step)[:, None]
        change[(table_of == (seat // size)[:, None]) | (is_tabu & (cost + change >= lowest))] = _NEVER
        if (least := int(change.min())) == _NEVER:
            continue
        ties = np.flatnonzero(change == least)
        row, other = divmod(int(ties[random.integers(ties.size)]), tables * size)
        _swap(seats[when[row]], int(seat[row]), other, met)
        resting[when[row], order[when[row], [seat[row], other]]] = step + random.integers(2, 8)
        if (cost := cost + least) < lowest:
            best, lowest = seats.copy(), cost
    return list(best.tolist())


def _swap(tables: Pairs, first: int, second: int, met: Pairs) -> None:
    size = tables.shape[1]
    for seat, leaves, comes in [(first, *tables.flat[[first, second]]), (second, *tables.flat[[second, first]])]:
        for mate in tables[seat // size].tolist():
            if mate != leaves:
                met[leaves, mate] = met[mate, leaves] = met[mate, leaves] - 1
                met[comes, mate] = met[mate, comes] = met[mate, comes] + 1
        tables.flat[seat] = comes


def relabelled(rounds: Sequence[Round], wishes: Pairs) -> list[Round]:
    """Players trade their whole schedules for as long as that meets more wishes. The repeats stay as they are."""
    met = meetings(rounds, len(wishes)).astype(float)
    holder = np.arange(len(wishes))
    for _ in range(len(wishes)):
        held = wishes[np.ix_(holder, holder)]
        cost = met @ held  # of each schedule, were each other's holder to take it
        change = cost + cost.T - cost.diagonal() - cost.diagonal()[:, None] + 2 * met * held
        first, second = divmod(int(change.argmin()), len(wishes))
        if change[first, second] >= 0:
            break
        holder[[first, second]] = holder[[second, first]]
    return list(holder[np.array(rounds)].tolist())
