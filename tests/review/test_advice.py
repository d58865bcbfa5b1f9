"""Advice on clear-cut positions, its reasons, and that it uses nothing hidden."""

import re
from random import Random

import msgspec
import pytest

from jantaku import Action
from jantaku.review import LANGUAGES, Advice, Words, advise, make_judge
from jantaku.review.words import percent, phrase
from tests.review.games import positions
from tests.support.tables import Stage

ENGLISH = Words("en")
READY = "123m456p789s1122z"


def advice_for(stage, wind, played=None):
    seat = stage.seat(wind)
    return advise(
        stage.game.view(seat), stage.game.legal_actions(seat), played and Action.parse(played), make_judge("expert")
    )


def choice(advice, action):
    return next(one for one in advice.choices if one.action == action)


def test_a_win_is_taken():
    advice = advice_for(Stage(south="234567m234p2355s", indicators="4s").play("later, E 4s"), "S", "pass")
    assert (advice.choices[0].action, advice.choices[0].points, advice.choices[0].win) == ("ron", 12000, 1)
    assert ENGLISH.plain(advice.reason).startswith("Ron takes 12,000 points now")
    assert choice(advice, "pass").loss > 1000


def test_breaking_a_ready_hand_is_explained_by_its_wait():
    advice = advice_for(Stage(east="234567m234p2355s").play("later, E +1z"), "E", "discard 3p")
    best, played = advice.choices[0], choice(advice, "discard 3p")
    assert (best.discard, best.shanten, best.useful, played.shanten) == ("1z", 0, {"1s": 4, "4s": 4}, 1)
    assert best.win > played.win
    assert "leaves the hand in tenpai, with 8 of its winning tiles unseen" in ENGLISH.plain(advice.reason)
    assert ENGLISH.plain(advice.reason).endswith("discarding 3p leaves it 1-shanten.")


def test_a_wide_hand_is_explained_by_its_useful_tiles():
    advice = advice_for(Stage(east="234m23678p2355s4z").play("E +6z"), "E", "discard 2s")
    assert advice.choices[0].useful.keys() == {"1p", "4p", "1s", "4s"}
    assert advice.reason.key in ("why.shanten", "why.useful")
    assert choice(advice, "discard 2s").loss > 300


def test_a_hand_that_cannot_win_is_told_of_the_payment_at_a_draw():
    stage = Stage(south="23m4578p1299s333z", north="1m").play(
        "later, E 1m, S chi 1m 23m, S discard 1s, until 24, S +7z"
    )
    advice = advice_for(stage, "S", "discard 4p")
    assert advice.choices[0].win < 0.01 and advice.reason.key == "why.hopeless"


def test_a_hand_with_no_yaku_is_told_to_declare_riichi():
    advice = advice_for(Stage(east="111m567m234p2399s").play("later, E +3z"), "E", "discard 3z")
    assert advice.choices[0].action == "riichi 3z"
    assert advice.reason.key == "why.riichi-yaku"


def test_a_call_that_kills_the_hand_is_passed():
    advice = advice_for(Stage(south="123m789p2356s99m4z").play("E 1s"), "S", "chi 1s 23s")
    assert advice.choices[0].action == "pass"
    assert advice.category == "should-not-call" and advice.reason.key in ("why.call-no-nearer", "why.call-cheap")


def facing_riichi():
    stage = Stage("tenhou", east="234567m234p2355s", south="1479m1569p7s1235z")
    return stage.play("E 4m, S 7z, W 8s, N 8s, E 9m, S 8s, W 8s, N 6z, E +2z riichi 2z, S +3z")


def test_a_hopeless_hand_folds_to_a_riichi():
    advice = advice_for(facing_riichi(), "S", "discard 5p")
    assert advice.choices[0].discard in ("4m", "9m", "2z")
    assert advice.reason.key in ("why.fold", "why.safe")
    said = ENGLISH.plain(advice.reason)
    assert "East's riichi" in said and "(genbutsu)" in said
    assert percent(choice(advice, "discard 5p").dangers[-1].chance) in said
    assert [(one.seat, one.stance, one.ready) for one in advice.threats][-1] == (0, "riichi", 1)


