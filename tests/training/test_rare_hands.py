import numpy as np
import pytest

from jantaku import Rules
from jantaku.bots.master.weights import shipped_weights
from jantaku.game import Position
from jantaku.game.wall import full_set, layout
from jantaku.tiles.kinds import EAST, kind_of
from jantaku.training import selfplay
from jantaku.training.deal import Deal, Start
from jantaku.training.rare_hands import rare_wall


@pytest.mark.parametrize("preset", ["tenhou", "ema2008", "tenhou-3p"])
def test_a_rare_wall_has_every_tile_and_favours_only_the_chosen_seat(preset):
    rules, random = Rules.preset(preset), np.random.default_rng(0)
    places = layout(rules.players)
    walls = np.array([rare_wall(rules, 1, random).tiles for _ in range(1500)])
    assert (np.sort(walls) == full_set(rules)).all()
    honours = np.vectorize(kind_of)(walls) >= EAST
    assert honours[:, places.hands[1]].mean() > 1.7 * honours.mean()
    elsewhere = [places.hands[0], places.hands[2], places.draws[:13], places.draws[-13:]]
    assert np.ptp([honours[:, part].mean() for part in elsewhere]) < 0.015


def test_the_seat_with_a_rare_hand_plays_on_with_nine_terminals():
    start, offered = Start(Rules.preset("tenhou"), Position(EAST, 2)), 0
    for seed in range(40):
        deal = Deal(start, seed, rare_seat=2)
        assert not deal.is_over and deal.decision[1] == 2
        offered += any(action.type == "nine-terminals" for action in deal.decision[2])
    assert offered >= 5


def test_only_the_seat_with_a_rare_hand_learns_from_its_deal(monkeypatch):
    def samples(guests):
        monkeypatch.setattr(selfplay, "_GUESTS", guests)
        start = Start(Rules.preset("tenhou"), Position())
        played = selfplay.play_round(shipped_weights(), shipped_weights(), [start], 24, [1])
        assert np.isfinite(played.trials["gap"]).all()
        return np.array([len(played.choices["row"]), len(played.trials["gap"]), len(played.reading["wins"])])

    shares = samples({"rare hand": 1.0}) / samples({})
    assert ((shares > 0.12) & (shares < 0.45)).all()
