"""What each format keeps, and the rare endings in each."""

import json
import pickle

import pytest

from jantaku import Game, Rules
from jantaku.records import (
    FORMATS,
    Failure,
    Record,
    RecordError,
    decisions,
    read_record,
    refereed,
    verify,
    write_record,
)
from tests.game.scenes import NINE, ORPHANS, PINFU, PINFU_2, PINFU_3, added_kan, four_kans, two_added_kans
from tests.records.games import READABLE, mixed_game, sample, staged, written
from tests.support.tables import Stage

THREE_WAITING = {"south": PINFU, "west": PINFU_2, "north": PINFU_3}


def dragons(script):
    """North feeds South's third dragon pon."""
    table = Stage("tenhou", south="123m9s556677z").play("later, E 5z, S pon 5z 55z, S discard")
    return table.play(f"E 6z, S pon 6z 66z, S discard, N 7z, S pon 7z 77z, S discard, {script}")


def fouled(rules):
    table = Stage(rules, east=PINFU).play("later, E riichi, S discard")
    table.game.chombo(2)
    return table


def hidden_tenpai():
    table = Stage("ema2008", east=PINFU, south=PINFU_2)
    table.game.declare_noten(0)
    return table.play("until end")


TENHOU_SCENES = {
    "double ron": lambda: Stage("tenhou", **THREE_WAITING).play("later, E 4s, S ron, N ron"),
    "triple ron": lambda: Stage("tenhou", **THREE_WAITING).play("later, E 4s, S ron, W ron, N ron"),
    "ron on a riichi": lambda: Stage("tenhou", east=PINFU_2, west=PINFU).play("later, E +4s riichi 4s, W ron"),
    "nine terminals": lambda: Stage("tenhou", east=NINE).play("E nine-terminals"),
    "four winds": lambda: Stage("tenhou").play("E 1z, S 1z, W 1z, N 1z"),
    "four kans": lambda: four_kans("tenhou").play("S discard, pass"),
    "robbed kan": lambda: added_kan("tenhou").play("W ron"),
    "robbed second kan": lambda: two_added_kans("tenhou").play("W ron"),
    "liable for a tsumo": lambda: dragons("S +9s tsumo"),
    "liable for a ron": lambda: dragons("W 9s, S ron"),
    "liable and dealing in": lambda: dragons("N 9s, S ron"),
    "nobody ready": lambda: Stage("tenhou").play("until end"),
    "ron on a north": lambda: Stage("tenhou-3p", west="123789p999s555z4z").play("later, E +4z north, W ron"),
    # Tenhou's JSON cannot say which of the two tiles was called.
    "a call of the second like discard": lambda: Stage("tenhou", west="22s", north="77z").play(
        "later, E 2s, S 7z, N pon 7z 77z, N discard, E 2s, W pon 2s 22s, W discard, until end"
    ),
}
OTHER_SCENES = {
    "three winners": lambda: Stage("majsoul", **THREE_WAITING).play("later, E 4s, S ron, W ron, N ron"),
    "indicator before a robbed kan": lambda: two_added_kans("majsoul").play("W ron"),
    "robbed concealed kan": lambda: Stage("majsoul", east="7777z", west=ORPHANS).play("later, E ankan 7777z, W ron"),
    "renhou as a yakuman": lambda: Stage("ema2008", west=PINFU).play("E 4s, W ron"),
    "renhou as a mangan": lambda: Stage("ema2016", west=PINFU).play("E 4s, W ron"),
    "chombo paid": lambda: fouled("ema2008"),
    "chombo as a penalty": lambda: fouled("wrc"),
    "tenpai kept hidden": hidden_tenpai,
}
SCENES = TENHOU_SCENES | OTHER_SCENES


@pytest.mark.parametrize("name", SCENES)
def test_a_rare_deal_comes_back_from_every_format(name):
    record = staged(SCENES[name]())
    assert record.deals[0].outcome is not None
    for format in (*FORMATS, "tenhou-xml") if name in TENHOU_SCENES else FORMATS:
        copy = read_record(written(record, format))
        assert verify(copy) is None, format
        [deal] = refereed(copy).deals
        assert (deal.play, deal.outcome) == (record.deals[0].play, record.deals[0].outcome), format


@pytest.mark.parametrize("preset", ["ema2008", "majsoul-3p"])
def test_our_format_holds_everything(preset):
    game = mixed_game(Rules.preset(preset, kiriage=True), 1)
    record = read_record(write_record(Record.from_game(game, "ABCD"[: game.rules.players], title="Club night")))
    assert (record.rules, record.names[0], record.title) == (game.rules, "A", "Club night")
    assert record.events == game.events
    assert [deal.wall for deal in record.deals] == game.walls


def test_a_newer_version_is_refused():
    document = json.loads(write_record(sample())) | {"version": 2, "deals": "of another shape"}
    with pytest.raises(RecordError, match="version 2, and this Jantaku reads version 1"):
        read_record(json.dumps(document).encode())


def test_a_record_opens_without_being_judged():
    record = read_record(
        write_record(sample("tenhou", 2)), rules=Rules.preset("tenhou", uma=(3000, 1000, -1000, -3000))
    )
    assert record.events == sample("tenhou", 2).events
    assert "final results" in verify(record).reason


def test_a_wall_that_is_not_the_one_played_is_caught():
    record = sample()
    record.deals[0].wall = record.deals[1].wall
    assert "dealt from the wall" in verify(record).reason


def test_rules_for_another_number_of_players_are_named():
    failure = verify(read_record(write_record(sample(), "mjai"), rules=Rules.preset("tenhou-3p")))
    assert failure.reason.endswith("the number of players: the record has 4, the referee 3")


@pytest.mark.parametrize("format", READABLE)
def test_the_decisions_play_the_same_game_again(format):
    record = sample("tenhou", 1)
    for game, seat, legal, action in decisions(read_record(written(record, format))):
        assert seat in game.waiting and legal == game.legal_actions(seat)
        assert action in legal or action.held
    assert tuple(game.scores) == record.final.scores


def test_a_failure_crosses_between_processes():
    failure = pickle.loads(pickle.dumps(Failure(2, 7, "East 2, move 7: why")))
    assert (failure.deal, failure.move, str(failure)) == (2, 7, "deal 2, East 2, move 7: why")


def test_mistakes_in_a_call_are_named():
    with pytest.raises(ValueError, match="needs as many names, not 2"):
        Record.from_game(Game(), ["A", "B"])
    with pytest.raises(ValueError, match="choose from jantaku, mjai, tenhou-json"):
        write_record(sample(), "xml")
