"""What a move leaves, the signs of safety, and the places at stake."""

from random import Random

import pytest

from jantaku import Action, Game, Position, Rules
from jantaku.analysis import facts_after, place_stakes, safety_signs
from jantaku.analysis.places import PlaceChange, deals_left
from jantaku.bots import make_bot
from jantaku.tiles import parse_tile, tile_name
from jantaku.tiles.kinds import SOUTH
from tests.support.tables import Stage


def after(stage, wind, action):
    return facts_after(stage.view(wind), Action.parse(action))


def test_a_ready_hand_has_its_waits_and_their_value():
    stage = Stage("tenhou", east="111m567m234p2399s", indicators="8s").play("later, E +3z")
    silent, declared = after(stage, "E", "discard 3z"), after(stage, "E", "riichi 3z")
    assert (silent.shanten, silent.dora, list(map(tile_name, silent.useful))) == (0, 2, ["1s", "4s"])
    assert silent.lacks_yaku and not declared.lacks_yaku and not silent.is_furiten
    assert [wait.ron for wait in declared.waits] == [7700, 7700]


def test_a_call_comes_with_its_widest_discard():
    facts = after(Stage("tenhou", south="234567m23p55s1z77z").play("later, E 7z"), "S", "pon 7z 77z")
    assert (tile_name(facts.discard), facts.shanten, facts.is_closed, facts.yaku["chun"]) == ("1z", 0, False, 0)


@pytest.mark.parametrize(
    ("hand", "yaku", "shanten"),
    [
        ("234m234p23s678s55p", "sanshoku", 0),
        ("234m234p2s1678s55p", "sanshoku", 1),
        ("12345679m55p234s", "ittsu", 0),
        ("123m789p12s99s11z5p", "chanta", 1),
        ("1234678m1122z59p", "honitsu", 2),
        ("111m333p55s77s22z9m", "toitoi", 1),
        ("1133m55p7799s123z", "chiitoitsu", 1),
        ("234567m23p55s177z", "chun", 1),
        ("234567m2349p556s", "tanyao", 1),
    ],
)
def test_the_shanten_through_each_yaku(hand, yaku, shanten):
    assert after(Stage("tenhou", east=hand).play("E +4z"), "E", "discard 4z").yaku[yaku] == shanten


def test_an_open_hand_of_simples_has_no_yaku_in_reach_where_the_rules_say_so():
    for rules, is_in_reach in (("ema2008", False), ("tenhou", True)):
        stage = Stage(rules, south="234678m23p5567s1z").play("later, E 4p")
        assert ("tanyao" in after(stage, "S", "chi 4p 23p").yaku) == is_in_reach


@pytest.mark.parametrize("preset", ["ema2008", "tenhou", "majsoul-3p"])
def test_the_facts_are_those_of_the_game_once_the_move_is_made(preset, scale):
    game, random, bot = Game(Rules.preset(preset), seed=4), Random(1), make_bot("steady")
    ready = 0
    for _ in range(scale(400, 5000)):
        if game.is_over:
            break
        seat = game.waiting[0]
        view, legal = game.view(seat), game.legal_actions(seat)
        action = random.choice(legal) if legal[-1].type == "pass" else bot.act(view, legal)
        facts = facts_after(view, action)
        if action.type in ("discard", "riichi"):
            assert [(w.tile, w.left, w.ron, w.tsumo) for w in facts.waits] == [
                (w.tile, w.left, w.ron, w.tsumo) for w in view.waits(action)
            ]
            assert all(shanten >= facts.shanten for shanten in facts.yaku.values())
            ready += bool(facts.waits)
        is_alone = game.waiting == [seat]
        game.act(seat, action)
        if action.type in ("chi", "pon") and is_alone and game.waiting == [seat]:
            assert Action("discard", facts.discard) in game.legal_actions(seat)
            assert after_call(game.view(seat), facts.discard) == (facts.shanten, facts.useful, facts.dora)
    assert ready


def after_call(view, tile):
    facts = facts_after(view, Action("discard", tile))
    return facts.shanten, facts.useful, facts.dora


@pytest.mark.parametrize(
    ("script", "tile", "sign"),
    [
        ("E 4m, S 7z, W 7z, N 7z, E +2z riichi 2z, S +9s", "4m", "discarded"),
        ("E 4m, S 7z, W 7z, N 7z, E +2z riichi 2z, S +9s", "7m", "suji"),
        ("E 4m, S 7z, W 7z, N 7z, E +2z riichi 2z, S +9s", "5p", "open"),
        ("E 4m, S 7z, W 7z, N 7z, E +2z riichi 2z, S +9s", "1z", "honour"),
        ("E 8s, S 8s, W 8s, N 8s, E +2z riichi 2z, S +9s", "9s", "blocked"),
        ("E 8s, S 8s, W 8s, N 6z, E +2z riichi 2z, S +9s", "9s", "one-chance"),
        ("E 2p, S 7z, W 7z, N 7z, E +2z riichi 2z, S +7z", "5p", "half-suji"),
        ("E 2p, S 7z, W 7z, N 7z, E +2p discard 2p held, E +2z riichi 2z, S +7z", "7z", "last-honour"),
        ("E +2z riichi 2z, S 7z, W 6p, N 7z, E 6z, S +9s", "6p", "passed"),
    ],
)
def test_the_signs_of_safety(script, tile, sign):
    stage = Stage("tenhou", east="234567m234p2355s", south="1479m1569p1s1235z").play(script)
    assert safety_signs(stage.view("S"), 0)[parse_tile(tile)] == sign


def test_the_hands_that_change_a_place_in_the_last_deal():
    view = Game("tenhou", seed=1, start=Position(SOUTH, 3, scores=(24000, 28500, 21500, 26000))).view(0)
    stakes = place_stakes(view)
    assert (deals_left(view), stakes.place) == (1, 3)
    # A tie goes to the earlier seat, so 2,000 is enough; from the dealer, half of it is.
    assert {PlaceChange(2, 2000, 2), PlaceChange(2, 1000, 3), PlaceChange(1, 2600, 1)} <= set(stakes.rises)
    assert stakes.falls == (PlaceChange(4, 2600, 1), PlaceChange(4, 1300, 2), PlaceChange(4, 2900, 3))
