import random
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from jantaku import parse_tiles, shanten, shape, useful_tiles
from jantaku.shape.analysis import discards_of, not_held
from jantaku.shape.hand import hand_of
from jantaku.shape.readings import readings
from jantaku.tiles import format_tiles
from tests.support.hands import prospect, random_groups
from tools.shanten_tables import build


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("123m456p789s11122z", -1),
        ("123m406p789s1122z", 0),
        ("1133m5577p22s334z", 0),
        ("1111m5577p22s334z", 2),
        ("19m19p19s1234567z", 0),
        ("147m258p369s1234z", 6),
        ("1111m123p112233s", 1),
        ("5m", 0),
        ("55m", -1),
        ("23m11z", 0),
    ],
)
def test_shanten(hand, expected):
    assert shanten(hand) == shanten(parse_tiles(hand)) == shanten(np.array(parse_tiles(hand))) == expected


def test_with_three_players_the_characters_make_no_run():
    assert prospect("19m123456p789s11z", players=3).useful == {0: 3, 8: 3, 27: 2}
    assert useful_tiles(np.array(parse_tiles("19m123456p789s11z")), players=3) == [0, 8, 27]


@pytest.mark.parametrize(
    ("tiles", "players", "why"),
    [
        ("123m", 4, "13 or 14 tiles"),
        ("", 4, "13 or 14 tiles"),
        ("123456789m12345678p", 4, "13 or 14 tiles"),
        ("05555m", 4, "only four 5m"),
        ([0, 37], 4, "not a tile"),
        ([0, -1], 4, "not a tile"),
        ([0, 10**30], 4, "not a tile"),
        ("12m", 3, "no 2m to 8m"),
        ("11m", 2, "three or four players"),
    ],
)
@pytest.mark.parametrize("question", [shanten, useful_tiles])
def test_what_is_no_hand_is_refused(question, tiles, players, why):
    with pytest.raises(ValueError, match=why):
        question(tiles, players=players)


def test_a_hand_that_must_discard_has_no_useful_tiles():
    with pytest.raises(ValueError, match=r"discard first.* 13 tiles, not 14"):
        useful_tiles("123m456p789s11226z")


def test_nine_gates_waits_on_nine_kinds():
    assert format_tiles(useful_tiles("1112345678999m")) == "123456789m"


def test_the_best_discard_comes_first():
    hand = hand_of(parse_tiles("234678p3455577s1z"), 4)
    tile, after = next(iter(discards_of(hand, not_held(hand)).items()))
    assert (format_tiles([tile]), after.shanten, after.outs) == ("1z", 0, 7)


def test_useful_tiles_are_exactly_those_that_lower_shanten():
    rng = random.Random(1)
    for _ in range(400):
        kinds = rng.choice([range(34), range(9), [0, 8, 9, 17, 18, 26, *range(27, 34), 4]])
        hand = rng.sample([kind for kind in kinds for _ in range(4)], rng.choice([4, 7, 10, 13, 13]))
        lower = [kind for kind in range(34) if hand.count(kind) < 4 and shanten([*hand, kind]) < shanten(hand)]
        assert useful_tiles(hand) == list(prospect(hand).useful) == lower
        assert prospect(hand).shanten == shanten(hand)


def test_every_reading_uses_each_tile_once_and_the_hands_own_is_among_them():
    rng = random.Random(2)
    for groups in (random_groups(rng) for _ in range(1500)):
        if len(groups) == 5:
            tiles = [kind for group in groups for kind in group[:3]]
            found = []
            for reading in readings(hand_of(tiles, 4)):
                sets = [[low, low + 1, low + 2] for low in reading.runs]
                sets += [[kind] * 3 for kind in range(34) if reading.triplets >> kind & 1]
                found.append(sorted([*sets, [reading.pair] * 2]))
                assert Counter(kind for group in found[-1] for kind in group) == Counter(tiles)
            assert found.count(sorted(group[:3] for group in groups)) == 1


def test_the_committed_tables_are_what_the_generator_makes():
    assert zlib.decompress(Path(shape.__file__).with_name("shanten.bin").read_bytes()) == build()


@pytest.mark.parametrize("name", ["normal", "hon", "tin", "koku"])
def test_the_public_shanten_sets(shared, name):
    for line in (shared / f"records/tables/shanten/p_{name}_10000.txt").read_text().splitlines():
        *tiles, regular, orphans, pairs = map(int, line.split())
        hand = hand_of(tiles, 4)
        assert (hand.regular_shanten(), hand.orphans_shanten(), hand.seven_pairs_shanten()) == (regular, orphans, pairs)
        assert shanten(tiles) == min(regular, orphans, pairs)


def test_mjais_shanten_set(shared):
    """It gives the distance from sets and a pair only: 90 of its 1,000 hands are nearer another shape."""
    for line in (shared / "records/tables/shanten/mjai-benchmark.num.txt").read_text().splitlines():
        *tiles, expected = map(int, line.split())
        assert hand_of(tiles, 4).regular_shanten() == expected, line
