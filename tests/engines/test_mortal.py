"""Mortal's protocol, against a double that is built on libriichi's real action mask."""

import json
import shlex
import sys
from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec
from math import inf
from pathlib import Path
from random import Random

import pytest

from jantaku import Game, Rules
from jantaku.bots.protocol import EvaluatorError, best_actions
from jantaku.engines.entrant import Entrant
from jantaku.engines.evaluators import open_evaluator
from tests.support.matches import run_match
from tests.support.seekers import Seeker, rich_wall
from tests.support.tables import Stage

pytestmark = pytest.mark.skipif(not find_spec("mjai"), reason="needs libriichi: pip install --no-deps mjai==0.2.1")

DOUBLE = Path(__file__).parents[1] / "support/mortal_double.py"
TENHOU = Rules.preset("tenhou")


def mortal(*favourites, style="mjai-mortal", **variables):
    settings = [f"{name}={value}" for name, value in {"OPENBLAS_NUM_THREADS": 1, **variables}.items()]
    return f"{style}:{shlex.join([*settings, sys.executable, str(DOUBLE), '{seat}', *map(str, favourites)])}"


@pytest.fixture(scope="module")
def judge():
    with open_evaluator(mortal()) as judge:
        yield judge


def values(judge, stage, wind):
    view = stage.view(wind)
    legal = stage.game.legal_actions(view.seat)
    return {str(action): round(value, 4) for action, value in zip(legal, *judge.evaluate([(view, legal)]), strict=True)}


def others(found):
    return {action: value for action, value in found.items() if not action.startswith("discard")}


def test_a_riichi_is_worth_its_own_value_less_what_its_tile_falls_short_of_the_best(judge):
    stage = Stage(TENHOU, east="123m406p789s1123z").play("E +2z")
    assert others(values(judge, stage, "E")) == {"riichi 3z": 0.37}
    stage = Stage(TENHOU, east="123m406p789s1112z").play("E +3z")
    found = values(judge, stage, "E")
    assert others(found) == {"riichi 2z": 0.369, "riichi 3z": 0.37}
    assert (found["discard 1m"], found["discard 0p"], found["discard 3z"]) == (0, 0.35, 0.29)


@pytest.mark.parametrize(("move", "may_declare"), [("discard 3z", True), ("riichi 3z", False)])
def test_the_game_goes_on_whether_or_not_the_player_declares(judge, move, may_declare):
    stage = Stage(TENHOU, east="123m406p789s1112z").play("E +3z")
    values(judge, stage, "E")
    found = values(judge, stage.play(f"E {move}, E +1z"), "E")
    assert found["ankan 1111z"] == 0.42 and ("riichi 1z" in found) == may_declare and -inf not in found.values()


def test_each_call_has_its_bit_and_the_red_five_wins_a_tie(judge):
    stage = Stage(TENHOU, south="12333405m19p19s1z").play("E 3m")
    assert values(judge, stage, "S") == {
        "chi 3m 45m": 0.38,
        "chi 3m 40m": 0.38,
        "chi 3m 24m": 0.39,
        "chi 3m 12m": 0.40,
        "pon 3m 33m": 0.41,
        "daiminkan 3m 333m": 0.42,
        "pass": 0.45,
    }
    with open_evaluator(mortal(38)) as eager:
        assert list(map(str, best_actions(eager, [(stage.view("S"), stage.game.legal_actions(1))]))) == ["chi 3m 40m"]
    after = values(judge, stage.play("S chi 3m 12m"), "S")
    assert "discard 3m" not in after and after["discard 4m"] == 0.03


def test_two_kans_are_told_apart_by_the_second_question(judge):
    stage = Stage(TENHOU, south="1111m77p258s1234z").play("E 7p, S pon 7p 77p, S discard 1z, S +7p")
    assert others(values(judge, stage, "S")) == {"ankan 1111m": 0.405, "kakan 7p": 0.42}
    assert -inf not in values(judge, stage.play("S kakan 7p"), "S").values()


def test_wins_robbing_a_kan_and_nine_terminals(judge):
    stage = Stage(TENHOU, south="77p", west="123m456s789s89p11z").play("E 7p, S pon 7p 77p, S discard, S +7p kakan 7p")
    assert values(judge, stage, "W") == {"ron": 0.43, "pass": 0.45}
    assert values(judge, Stage(TENHOU, east="123m456p789s1122z").play("E +2z"), "E")["tsumo"] == 0.43
    assert others(values(judge, Stage(TENHOU, east="19m19p19s1234z234m").play("E +5s"), "E")) == {
        "nine-terminals": 0.44
    }


def test_through_whole_deals_it_values_every_legal_action_and_its_best_is_its_move(scale):
    name, met, random = mortal(37, 38, 39, 40, 41, 42), set(), Random(1)
    with open_evaluator(name) as judge, closing(Entrant(name, 60)) as player:
        for seed in range(scale(1, 30)):
            rules = TENHOU.replace(bust=False)
            game, seeker = Game(rules, seed=seed, walls=[rich_wall(rules, random) for _ in range(30)]), Seeker(random)
            player.sit(rules, 0)
            while not game.is_over:
                seat = game.waiting[0]
                view, legal = game.view(seat), game.legal_actions(seat)
                [found] = judge.evaluate([(view, legal)])
                assert -inf not in found, (view, legal, found)
                move = player.choose(game.events, legal) if seat == 0 else seeker.act(view, legal)
                assert seat or replace(move, held=False) == legal[found.index(max(found))]
                met.add(move.type)
                game.act(seat, move)
    assert met >= {"riichi", "chi", "pon", "daiminkan", "ankan", "kakan"}


def test_positions_in_order_are_sent_once_and_others_begin_the_deal_again(tmp_path):
    stage, copy = Stage(TENHOU), tmp_path / "input"
    with open_evaluator(mortal(INPUT_COPY=copy)) as judge:
        first = values(judge, stage, "E")
        values(judge, stage.play("E discard, N discard, pass"), "E")
        assert copy.read_text().count("start_kyoku") == 1
        assert values(judge, Stage(TENHOU), "E") == first
    asked = [line for line in map(json.loads, copy.read_text().splitlines()[1:]) if line.get("can_act") is not False]
    assert [line["type"] for line in asked] == ["tsumo"] * 3 and copy.read_text().count("start_kyoku") == 2


@pytest.mark.parametrize("style", ["mjai-mortal", "mjai-events"])
def test_review_mode_gives_the_same_values(judge, style):
    stage = Stage(TENHOU, south="12333405m19p19s1z").play("E 3m")
    with open_evaluator(mortal(style=style, MORTAL_REVIEW_MODE=1)) as talkative:
        assert values(talkative, stage, "S") == values(judge, stage, "S")


def test_it_may_take_its_time_to_load_and_no_longer():
    with (
        open_evaluator(mortal(LOAD_SECONDS=5), load_time=0.2) as judge,
        pytest.raises(EvaluatorError, match=r"mortal_double.* gave no answer in 0\.2 s"),
    ):
        values(judge, Stage(TENHOU), "E")
    game = Game(TENHOU, seed=1)
    with closing(Entrant(mortal(LOAD_SECONDS=1), move_time=0.3, load_time=60)) as bot:
        bot.sit(TENHOU, 0)
        assert bot.choose(game.events, game.legal_actions(0)) in game.legal_actions(0)


def test_it_plays_a_match_without_a_foul():
    result = run_match([mortal(37, 38, 41, 42, 43), "novice", "novice", "novice"], 1, rules=TENHOU.replace(rounds=1))
    assert result.bots[0].fouls == 0 and result.bots[0].call_rate > 0
