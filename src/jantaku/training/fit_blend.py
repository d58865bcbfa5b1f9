"""Fits the blend to trials: decisions at which a coin chose between two actions.

Because of the coin, the advantage that followed is on average half the gap between the two, whatever else is true of
the position. So a regression on the gaps in each term gives weights in real points.
"""

import numpy as np

from jantaku.bots.master import blend
from jantaku.bots.master.network import Weights
from jantaku.bots.master.shapes import Array
from jantaku.bots.master.stakes import UNIT
from jantaku.training.samples import Samples

_NOISE = 25  # from the critic's noise to that of a trial's longer advantage, in thousands of points
# How far each weight is thought to lie from the prior, before any trial. The outcome network's is held closest: it
# shares the critic's errors, so trials flatter it.
_SPREAD = np.outer([1, 0.5, 0.5, 0.5], [0.15, 0.1, 0.1, 0.05, 0.1, 0.1, 0.07, 0.1, 0.07])
_LARGE_GAP = 1.0  # in thousands. Beyond it a trial counts for less, since the close choices are the ones to get right


def gaps(weights: Weights, trials: Samples) -> Array:
    """By trial, context and term: the action that was taken, less the other."""
    inputs, context, searched = (trials.columns[name].astype(np.float32) for name in ("inputs", "context", "searched"))
    every = np.arange(len(context))
    taken, other = (blend.terms(weights, inputs[:, nth], context, every, searched[:, nth]) for nth in range(2))
    by_context: Array = blend.contexts(context)[:, :, None] * (taken - other)[:, None]
    return by_context


def fit_blend(weights: Weights, trials: Samples, prior: Array) -> Array:
    if not len(trials):
        return prior
    halves = gaps(weights, trials).reshape(len(trials), -1).astype(np.float64) / 2
    surprises = trials.columns["advantage"] * UNIT / 1000 - halves @ prior.ravel()
    variances = (_NOISE * trials.columns["noise"]) ** 2 * (1 + (halves[:, :2] ** 2).sum(1) * (2 / _LARGE_GAP) ** 2)
    weighted = halves.T / variances
    change = np.linalg.solve(weighted @ halves + np.diag(_SPREAD.ravel() ** -2), weighted @ surprises)
    fitted: Array = (prior + change.reshape(blend.SHAPE)).astype(np.float32)
    return fitted
