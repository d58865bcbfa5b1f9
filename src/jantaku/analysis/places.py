"""Which win or deal-in would change a seat's place. The ledger settles each, so counters, sticks and ties count."""

from dataclasses import dataclass
from functools import cache, lru_cache

from jantaku.game import Position, View
from jantaku.game.internal import player_of
from jantaku.game.ledger import Ledger, Payout
from jantaku.rules import Rules
from jantaku.scoring.payments import YAKUMAN, base_points, payments, ron_payment
from jantaku.tiles.kinds import EAST


@dataclass(frozen=True, slots=True)
class PlaceChange:
    """The cheapest hand that moves the seat to `place`, or beyond it."""

    place: int
    points: int  # of the hand, without counters and sticks
    opponent: int | None  # who deals in, or wins; None for the seat's own tsumo


@dataclass(frozen=True, slots=True)
class PlaceStakes:
    place: int  # now
    rises: tuple[PlaceChange, ...]  # by the seat's win
    falls: tuple[PlaceChange, ...]  # by its dealing in


def deals_left(view: View) -> int:
    """This one included, if no dealer repeats and the game is not extended."""
    rules = view.rules
    return max((rules.rounds - view.round_wind + EAST) * rules.players - view.dealer, 1)


def place_stakes(view: View) -> PlaceStakes:
    position = Position(
        view.round_wind, view.dealer, counters=view.counters, sticks=view.sticks, scores=tuple(view.scores)
    )
    return _place_stakes(view.rules, position, player_of(view).seat)


@lru_cache(maxsize=64)
def _place_stakes(rules: Rules, position: Position, seat: int) -> PlaceStakes:
    def changes(winner: int, discarder: int | None) -> list[PlaceChange]:
        found, reached = [], {now}
        for base in _bases(rules, discarder is None):
            ledger = Ledger(rules, position)
            ledger.win([Payout(winner, base)], discarder)
            place, is_dealer = ledger.standings()[seat].place, winner == position.dealer
            if place not in reached:
                reached.add(place)
                if discarder is None:
                    found.append(PlaceChange(place, sum(payments(base, is_dealer, True, rules)), None))
                else:
                    other = discarder if winner == seat else winner
                    found.append(PlaceChange(place, ron_payment(base, is_dealer), other))
        return found

    now = Ledger(rules, position).standings()[seat].place
    opponents = [(seat + turn) % rules.players for turn in range(1, rules.players)]
    rises = [change for discarder in (None, *opponents) for change in changes(seat, discarder)]
    return PlaceStakes(now, tuple(rises), tuple(change for winner in opponents for change in changes(winner, seat)))


@cache
def _bases(rules: Rules, tsumo: bool) -> list[int]:
    """The base points of the usual hands, from the cheapest to a yakuman."""
    hands = [(han, fu) for han in range(1, 12) for fu in (30, 40, 50)]
    hands += [(han, 20) for han in (2, 3, 4)] if tsumo else []
    return sorted({base_points(han, fu, rules) for han, fu in hands} | {YAKUMAN})
