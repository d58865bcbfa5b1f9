import pickle

import numpy as np
import pytest

from jantaku import Rules, parse_tiles, score
from jantaku.scoring.payments import base_points, payments
from tests.support.hands import scored


@pytest.mark.parametrize(
    ("han", "fu", "ron", "tsumo", "dealer_ron", "dealer_tsumo"),
    [
        (1, 30, 1000, (500, 300), 1500, 500),
        (3, 25, 3200, (1600, 800), 4800, 1600),
        (4, 30, 7700, (3900, 2000), 11_600, 3900),
        (3, 60, 7700, (3900, 2000), 11_600, 3900),
        (4, 40, 8000, (4000, 2000), 12_000, 4000),
        (3, 70, 8000, (4000, 2000), 12_000, 4000),
        (5, 20, 8000, (4000, 2000), 12_000, 4000),
        (7, 30, 12_000, (6000, 3000), 18_000, 6000),
        (10, 30, 16_000, (8000, 4000), 24_000, 8000),
        (12, 30, 24_000, (12_000, 6000), 36_000, 12_000),
        (13, 30, 32_000, (16_000, 8000), 48_000, 16_000),
    ],
)
def test_the_payment_table(han, fu, ron, tsumo, dealer_ron, dealer_tsumo):
    base = base_points(han, fu, Rules())
    assert payments(base, False, False, Rules()) == (ron,)
    assert payments(base, False, True, Rules()) == (*tsumo, tsumo[1])
    assert payments(base, True, False, Rules()) == (dealer_ron,)
    assert payments(base, True, True, Rules()) == (dealer_tsumo,) * 3
    assert payments(base, False, True, Rules.preset("tenhou-3p")) == tsumo


@pytest.mark.parametrize(
    ("hand", "fu", "items"),
    [
        ("23m456p234789s99p +1m", 30, {"base": 20, "closed-ron": 10}),
        ("23m456p234789s99p +1m tsumo", 20, {"base": 20}),
        ("1133m5577p22s334z +4z tsumo", 25, {"seven-pairs": 25}),
        ("23m123p456s99p +1m chi:123s", 30, {"base": 20, "open-pinfu": 2}),
        ("12m456p234789s77z +3m tsumo", 30, {"base": 20, "value-pair": 2, "edge-wait": 2, "tsumo": 2}),
        ("123m456p234789s1z +1z tsumo seat:E", 30, {"base": 20, "double-wind-pair": 4, "pair-wait": 2, "tsumo": 2}),
        ("123m456p789s99p55z +5z", 40, {"base": 20, "closed-ron": 10, "open-triplet": 4}),
        (
            "13m456p11s +2m kan:7777z ankan:2222s",
            60,
            {"base": 20, "concealed-kan": 16, "open-kan": 16, "middle-wait": 2},
        ),
    ],
)
def test_fu_item_by_item(hand, fu, items):
    value = scored(hand)
    assert (value.fu, {item.name: item.value for item in value.fu_items}) == (fu, items)


def test_tiles_may_be_any_sequence_of_any_integers():
    hand = parse_tiles("23m456p234789s99p")
    expected = score("23m456p234789s99p", "1m", dora="1m", flags="riichi, ippatsu")
    for tiles in (hand, tuple(hand), np.array(hand), list(np.array(hand)), iter(hand)):
        assert score(tiles, np.int8(0), dora=np.array([0]), flags=("Riichi", "IPPATSU")) == expected
    assert hand == parse_tiles("23m456p234789s99p")
    assert pickle.loads(pickle.dumps(expected)) == expected
