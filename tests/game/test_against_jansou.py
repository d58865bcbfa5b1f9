"""Whole games under the leagues' presets. A second referee must list the same choices, and pay and move on alike."""

from random import Random

import pytest

from jantaku import Game, Rules
from jantaku.rules.presets import UNCONFIRMED
from tests.support.seekers import Seeker, rich_wall

peer = pytest.importorskip("jansou.core.rules", reason="jansou is not installed")
from tests.support.jansou_referee import Differs, Referee  # noqa: E402

THEIR_NAMES = {"jpml": "renmei", "npm": "kyokai"}


def as_they_read_it(preset):
    """The preset, with jansou's choice for the values that no source confirms and on which we differ."""
    changes = {"riichi_ankan": "same-waits"} | ({"counted_yakuman": True} if preset == "rmu" else {})
    assert changes.keys() <= UNCONFIRMED[preset]
    return Rules.preset(preset, **changes)


def compare(rules, seed):
    """Odd seeds have walls that are rich in kans and big hands."""
    random = Random(f"{rules.name} {seed}")
    game = Game(rules, seed=seed, walls=[rich_wall(rules, random) for _ in range(12 * (seed % 2))])
    referee = Referee(game, peer.preset(THEIR_NAMES.get(rules.name, rules.name)), [Seeker(random) for _ in range(4)])
    referee.play()
    return referee


@pytest.mark.parametrize("preset", ["jpml", "saikouisen", "saikouisen-classic", "npm", "rmu", "mu", "saikyosen"])
def test_jansou_referees_the_same_games(preset, scale):
    rules = as_they_read_it(preset)
    referees = [compare(rules, seed) for seed in range(1, scale(2, 101))]
    assert sum(referee.deals for referee in referees) >= 8


@pytest.mark.parametrize("change", [{"ura_dora": True}, {"noten_points_each": 0}, {"dealer_stays_on": "nothing"}])
def test_the_comparison_notices_a_changed_rule(change):
    with pytest.raises(Differs):
        for seed in range(20):
            compare(Rules.preset("jpml", **change), seed)
