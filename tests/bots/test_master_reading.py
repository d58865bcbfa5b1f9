import numpy as np
import pytest

from jantaku.bots.master import clues, network
from jantaku.bots.master.weights import shipped_weights
from jantaku.tiles import parse_tiles

MIRROR = [kind - kind % 9 + 8 - kind % 9 for kind in range(27)]


def inputs(seed, size=5):
    random = np.random.default_rng(seed)
    suits = random.integers(0, 17, (size, 4, clues.SUIT_INPUTS // 9, 9)) * (random.random((size, 4, 1, 9)) < 0.5)
    arrays = suits, random.random((size, clues.OPPONENT_INPUTS)), *random.integers([[[2]], [[5]]], size=(2, size, 34))
    return [each.astype(np.float32) for each in arrays]


@pytest.mark.parametrize("seed", range(3))
def test_a_suit_that_is_turned_end_to_end_is_read_alike(seed):
    suits, opponents, may_win, unseen = inputs(seed)
    summary, odds, held = network.read_opponents(shipped_weights(), suits, opponents, may_win, unseen)
    suits[:, :3], may_win[:, :27], unseen[:, :27] = suits[:, :3, :, ::-1], may_win[:, MIRROR], unseen[:, MIRROR]
    turned = network.read_opponents(shipped_weights(), suits, opponents, may_win, unseen)
    assert turned[0] == pytest.approx(summary, abs=1e-3)
    assert turned[1][:, MIRROR] == pytest.approx(odds[:, :27], rel=1e-2)
    assert turned[2][:, MIRROR] == pytest.approx(held[:, :27], abs=1e-3)


@pytest.mark.parametrize(
    ("unseen", "genbutsu", "waits"),
    [
        ("45p", "", "3456p"),
        ("45p", "6p", "45p"),  # 3p is suji
        ("12s", "6s", "123s"),  # but a penchan has no other side
        ("89m", "4m", "789m"),
        ("79m", "", "789m"),
        ("9m1p", "", "9m1p"),
        ("13z", "", "13z"),
    ],
)
def test_an_opponent_waits_only_on_shapes_that_the_unseen_tiles_allow(unseen, genbutsu, waits):
    weights = {name: np.zeros(shape, np.float32) for name, shape in network.SHAPES.items()}
    may_win, copies = np.ones((1, 34), np.float32), np.zeros((1, 34), np.float32)
    may_win[0, parse_tiles(genbutsu)], copies[0, parse_tiles(unseen)] = 0, 2
    odds = network.read_opponents(weights, *inputs(0, 1)[:2], may_win, copies)[1][0]
    assert np.flatnonzero(odds > 1e-3).tolist() == parse_tiles(waits)
    assert 0 < odds.min() < 1e-3  # thirteen orphans
