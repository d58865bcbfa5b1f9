"""The networks. They use only operations that NumPy arrays and PyTorch tensors share, so one copy serves both."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jantaku.bots.master.clues import OPPONENT_INPUTS, SUIT_INPUTS
from jantaku.bots.master.rows import ROW_INPUTS
from jantaku.bots.master.situation import CONTEXT_INPUTS
from jantaku.tiles.kinds import EAST, KINDS

Array = NDArray[Any]
Weights = Mapping[str, Any]  # arrays or tensors, by name


# The critic's outputs
VALUE = 0
LOG_NOISE = 1  # of the standard deviation of a decision's advantage
WIN_LOGIT = 2
WIN_POINTS = 3
POINTS = 10_000  # the unit of WIN_POINTS
_POLICY_UNIT = 0.05  # of the stakes' unit: choices differ by little, and a network's outputs are best near 1
_BYTE = 1 / 16  # a suit's inputs are bytes, which are cheap to keep
_LEAST_ODDS = 1e-4  # thirteen orphans can wait on a tile that has no unseen copy


def _mirrored(*runs: int) -> list[int]:
    """Indices that reverse each of these runs of columns."""
    return [end - 1 - at for size, end in zip(runs, accumulate(runs), strict=True) for at in range(size)]


_SUIT_VIEWS = np.array([range(SUIT_INPUTS), _mirrored(*[9] * (SUIT_INPUTS // 9))])
_MIRRORED_OUTPUTS = np.array(_mirrored(9, 9, 7, 8))  # held copies, then the wait shapes


def _layers(name: str, **sizes: tuple[int, int]) -> dict[str, tuple[int, ...]]:
    """Each matrix has a last row of biases."""
    return {f"{name}.{layer}": (inputs + 1, outputs) for layer, (inputs, outputs) in sizes.items()}


def _scorer(name: str, table: int, wide: int, narrow: int, outputs: int) -> dict[str, tuple[int, ...]]:
    context = _layers(name, table=(CONTEXT_INPUTS, table), context=(table, wide), gate=(table, narrow))
    return context | _layers(name, row=(ROW_INPUTS, wide), hidden=(wide, narrow), out=(narrow, outputs))


SHAPES = {
    **_layers("reading", suit=(SUIT_INPUTS, 96), opponent=(OPPONENT_INPUTS, 96), whole=(96, 48), summary=(48, 3)),
    **_layers("reading", hidden=(96, 64), context=(48, 64), out=(64, len(_MIRRORED_OUTPUTS))),
    **_scorer("policy", 64, 128, 64, 1),
    **_scorer("critic", 96, 192, 64, 4),
}


def sigmoid(logits: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances


def _linear(weights: Weights, name: str, inputs: Any) -> Any:
    matrix = weights[name]
    outputs = inputs @ matrix[:-1]
    outputs += matrix[-1]
    return outputs


def _relu(values: Any) -> Any:
    return values.relu_() if hasattr(values, "relu_") else np.maximum(values, 0, out=values)


def _exp(values: Any) -> Any:
    return values.exp() if hasattr(values, "exp") else np.exp(values)


def _score(weights: Weights, name: str, rows: Any, context: Any, owners: Any) -> Any:
    """The context also scales the last layer, since a hand's worth is its chances times the stakes."""
    table = _relu(_linear(weights, f"{name}.table", context))
    hidden = rows @ weights[f"{name}.row"][:-1]
    hidden += (_linear(weights, f"{name}.context", table) + weights[f"{name}.row"][-1])[owners]
    hidden = _relu(_linear(weights, f"{name}.hidden", _relu(hidden)))
    return _linear(weights, f"{name}.out", hidden * (1 + _linear(weights, f"{name}.gate", table))[owners])


def policy(weights: Weights, rows: Any, context: Any, owners: Any) -> Any:
    """Each afterstate's value, in the stakes' unit. Only the gaps within one decision mean anything.

    `owners` indexes `context`, to give each afterstate its decision's.
    """
    return _score(weights, "policy", rows, context, owners)[..., 0] * _POLICY_UNIT


def critic(weights: Weights, rows: Any, context: Any, owners: Any = slice(None)) -> Any:
    """A row for each of the outputs above, with a column for each afterstate."""
    return _score(weights, "critic", rows, context, owners).T


def critic_value(weights: Weights, rows: Any, context: Any, owners: Any) -> Any:
    return _score(weights, "critic", rows, context, owners)[..., VALUE]


def read_opponents(weights: Weights, suits: Any, opponents: Any, may_win: Any, unseen: Any) -> tuple[Any, Any, Any]:
    """For each opponent: a summary, and by kind the odds of winning on it and the logit of holding an unseen copy.

    The summary has the logits of being ready and of being near it, and their value in mangan. The three suits and the
    honours share one network, and meet in a layer for the whole. Each is read from both ends, which halves the noise
    that training leaves in the weights, since 123 plays as 987 does.
    """
    size, matrix = len(opponents), weights["reading.suit"]
    each = (suits.reshape(4 * size, -1) @ (matrix[_SUIT_VIEWS] * _BYTE)).reshape(2, size, 4, -1)
    each += (_linear(weights, "reading.opponent", opponents) + matrix[-1])[:, None]
    each = _relu(each)
    whole = _relu(_linear(weights, "reading.whole", (each[0] + each[1]).sum(1) / 4))
    hidden = (each.reshape(8 * size, -1) @ weights["reading.hidden"][:-1]).reshape(2, size, 4, -1)
    hidden += (_linear(weights, "reading.context", whole) + weights["reading.hidden"][-1])[:, None]
    hidden, out = _relu(hidden).reshape(2, 4 * size, -1), weights["reading.out"] / 2
    mirrored = out[:, _MIRRORED_OUTPUTS]
    outputs = (hidden[0] @ out[:-1] + hidden[1] @ mirrored[:-1] + (out[-1] + mirrored[-1])).reshape(size, 4, -1)
    held = outputs[..., :9].reshape(size, 36)[:, :KINDS] - 2  # most copies are not
    return _linear(weights, "reading.summary", whole), _wait_odds(outputs[..., 9:], may_win, unseen), held


def _wait_odds(logits: Any, may_win: Any, unseen: Any) -> Any:
    """Each wait shape has a learned factor, times the ways to hold its tiles. So suji and kabe need no learning."""
    size, factors = len(logits), _exp(logits.clip(max=12) - 6)
    odds = factors[..., :9].reshape(size, 36)[:, :KINDS] * (unseen * (unseen + 1)) + _LEAST_ODDS  # tanki and shanpon
    copies, is_open, numbers = (each[:, :EAST].reshape(size, 3, 9) for each in (unseen, may_win, odds))
    numbers[..., 1:8] += factors[:, :3, 9:16] * (copies[..., :7] * copies[..., 2:])  # kanchan
    ways = 2 * copies[..., :8] * copies[..., 1:]  # ryanmen, and at each end a penchan
    ways[..., 1:] *= is_open[..., :7]
    ways[..., :7] *= is_open[..., 2:]
    adjacent = factors[:, :3, 16:] * ways
    numbers[..., :7] += adjacent[..., 1:]
    numbers[..., 2:] += adjacent[..., :7]
    return odds
