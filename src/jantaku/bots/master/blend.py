"""Joins the expert's search and the networks' opinions into one value in points, by weights that play has fitted."""

import numpy as np

from jantaku.bots.master import afterstates, features
from jantaku.bots.master.network import Weights, score_rows
from jantaku.bots.master.shapes import Array

POINTS_PER_LOGIT = 100  # as the policy first learns the expert's values
TERMS = ("search", "policy", "anchor", "outcome", "danger", "riichi", "call", "kan", "step back")
CONTEXTS = ("always", "threat", "far", "claim")
SHAPE = (len(CONTEXTS), len(TERMS))
PRIOR = np.zeros(SHAPE, np.float32)  # before any fit
PRIOR[0, :4] = 0.35, 0.25, 0, 0.12


def terms(weights: Weights, rows: Array, context: Array, owners: Array, searched: Array) -> Array:
    """By afterstate and term, in thousands of points or as flags. `searched` has the expert's values, in points."""
    policy, anchor, outcome = (score_rows(weights, name, rows, context, owners) for name in TERMS[1:4])
    columns = [
        searched / 1000,
        policy[:, 0] * POINTS_PER_LOGIT / 1000,
        anchor[:, 0] * POINTS_PER_LOGIT / 1000,
        outcome[:, 2] * 10,
        rows[:, features.DEAL_IN_COST],
        rows[:, afterstates.RIICHI],
        rows[:, afterstates.CHI] + rows[:, afterstates.PON],
        rows[:, afterstates.DAIMINKAN : afterstates.KAKAN + 1].sum(1),
        np.minimum(rows[:, features.STEPS_BACK], 1),
    ]
    return np.stack(columns, 1)


def contexts(context: Array) -> Array:
    """By decision: how far each row of the blend's weights applies."""
    chosen = context[:, [features.THREAT, features.IS_FAR, features.IS_CLAIM]]
    return np.pad(chosen, ((0, 0), (1, 0)), constant_values=1)


def blended(weights: Weights, by_term: Array, context: Array, owners: Array) -> Array:
    """By afterstate, in points. Only the gaps within one decision mean anything."""
    points: Array = 1000 * (by_term * (contexts(context) @ weights["blend"])[owners]).sum(1)
    return points
