"""The master values each move by networks that self-play has trained."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from jantaku.analysis.places import deals_left
from jantaku.bots.assessment import ActionEstimate, Assessment, OpponentEstimate
from jantaku.bots.expert import Expert
from jantaku.bots.master import network, situation
from jantaku.bots.master.features import Features
from jantaku.bots.master.policy import FastPolicy
from jantaku.bots.master.weights import fingerprint, load_weights, shipped_weights
from jantaku.bots.protocol import Positions
from jantaku.files import expanded
from jantaku.game import Action, Position, View
from jantaku.rules import Rules
from jantaku.scoring.payments import ron_payment
from jantaku.tiles.kinds import HIDDEN, KINDS

_CRITIC_SHARE = 0.3  # of a value. The rest is the policy's
# A loss's error is these shares of the stakes, of the decision's noise, and of how far the policy and the critic
# disagree. The two networks share their inputs, so they can agree and both be wrong.
_LEAST_ERROR = 0.014
_NOISE_ERROR = 0.08
_DISAGREEMENT_ERROR = 0.5
_SEARCH_SHARE = 0.35
_LEAST_WIN = 1000


class Master:
    """`argument` names a weights file that ``jantaku train`` wrote. With an `objective`, only places count."""

    unit = "points"
    batch_size = 64

    def __init__(self, argument: str | None = None, objective: Sequence[float] | None = None) -> None:
        self._weights = shipped_weights() if argument is None else load_weights(expanded(argument))[0]
        self.fingerprint = fingerprint(self._weights)
        self._expert = Expert(objective=objective)
        self.objective = self._expert.objective
        self.fast_policy = FastPolicy(self._weights, tuple(self._expert.scale * each for each in objective or ()))

    def evaluate(self, positions: Positions) -> list[list[float]]:
        return [[each.value for each in assessment.actions] for assessment in self.assess(positions)]

    def assess(self, positions: Positions) -> list[Assessment]:
        found: list[Assessment] = []
        for features in self.fast_policy.batches(positions):
            for estimates, opponents in zip(self._estimates(features), _opponents(features), strict=True):
                found.append(Assessment(self._with_search(*positions[len(found)], estimates), opponents))
        return found

    def expected_results(self, rules: Rules, position: Position) -> list[float]:
        return self._expert.expected_results(rules, position)

    def _estimates(self, features: Features) -> Iterator[list[ActionEstimate]]:
        """For each decision, those of the actions that leave a hand."""
        outcomes = network.critic(self._weights, features.rows, features.context, features.owners)
        policy, critic = features.policy_values(self._weights), outcomes[network.VALUE]
        values = policy + _CRITIC_SHARE * (critic - policy)
        by_action, rows = features.by_action(values)
        best = rows[np.arange(len(rows)), by_action.argmax(1)][features.owners]
        scales, unit = features.scales()[features.owners], self._expert.scale
        passive = np.array([tracker.stakes[seat].passive for tracker, seat, _ in features.decisions])[features.owners]

        # Whole points, so that the last bits of a batch's sums do not part equal moves
        points = (passive + scales * critic[best]).round() - (scales * (values[best] - values)).round()
        noise, disagreement = np.exp(outcomes[network.LOG_NOISE, best]), policy - policy[best] - critic + critic[best]
        errors = scales * (_LEAST_ERROR + _NOISE_ERROR * noise + _DISAGREEMENT_ERROR * abs(disagreement))
        errors[best] = 0
        wins = np.maximum(outcomes[network.WIN_POINTS] * network.POINTS, _LEAST_WIN)
        columns = points / unit, errors / unit, network.sigmoid(outcomes[network.WIN_LOGIT]), wins
        figures = np.stack([*columns, features.deal_in_chances], 1).tolist()
        tiles = [None if tile == HIDDEN else tile for tile in features.given.tolist()]
        for (_, _, legal), own in zip(features.decisions, rows.tolist(), strict=True):
            pairs = zip(legal, own, strict=False)
            yield [ActionEstimate(action, *figures[row], discard=tiles[row]) for action, row in pairs if row >= 0]  # type: ignore[misc]

    def _with_search(self, view: View, legal: list[Action], learned: list[ActionEstimate]) -> list[ActionEstimate]:
        """Self-play takes every win and nine-terminals draw, so the expert's search weighs those against playing on.

        It also has a say near tenpai in the last deal, since it knows exactly which win takes which place.
        """
        share = _SEARCH_SHARE if deals_left(view) == 1 and view.shanten() <= 1 else 0.0
        if len(learned) == len(legal) and not share:
            return learned
        searched = {each.action: each for each in self._expert.assess([(view, legal)])[0].actions}
        if learned:
            blend = [each.value + share * (searched[each.action].value - each.value) for each in learned]
            shift = (
                0 if len(learned) == len(legal) else max(searched[each.action].value for each in learned) - max(blend)
            )
            searched |= {
                each.action: replace(each, value=value + shift) for each, value in zip(learned, blend, strict=True)
            }
        return [searched[action] for action in legal]


def _opponents(features: Features) -> Iterator[list[OpponentEstimate]]:
    readings = iter(features.reading.tolist())
    for tracker, own_seat, _ in features.decisions:
        table, estimates = tracker.table, []
        for turn, reading in enumerate(islice(readings, table.seats - 1), 1):
            seat, waits = (own_seat + turn) % table.seats, reading[situation.WAITS :][:KINDS]
            points = ron_payment(int(reading[situation.BASE]), seat == table.dealer)
            estimates.append(OpponentEstimate(seat, reading[situation.READY], waits, points))
        yield estimates
