"""The fuller answer that some evaluators give. Whatever an evaluator does not know is None.

Such an evaluator has a method ``assess(positions)`` beside ``evaluate``. One that can tell what the scores between two
deals are worth also has ``expected_results(rules, position)``.
"""

from dataclasses import dataclass

from jantaku.bots.protocol import Evaluator, Positions, checked_values
from jantaku.game import Action, Position
from jantaku.rules import Rules


@dataclass(frozen=True, slots=True)
class ActionEstimate:
    action: Action
    value: float  # as `evaluate` gives it
    error: float | None = None  # how far the value may be off beside the other actions', in its own unit
    win_chance: float | None = None  # of winning this deal, if the hand is played out
    win_points: float | None = None  # likely, for that win
    deal_in_chance: float | None = None  # that the tile which it gives up deals in now, to anyone
    discard: int | None = None  # the tile that it gives up, at once or after the call


@dataclass(frozen=True, slots=True)
class OpponentEstimate:
    seat: int
    ready: float  # the chance that they could win on a discard
    waits: list[float]  # by kind: the chance, if they are ready, that they win on it
    points: float  # likely, by ron


@dataclass(frozen=True, slots=True)
class Assessment:
    actions: list[ActionEstimate]  # in the order of `legal`
    opponents: list[OpponentEstimate] | None = None  # in turn order


def assess(evaluator: Evaluator, positions: Positions) -> list[Assessment]:
    """All that any evaluator can say of these positions."""
    if own := getattr(evaluator, "assess", None):
        return list(own(positions))
    return [
        Assessment([ActionEstimate(action, value) for action, value in zip(legal, values, strict=True)])
        for (_, legal), values in zip(positions, checked_values(evaluator, positions), strict=True)
    ]


def expected_results(evaluator: Evaluator, rules: Rules, position: Position) -> list[float] | None:
    """By seat, in the evaluator's unit, as the deal at `position` is about to begin."""
    own = getattr(evaluator, "expected_results", None)
    return list(own(rules, position)) if own else None
