"""The networks. They use only operations that NumPy arrays and PyTorch tensors share, so one copy serves both."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jantaku.bots.master.clues import OPPONENT_INPUTS, SUIT_INPUTS
from jantaku.bots.master.rows import ROW_INPUTS
from jantaku.bots.master.situation import CONTEXT_INPUTS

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


def _layers(name: str, **sizes: tuple[int, int]) -> dict[str, tuple[int, ...]]:
    """Each matrix has a last row of biases."""
    return {f"{name}.{layer}": (inputs + 1, outputs) for layer, (inputs, outputs) in sizes.items()}


def _scorer(name: str, table: int, wide: int, narrow: int, outputs: int) -> dict[str, tuple[int, ...]]:
    context = _layers(name, table=(CONTEXT_INPUTS, table), context=(table, wide), gate=(table, narrow))
    return context | _layers(name, row=(ROW_INPUTS, wide), hidden=(wide, narrow), out=(narrow, outputs))


SHAPES = {
    **_layers("reading", suit=(SUIT_INPUTS, 64), opponent=(OPPONENT_INPUTS, 64), whole=(64, 48), summary=(48, 3)),
    **_layers("reading", hidden=(64, 48), context=(48, 48), out=(48, 18)),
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


def read_opponents(weights: Weights, suits: Any, opponents: Any) -> tuple[Any, Any, Any]:
    """For each opponent: a summary, and by kind the logits of winning on it and of holding an unseen copy.

    The summary has the logits of being ready and of being near it, and their value in mangan. The three suits and the
    honours share one network, and meet in a layer for the whole.
    """
    size, matrix = len(opponents), weights["reading.suit"]
    each = (suits.reshape(4 * size, -1) @ (matrix[:-1] * _BYTE)).reshape(size, 4, -1)
    each = _relu(each + (_linear(weights, "reading.opponent", opponents) + matrix[-1])[:, None])
    whole = _relu(_linear(weights, "reading.whole", each.sum(1) / 2))
    hidden = _linear(weights, "reading.hidden", each.reshape(4 * size, -1)).reshape(size, 4, -1)
    hidden = _relu(hidden + _linear(weights, "reading.context", whole)[:, None])
    tiles = _linear(weights, "reading.out", hidden.reshape(4 * size, -1))
    waits, held = tiles[:, :9].reshape(size, 36), tiles[:, 9:].reshape(size, 36)
    return _linear(weights, "reading.summary", whole), waits[:, :34] - 3, held[:, :34] - 2  # most kinds are neither
