"""From the scores between two deals to the final result that a seat can expect."""

from math import exp, sqrt
from typing import Final

from jantaku.bots.expert.models import Models
from jantaku.game.ledger import Ledger
from jantaku.game.standings import uma_for
from jantaku.scoring.payments import STICK
from jantaku.tiles.kinds import EAST

# Gauss-Hermite points and weights, which average over the seat's own luck.
_LUCK: Final[list[tuple[float, float]]] = [
    (-2.857, 0.01126),
    (-1.356, 0.22208),
    (0.0, 0.53332),
    (1.356, 0.22208),
    (2.857, 0.01126),
]
_PROBIT: Final = 1.702  # makes the logistic curve fit the normal one


def expected_result(ledger: Ledger, seat: int, models: Models, by_place: list[float] | None = None) -> float:
    """In points, with uma and oka, or else only what `by_place` gives.

    Each player's further gains are taken as independent and normal.
    """
    if ledger.final and by_place:
        place = ledger.final[seat].place
        tied = len([standing for standing in ledger.final if standing.place == place])
        return sum(by_place[place - 1 : place - 1 + tied]) / tied
    if ledger.final:
        return float(ledger.final[seat].result)
    rules = ledger.rules
    players: int = rules.players
    dealer: int = ledger.dealer
    deals: int = max((rules.rounds - ledger.round_wind + EAST) * players - dealer, 1)
    spread = sqrt(models.deal_variance * deals)

    shared = (float(ledger.sticks) * STICK - models.dealer_edge * deals) / players
    means = [float(score) + shared for score in ledger.scores]
    for deal in range(deals):
        means[(dealer + deal) % players] += models.dealer_edge

    prizes = [float(uma) for uma in uma_for([int(mean) for mean in means], rules)]
    prizes[0] += float(rules.return_points - rules.start_points) * players
    result = means[seat] - float(rules.return_points)
    if by_place:
        prizes, result = by_place, 0.0
    for luck, weight in _LUCK:
        places = [1.0] + [0.0] * (players - 1)
        for other in range(players):
            if other != seat:
                lead = max(min((means[seat] - means[other]) / spread + luck, 40.0), -40.0)
                behind = 1 / (1 + exp(_PROBIT * lead))
                for place in range(players - 1, 0, -1):
                    places[place] += (places[place - 1] - places[place]) * behind
                places[0] *= 1 - behind
        for place in range(players):
            result += weight * places[place] * prizes[place]
    return result
