"""The master: the expert's search, corrected by networks that self-play has trained."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from jantaku.bots.assessment import ActionEstimate, Assessment, OpponentEstimate
from jantaku.bots.expert import Expert
from jantaku.bots.expert.judgement import Judgement
from jantaku.bots.master import blend
from jantaku.bots.master.afterstates import NONE, Afterstates
from jantaku.bots.master.features import Features
from jantaku.bots.master.network import score_rows
from jantaku.bots.master.policy import FastPolicy, by_action
from jantaku.bots.master.reading import sigmoid
from jantaku.bots.master.shapes import Array
from jantaku.bots.master.stakes import UNIT
from jantaku.bots.master.weights import fingerprint, load_weights, shipped_weights
from jantaku.bots.protocol import Positions
from jantaku.game import Position
from jantaku.rules import Rules
from jantaku.scoring.payments import ron_payment
from jantaku.tiles.kinds import red_of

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
        searched = [self._expert.judge(view, legal) for view, legal in positions]
        return self.fast_policy.in_batches(positions, partial(self._values, searched))

    def assess(self, positions: Positions) -> list[Assessment]:
        searched = [self._expert.judge(view, legal) for view, legal in positions]
        return self.fast_policy.in_batches(positions, partial(self._assessments, searched))

    def expected_results(self, rules: Rules, position: Position) -> list[float]:
        return self._expert.expected_results(rules, position)

    def _weigh(self, judgements: list[Judgement], features: Features) -> tuple[Array, Array, Array]:
        """By decision and action, the value and its afterstate; and the terms of each afterstate's value."""
        after = features.after
        searched = np.zeros((len(judgements), after.width))
        for row, judgement in zip(searched, judgements, strict=True):
            row[: len(judgement.in_order)] = [each.value for each in judgement.in_order]
        own = searched[after.owners, after.slots]
        best = after.most(own)
        terms = blend.terms(self._weights, features.rows, features.context, after.owners, own - best)
        scores = blend.blended(self._weights, terms, features.context, after.owners)
        # Whole points, so that the last bits of a batch's sums do not part equal moves
        values, rows = by_action(after, (scores - after.most(scores)).round())
        # The best move keeps the search's best value, and the search alone values a move that ends the deal.
        values = np.where(rows < 0, searched, values + best[after.firsts, None])
        return values / self._expert.scale, rows, terms

    def _values(self, searched: list[Judgement], features: Features, numbers: list[int]) -> list[list[float]]:
        values = self._weigh([searched[number] for number in numbers], features)[0].tolist()
        return [row[: len(each.legal)] for row, each in zip(values, features.seen.decisions, strict=True)]

    def _assessments(self, searched: list[Judgement], features: Features, numbers: list[int]) -> list[Assessment]:
        judgements, after = [searched[number] for number in numbers], features.after
        values, rows, terms = self._weigh(judgements, features)
        outcome = score_rows(self._weights, "outcome", features.rows, features.context, after.owners)
        chances, points = sigmoid(outcome[:, 0]).tolist(), np.maximum(outcome[:, 1] * UNIT, _LEAST_WIN).tolist()
        risks, tiles = features.deal_in_chance.tolist(), _given_tiles(after)

        assessments = []
        for nth, judgement in enumerate(judgements):
            own_values, own_rows = values[nth, : len(judgement.in_order)], rows[nth]
            best = own_values.argmax()
            actions = []
            for candidate, value, row in zip(judgement.in_order, own_values.tolist(), own_rows, strict=False):
                if row < 0:
                    actions.append(ActionEstimate(candidate.action, value, 0.0, *judgement.chances(candidate), 0.0))
                    continue
                search, policy = 1000 * (terms[row, :2] - terms[own_rows[best], :2]) * (own_rows[best] >= 0)
                error = (_LEAST_ERROR + _DISAGREEMENT_ERROR * abs(search - policy)) / self._expert.scale
                error = float(error + _LOSS_ERROR * (own_values[best] - value))
                figures = chances[row], points[row], risks[row], tiles[row]
                actions.append(ActionEstimate(candidate.action, value, error, *figures))
            assessments.append(Assessment(actions, _opponents(features, nth)))
        return assessments


def _given_tiles(after: Afterstates) -> list[int | None]:
    given = zip(after.given.tolist(), after.gives_red, strict=True)
    return [None if kind == NONE else red_of(kind) if is_red else kind for kind, is_red in given]


def _opponents(features: Features, nth: int) -> list[OpponentEstimate]:
    reading, (tracker, own_seat, _) = features.reading, features.seen.decisions[nth]
    table, estimates = tracker.table, []
    for turn, (ready, waits, base) in enumerate(
        zip(reading.ready[nth], reading.waits[nth], reading.base[nth], strict=True)
    ):
        seat = (own_seat + 1 + turn) % table.seats
        estimates.append(
            OpponentEstimate(seat, float(ready), waits.tolist(), ron_payment(int(base), seat == table.dealer))
        )
    return estimates
