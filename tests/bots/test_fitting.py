from concurrent.futures import ThreadPoolExecutor
from math import log

import numpy as np
import pytest

from jantaku import Rules
from jantaku.bots.expert.models import Model, Models, fitted
from jantaku.bots.expert.style import Style
from tools.fit import tuning
from tools.fit.__main__ import generation
from tools.fit.regression import fit


@pytest.fixture
def pool():
    with ThreadPoolExecutor(1) as pool:
        yield pool


def test_the_regression_recovers_known_weights():
    rng, truth = np.random.default_rng(1), Model([[-2.0, -1.0], [0.0, 0.5, 1.5]])
    rows = [[one, other] for one in range(2) for other in range(3)]
    table = np.array([[*row, rng.binomial(200, truth.chance(row)), 200] for row in rows * 50], np.uint8)
    found = Model(fit(table, None, 1.0))
    assert all(abs(found.chance(row) - truth.chance(row)) < 0.02 for row in rows)


def test_fitting_gives_every_model_and_repeats(pool):
    stored, again = (generation(pool, 3, range(1), {}) for _ in range(2))
    assert stored == again and Models(stored).deal_variance > 0
    assert generation(pool, 3, range(1), stored)["win"] != stored["win"], (
        "only the expert's games fit its chance to win"
    )


def test_tuning_finds_the_factors_that_gain_most(pool, monkeypatch):
    caution, folding = Style().caution / 1.5, Style().folding * 1.5

    def points(models, rules, seed):
        return -200 * (log(models.style.caution / caution) ** 2 + log(models.style.folding / folding) ** 2)

    monkeypatch.setattr(tuning, "points", points)
    style = tuning.tune(pool, 6, 100)
    assert (style.caution, style.folding) == pytest.approx((caution, folding), rel=0.1)


def test_tuning_scores_the_first_deal_alone():
    gains = [tuning.points(fitted(4), Rules(), seed) for seed in range(8)]
    assert len(set(gains)) > 3 and all(abs(gain) < 13_000 for gain in gains)
