"""The expert values each choice by the final result that it expects, under the rules in play."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from jantaku.bots.assessment import ActionEstimate, Assessment, OpponentEstimate
from jantaku.bots.expert.judgement import Judgement, Memory
from jantaku.bots.expert.models import Models, fitted
from jantaku.bots.expert.placement import expected_result
from jantaku.bots.protocol import Positions
from jantaku.game import Action, Position, View
from jantaku.game.ledger import Ledger
from jantaku.rules import Rules
from jantaku.scoring.payments import ron_payment
from jantaku.tiles.kinds import HIDDEN

_SPREAD = 100_000  # from first place to last: an objective is stretched to this, the scale that the sums are made for


class Expert:
    """With an `objective`, points by place, only places count. A `Judgement`'s values are then `scale` times those."""

    unit = "points"
    batch_size = 1  # it gains nothing from more

    def __init__(self, models: Models | None = None, objective: Sequence[float] | None = None) -> None:
        self._models = models
        self.objective = None if objective is None else tuple(objective)
        self.scale = _SPREAD / (objective[0] - objective[-1]) if objective else 1.0
        self._prizes = [self.scale * points for points in objective or ()]
        self._memories: WeakKeyDictionary[View, Memory] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._models, self.objective)

    def judge(self, view: View, legal: list[Action]) -> Judgement:
        memory = self._memories.get(view)
        if memory is None:
            memory = self._memories[view] = Memory(self._prizes_under(view.rules))
        return Judgement(view, list(legal), self._models or fitted(view.rules.players), memory)

    def act(self, view: View, legal: list[Action]) -> Action:
        return legal[0] if len(legal) == 1 else self.judge(view, legal).options[0].action

    def evaluate(self, positions: Positions) -> list[list[float]]:
        return [[each.value / self.scale for each in self.judge(view, legal).in_order] for view, legal in positions]

    def assess(self, positions: Positions) -> list[Assessment]:
        return [assessment_of(self.judge(view, legal), self.scale) for view, legal in positions]

    def expected_results(self, rules: Rules, position: Position) -> list[float]:
        ledger, models = Ledger(rules, position), self._models or fitted(rules.players)
        prizes = self._prizes_under(rules)
        return [expected_result(ledger, seat, models, prizes) / self.scale for seat in range(rules.players)]

    def _prizes_under(self, rules: Rules) -> list[float]:
        if self._prizes and len(self._prizes) != rules.players:
            raise ValueError(f"the objective has {len(self._prizes)} places, and these rules seat {rules.players}")
        return self._prizes


def assessment_of(judgement: Judgement, scale: float = 1.0) -> Assessment:
    outlook = judgement.outlook
    actions = []
    for each in judgement.in_order:
        discard = None if each.discard == HIDDEN else each.discard
        risk = 0.0 if discard is None else outlook.risk(discard)
        value, error = each.value / scale, judgement.error(each) / scale
        actions.append(ActionEstimate(each.action, value, error, *judgement.chances(each), risk, discard))
    dealer = outlook.scene.table.dealer
    opponents = [
        OpponentEstimate(each.seat, each.ready, each.waits, ron_payment(int(each.base()), each.seat == dealer))
        for each in outlook.opponents
    ]
    return Assessment(actions, opponents)
