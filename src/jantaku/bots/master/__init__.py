"""The master: the expert's search, corrected by networks that self-play has trained."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from jantaku.bots.assessment import ActionEstimate, Assessment, OpponentEstimate
from jantaku.bots.expert import Expert
from jantaku.bots.expert.judgement import Judgement
from jantaku.bots.master import network, situation
from jantaku.bots.master.features import Features
from jantaku.bots.master.network import Array
from jantaku.bots.master.policy import FastPolicy, points_by_action
from jantaku.bots.master.weights import fingerprint, load_weights, shipped_weights
from jantaku.bots.protocol import Positions
from jantaku.game import Position
from jantaku.rules import Rules
from jantaku.scoring.payments import ron_payment
from jantaku.tiles.kinds import HIDDEN, KINDS

_SEARCH_SHARE = 0.2
# A value's error: this many points, with these shares of its loss and of the gap between search and policy
_LEAST_ERROR = 40
_LOSS_ERROR = 0.15
_DISAGREEMENT_ERROR = 0.3
_LEAST_WIN = 1000


class Master:
    """`argument` names a weights file that ``jantaku train`` wrote. With an `objective`, only places count."""

    unit = "points"
    batch_size = 16  # enough to share out what a call costs

    def __init__(self, argument: str | None = None, objective: Sequence[float] | None = None) -> None:
        self._weights = shipped_weights() if argument is None else load_weights(Path(argument).expanduser())[0]
        self.fingerprint = fingerprint(self._weights)
        self._expert = Expert(objective=objective)
        self.objective = self._expert.objective
        self.fast_policy = FastPolicy(self._weights, tuple(self._expert.scale * each for each in objective or ()))

    def evaluate(self, positions: Positions) -> list[list[float]]:
        return [[each.value for each in assessment.actions] for assessment in self.assess(positions)]

    def assess(self, positions: Positions) -> list[Assessment]:
        judgements, found = (self._expert.judge(view, legal) for view, legal in positions), []
        for features in self.fast_policy.batches(positions):
            points, rows = points_by_action(self._weights, features)
            outcomes = network.critic(self._weights, features.rows, features.context, features.owners)
            chances = network.sigmoid(outcomes[network.WIN_LOGIT])
            wins = np.maximum(outcomes[network.WIN_POINTS] * network.POINTS, _LEAST_WIN)
            tiles = [None if tile == HIDDEN else tile for tile in features.given.tolist()]
            figures = list(zip(chances.tolist(), wins.tolist(), features.deal_in_chances.tolist(), tiles, strict=True))
            for own, own_rows, opponents, judgement in zip(
                points, rows, _opponents(features), judgements, strict=False
            ):
                values, errors = self._blended(judgement, own, own_rows)
                actions = [
                    ActionEstimate(
                        each.action, value, error, *(figures[row] if row >= 0 else (*judgement.chances(each), 0.0))
                    )
                    for each, value, error, row in zip(judgement.in_order, values, errors, own_rows, strict=False)
                ]
                found.append(Assessment(actions, opponents))
        return found

    def expected_results(self, rules: Rules, position: Position) -> list[float]:
        return self._expert.expected_results(rules, position)

    def _blended(self, judgement: Judgement, points: Array, rows: Array) -> tuple[list[float], list[float]]:
        """Each action's value and error. The best keeps the search's best value, which alone values a win."""
        values = np.array([each.value for each in judgement.in_order])
        errors, plays_on = np.zeros(len(values)), np.flatnonzero(rows >= 0)
        if len(plays_on):
            searched, learned = values[plays_on], points[plays_on]
            blend = learned + _SEARCH_SHARE * (searched - learned)
            # Whole points, so that the last bits of a batch's sums do not part equal moves
            losses, best = (blend.max() - blend).round(), blend.argmax()
            values[plays_on] = searched.max() - losses
            disagreement = abs(searched - searched[best] - learned + learned[best])
            errors[plays_on] = (_LEAST_ERROR + _DISAGREEMENT_ERROR * disagreement + _LOSS_ERROR * losses).round()
        return (values / self._expert.scale).tolist(), (errors / self._expert.scale).tolist()


def _opponents(features: Features) -> Iterator[list[OpponentEstimate]]:
    readings = iter(features.reading.tolist())
    for tracker, own_seat, _ in features.decisions:
        table, estimates = tracker.table, []
        for turn, reading in enumerate(islice(readings, table.seats - 1), 1):
            seat, waits = (own_seat + turn) % table.seats, reading[situation.WAITS :][:KINDS]
            points = ron_payment(int(reading[situation.BASE]), seat == table.dealer)
            estimates.append(OpponentEstimate(seat, reading[situation.READY], waits, points))
        yield estimates
