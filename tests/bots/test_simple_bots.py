from collections import Counter

import pytest

from jantaku import Action, Game
from jantaku.arena import run_match
from jantaku.bots import make_bot
from tests.game.scenes import PINFU
from tests.support.tables import Stage


def choice(name, table, wind):
    seat = table.seat(wind)
    return str(make_bot(name).act(table.game.view(seat), table.game.legal_actions(seat)))


def test_random_chooses_evenly_and_repeats_from_its_seed():
    legal, view = [Action("discard", tile) for tile in range(4)], Game(seed=1).view(0)
    one, again = (
        [bot.act(view, legal) for _ in range(400)] for bot in (make_bot("random", seed=7), make_bot("Random", seed=7))
    )
    assert one == again and all(70 < count < 130 for count in Counter(one).values())


@pytest.mark.parametrize("name", ["novice", "steady", "expert", "master"])
def test_a_bot_keeps_its_shapes_declares_riichi_and_takes_its_win(name):
    assert choice(name, Stage(east="123m5678p2378s99s").play("later, E +4z"), "E") == "discard 4z"
    assert choice(name, Stage(east=PINFU).play("later, E +4z"), "E") == "riichi 4z"
    assert choice(name, Stage(south=PINFU).play("later, S riichi, W 4s"), "S") == "ron"


@pytest.mark.parametrize("name", ["steady", "expert", "master"])
def test_a_bot_calls_only_towards_a_yaku(name):
    assert choice(name, Stage(south="23m567p789s19p77z1z").play("later, E 7z"), "S") == "pon 7z 77z"
    assert choice(name, Stage(south="23m567p789s19p33z1z").play("later, E 3z"), "S") == "pass"


@pytest.mark.parametrize(
    ("name", "expected"), [("steady", True), ("expert", True), ("master", True), ("novice", False)]
)
def test_a_poor_hand_folds_to_a_riichi(name, expected):
    table = Stage(east=PINFU, south="2457m13468p2568s").play("later, E +4p riichi 4p, S +9m")
    assert (choice(name, table, "S") == "discard 4p") == expected


def test_novice_beats_random():
    assert run_match(["novice", "random", "random", "random"], 4, seed=1, jobs=1).bots[0].mean_place < 1.5


def test_steady_deals_in_far_less_than_novice_and_in_a_long_match_places_better(scale):
    games = scale(8, 2000)
    steady, novice = run_match(["steady", "novice", "novice", "novice"], games, seed=1, jobs=1).bots
    assert steady.deal_in_rate < 0.7 * novice.deal_in_rate
    assert games < 2000 or steady.mean_place <= 2.3


def test_an_unknown_bot_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="random, novice, steady, expert"):
        make_bot("genius")