def test_each_danger_has_its_reason():
    against = {one.discard: one.dangers[-1] for one in advice_for(facing_riichi(), "S").choices}
    whys = {"4m": "discarded", "1m": "suji", "7m": "suji", "7s": "open", "5p": "open", "1z": "honour"}
    assert {tile: against[tile].why for tile in whys} == whys
    assert [tile for tile in whys if against[tile].chance == 0] == ["4m"]


@pytest.mark.parametrize(
    ("script", "tile", "why"),
    [
        ("E 8s, S 8s, W 8s, N 8s, E +2z riichi 2z, S +9s", "9s", "blocked"),
        ("E 8s, S 8s, W 8s, N 6z, E +2z riichi 2z, S +9s", "9s", "one-chance"),
        ("E 2p, S 7z, W 7z, N 7z, E +2z riichi 2z, S +7z", "5p", "half-suji"),
        ("E 2p, S 7z, W 7z, N 7z, E +2p discard 2p held, E +2z riichi 2z, S +7z", "7z", "last-honour"),
        ("E +2z riichi 2z, S 7z, W 6p, N 7z, E 6z, S +9s", "6p", "passed"),
    ],
)
def test_the_other_signs_of_safety(script, tile, why):
    advice = advice_for(Stage("tenhou", east="234567m234p2355s", south="1479m1569p1s1235z").play(script), "S")
    assert choice(advice, f"discard {tile}").dangers[-1].why == why


@pytest.mark.parametrize("preset", ["ema2008", "tenhou", "majsoul-3p"])
def test_any_move_is_weighed_and_explained_in_every_language(preset, scale):
    random = Random(1)
    for game, seat, legal in positions(preset, 2, scale(25, 400)):
        played = random.choice(legal)
        advice = advise(game.view(seat), legal, played)
        assert sorted(one.action for one in advice.choices) == sorted(map(str, legal))
        losses = [one.loss for one in advice.choices]
        assert losses == sorted(losses) and losses[0] == 0
        assert all(0 <= one.win <= 1 and 0 <= one.risk <= 1 for one in advice.choices)
        assert (advice.choices[0].action == str(played)) == (choice(advice, str(played)).loss == 0)
        assert msgspec.json.decode(msgspec.json.encode(advice), type=Advice) == advice
        for words in map(Words, LANGUAGES):
            said = words.plain(advice.reason)
            assert said[-1] in ".。" and not re.search(r"[\[\]{}]|  |None| [,.:;]", said), said


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p"])
def test_hidden_tiles_change_no_hint(preset, scale):
    for game, seat, legal in positions(preset, 3, scale(12, 200)):
        twin = game.reshuffled(seat, seed=5)
        assert twin.walls[-1].tiles != game.walls[-1].tiles
        assert advise(twin.view(seat), twin.legal_actions(seat)) == advise(game.view(seat), legal)


def test_a_move_that_begins_any_sentence_has_a_capital():
    said = phrase("why.riichi-yaku", move=phrase("move.riichi", tiles="[3m]"), ron="1,300")
    assert ". Riichi" in ENGLISH.plain(said) and ". Riichi" in ENGLISH.sentence(said)


def test_a_move_with_no_alternative_says_so():
    advice = advice_for(Stage(east=READY).play("E +9m riichi 9m, E +8m"), "E")
    assert (len(advice.choices), ENGLISH.plain(advice.reason)) == (1, "There is no other choice.")


def test_tiles_are_marked_for_pages_and_named_in_text():
    said = phrase("why.lone", tile="[7z]", tile2="[0p]")
    assert Words("en").sentence(said).startswith("[7z] stands alone, while [0p]")
    assert Words("en").plain(said).startswith("Red dragon stands alone, while 0p")
    assert Words("zh").plain(said).startswith("红中是孤张，而0p")
