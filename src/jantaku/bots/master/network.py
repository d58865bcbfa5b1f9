"""The networks. They use only operations that NumPy arrays and PyTorch tensors share, so one copy serves both."""

from collections.abc import Mapping
from typing import Any

Weights = Mapping[str, Any]  # arrays or tensors, by name

ROW_INPUTS = 146
CONTEXT_INPUTS = 52
ORACLE_INPUTS = 34
SUIT_INPUTS = 117
OPPONENT_INPUTS = 28
LOG_NOISE = -1.3  # the critic gives the logarithm of a standard deviation, less this


def _layers(name: str, sizes: dict[str, tuple[int, int]]) -> dict[str, tuple[int, ...]]:
    """Each matrix has a last row of biases."""
    return {f"{name}.{layer}": (inputs + 1, outputs) for layer, (inputs, outputs) in sizes.items()}


def _scorer(name: str, context: int, wide: int, narrow: int, outputs: int) -> dict[str, tuple[int, ...]]:
    sizes = {"row": (ROW_INPUTS, wide), "context": (context, wide), "hidden": (wide, narrow), "out": (narrow, outputs)}
    return _layers(name, sizes)


SHAPES = {
    **_layers(
        "reading",
        {
            "suit": (SUIT_INPUTS, 64),
            "opponent": (OPPONENT_INPUTS, 64),
            "whole": (64, 48),
            "summary": (48, 2),
            "hidden": (64, 48),
            "context": (48, 48),
            "out": (48, 18),
        },
    ),
    **_scorer("policy", CONTEXT_INPUTS, 128, 64, 1),
    **_scorer("anchor", CONTEXT_INPUTS, 128, 64, 1),  # the policy as it was when it had copied the expert
    **_scorer("outcome", CONTEXT_INPUTS, 192, 64, 3),  # the logit of a win, its points, and the deal's value
    # Sees hidden hands, and serves only training: the deal's value, and the noise in a decision's advantage
    **_scorer("critic", CONTEXT_INPUTS + ORACLE_INPUTS, 256, 64, 2),
}


def _linear(weights: Weights, name: str, inputs: Any) -> Any:
    matrix = weights[name]
    outputs = inputs @ matrix[:-1]
    outputs += matrix[-1]
    return outputs


def _relu(values: Any) -> Any:
    return values.relu_() if hasattr(values, "relu_") else values.clip(0, None, out=values)


def score_rows(weights: Weights, name: str, rows: Any, context: Any, owners: Any = slice(None)) -> Any:
    """A network's outputs for each afterstate. `owners` gives each one's row of `context`."""
    hidden = rows @ weights[f"{name}.row"][:-1]
    hidden += (_linear(weights, f"{name}.context", context) + weights[f"{name}.row"][-1])[owners]
    return _linear(weights, f"{name}.out", _relu(_linear(weights, f"{name}.hidden", _relu(hidden))))


def read_opponents(weights: Weights, suits: Any, opponents: Any) -> tuple[Any, Any, Any, Any]:
    """For each opponent: the logit of being ready, their value in mangan, and by kind the logits of winning on it and
    of holding an unseen copy. The three suits and the honours share one network, and meet in a summary of the whole.
    """
    size = len(opponents)
    each = _linear(weights, "reading.suit", suits.reshape(4 * size, -1)).reshape(size, 4, -1)
    each = _relu(each + _linear(weights, "reading.opponent", opponents)[:, None])
    whole = _relu(_linear(weights, "reading.whole", each.sum(1) / 2))
    hidden = _linear(weights, "reading.hidden", each.reshape(4 * size, -1)).reshape(size, 4, -1)
    hidden = _relu(hidden + _linear(weights, "reading.context", whole)[:, None])
    tiles = _linear(weights, "reading.out", hidden.reshape(4 * size, -1))
    summary = _linear(weights, "reading.summary", whole)
    waits, held = tiles[:, :9].reshape(size, 36), tiles[:, 9:].reshape(size, 36)
    return summary[:, 0], summary[:, 1], waits[:, :34] - 3, held[:, :34] - 2  # most kinds are neither
