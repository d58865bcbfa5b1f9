"""Places, uma and final results."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import groupby

from jantaku.rules import Rules
from jantaku.scoring.payments import STICK


@dataclass(frozen=True, slots=True)
class Standing:
    """One seat's place and result."""

    seat: int
    place: int  # from 1; tied players who share places all get the higher one
    score: int  # with any sticks that were left on the table
    uma: int
    result: int  # the score less the return points and penalties, plus uma and oka
    _: KW_ONLY
    # The rest of the sum: result = score - return_points + rounding + oka + uma - penalty
    sticks: int = field(default=0, compare=False, repr=False)  # the points in `score` that were left on the table
    return_points: int = field(default=0, compare=False, repr=False)
    rounding: int = field(default=0, compare=False, repr=False)
    oka: int = field(default=0, compare=False, repr=False)
    penalty: int = field(default=0, compare=False, repr=False)


def ranks(scores: Sequence[int], rules: Rules) -> list[list[int]]:
    """The seats from first to last, grouped where they share their places."""
    order = sorted(range(len(scores)), key=lambda seat: -scores[seat])
    if rules.ties == "seat-order":
        return [[seat] for seat in order]
    return [list(seats) for _, seats in groupby(order, key=lambda seat: scores[seat])]


def standings(scores: Sequence[int], sticks: int, penalties: Sequence[int], rules: Rules) -> tuple[Standing, ...]:
    """By seat, were the game to end on these scores."""
    groups, unit = ranks(scores, rules), 100 if rules.ties_in_hundreds else 1
    final = list(scores)
    if rules.leftover_sticks == "first":
        _share(sticks * STICK, groups[0], unit, final)

    counted = [_to_thousands(score) for score in final] if rules.round_results else final.copy()
    pot, oka = (rules.return_points - rules.start_points) * rules.players, [0] * len(scores)
    _share(pot, groups[0], unit, oka)
    _share(pot + sum(final) - sum(counted), groups[0], unit, counted)

    by_place, places, uma = uma_for(final, rules), [0] * len(scores), [0] * len(scores)
    above = 0
    for seats in groups:
        prize = sum(by_place[above : above + len(seats)])
        if above == 0 and rules.ties_in_hundreds:
            # Uma and oka are split as one sum, so that no seat gets two odd hundreds.
            _share(prize + pot, seats, unit, uma)
            uma = [both - part for both, part in zip(uma, oka, strict=True)]
        else:
            _share(prize, seats, unit, uma)
        for seat in seats:
            places[seat] = above + 1
        above += len(seats)
    return tuple(
        Standing(
            seat,
            place,
            final[seat],
            uma[seat],
            counted[seat] - rules.return_points + uma[seat] - penalties[seat],
            sticks=final[seat] - scores[seat],
            return_points=rules.return_points,
            rounding=counted[seat] - final[seat] - oka[seat],
            oka=oka[seat],
            penalty=penalties[seat],
        )
        for seat, place in enumerate(places)
    )


def uma_for(scores: Sequence[int], rules: Rules) -> tuple[int, ...]:
    """The uma by place, for a game that ends on these scores."""
    above = sum(score >= rules.return_points for score in scores)
    other = rules.uma_one_above if above == 1 else rules.uma_one_below if above == len(scores) - 1 else ()
    return other or rules.uma


def split(points: int, ways: int, unit: int) -> list[int]:
    """Equal shares in whole units. The odd ones go to the earlier shares, so that none is lost."""
    each, odd = divmod(points // unit, ways)
    shares = [unit * (each + (nth < odd)) for nth in range(ways)]
    shares[0] += points % unit
    return shares


def _share(points: int, seats: list[int], unit: int, totals: list[int]) -> None:
    for seat, share in zip(seats, split(points, len(seats), unit), strict=True):
        totals[seat] += share


def _to_thousands(score: int) -> int:
    return (abs(score) + 500) // 1000 * (1000 if score >= 0 else -1000)
