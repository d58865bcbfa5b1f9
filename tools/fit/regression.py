"""Logistic regression on features that each pick a weight."""

import numpy as np
from numpy.typing import NDArray

from jantaku.bots.expert.models import STRIDE

_ROUNDS = 8


def fit(table: NDArray[np.uint8], prior: list[list[float]] | None, l2: float) -> list[list[float]]:
    """Newton's method. Each row ends in its successes and trials. `l2` draws the weights towards the prior's."""
    slots = table.shape[1] - 2
    sizes = np.maximum(table[:, :slots].max(axis=0) + 1, [len(row) for row in prior] if prior else 1).astype(np.intp)
    assert sizes.max() <= STRIDE
    ends = np.cumsum(sizes)
    columns = [table[:, slot].astype(np.intp) for slot in range(slots)]
    spans = [slice(end - size, end) for size, end in zip(sizes, ends, strict=True)]
    successes, trials = table[:, -2].astype(float), table[:, -1].astype(float)

    centre = np.zeros(ends[-1])
    if prior:
        for span, row in zip(spans, prior, strict=True):
            centre[span][: len(row)] = row
    else:
        centre[spans[0]] = np.log(successes.sum() / (trials - successes).sum())
    weights = centre.copy()
    for _ in range(_ROUNDS):
        total = np.sum([weights[span][column] for span, column in zip(spans, columns, strict=True)], axis=0)
        chance = 1 / (1 + np.exp(-total))
        error, weight = successes - trials * chance, trials * chance * (1 - chance)
        gradient = l2 * (centre - weights)
        hessian = l2 * np.eye(len(weights))
        for one in range(slots):
            gradient[spans[one]] += np.bincount(columns[one], error, sizes[one])
            for other in range(one + 1):
                pairs = np.bincount(columns[one] * sizes[other] + columns[other], weight, sizes[one] * sizes[other])
                block = pairs.reshape(sizes[one], sizes[other])
                hessian[spans[one], spans[other]] += block
                if other != one:
                    hessian[spans[other], spans[one]] += block.T
        step = np.linalg.solve(hessian, gradient)
        weights += step / max(1.0, np.abs(step).max() / 1.5)
    return [[round(float(weight), 3) for weight in weights[span]] for span in spans]
