"""Records as other programs write them, and the rules that they leave unsaid."""

import json
import re
from dataclasses import replace

import pytest

from jantaku import Rules
from jantaku.records import Record, RecordError, read_record, refereed, verify
from jantaku.records.tenhou import site_rules
from tests.game.scenes import PINFU, at
from tests.records import mjlog
from tests.records.exports import mjai_lines, viewer_json
from tests.records.games import mixed_game, sample, staged
from tests.support.tables import Stage

RESULTS = {"hora_tehais", "yakus", "fu", "fan", "hora_points", "pao", "reason", "tenpais"}


def read(documents):
    return read_record("\n".join(map(json.dumps, documents)).encode())


def mortal(record, without=()):
    return [
        {key: value for key, value in line.items() if key != "scores" or line["type"] == "start_kyoku"}
        for line in mjai_lines(record, {*RESULTS, *without})
    ]


def gimite(record):
    return [
        {key: value for key, value in line.items() if key != "scores" or line["type"] != "start_kyoku"}
        for line in mjai_lines(record, {"kyoku_first", "aka_flag"})
    ]


def outcomes(record):
    return [deal.outcome for deal in refereed(record).deals]


@pytest.mark.parametrize("dialect", [mortal, gimite])
@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p"])
@pytest.mark.parametrize("first", [0, 2])
def test_the_referee_completes_an_mjai_dialect(dialect, preset, first):
    record = sample(preset, 1)
    record.deals = record.deals[first:]
    copy = read(dialect(record))
    assert verify(copy) is None and copy.rules == record.rules
    assert outcomes(copy) == outcomes(record) and refereed(copy).final == record.final


def test_mjai_may_come_in_arrays():
    lines = mjai_lines(sample())
    assert read([lines]) == read([lines[:9], *lines[9:20], lines[20:]]) == read(lines)


def test_mjai_without_points_is_held_to_the_next_deals_scores():
    lines = mortal(sample("tenhou", 1), {"deltas", "ura_markers"})
    assert verify(read(lines)) is None
    second = [line for line in lines if line["type"] == "start_kyoku"][1]
    second["scores"][0] += 100
    assert verify(read(lines)).deal == 2


@pytest.mark.parametrize(("points", "is_possible"), [(2000, True), (3900, True), (7700, True), (2600, False)])
def test_without_ura_indicators_a_payment_must_fit_some(points, is_possible):
    table = Stage("tenhou", west=PINFU).play("later, W riichi, W discard, S 4s, W ron")
    lines = mortal(staged(table), {"ura_markers"})
    lines[-3]["deltas"] = [0, -points, points + 1000, 0]
    assert (verify(read(lines)) is None) == is_possible


def test_a_dealer_may_be_dealt_fourteen_tiles():
    lines = mjai_lines(sample())
    lines[1]["tehais"][0].append(lines.pop(2)["pai"])
    assert read(lines) == read(mjai_lines(sample()))


def test_an_east_only_log_need_not_say_so():
    record = Record.from_game(mixed_game(Rules.preset("tenhou", rounds=1), 0))
    assert refereed(read(gimite(record))).rules == refereed(read(mortal(record))).rules == record.rules


@pytest.mark.parametrize(
    ("number", "change", "cause"),
    [
        (2, {"pai": "?"}, "message 3: tiles are hidden"),
        (1, {"tehais": [["?"] * 13] * 4}, "message 2: tiles are hidden"),
        (3, {"pai": "8z"}, "message 4: '8z' is not a tile"),
        (3, {"actor": 4}, "message 4: dahai needs an actor from 0 to 3"),
        (3, {"type": "discard"}, "message 4: 'discard' is no move"),
        (9, {"type": "start_game"}, "message 10: a second game starts"),
    ],
)
def test_an_unreadable_mjai_message_is_named(number, change, cause):
    lines = mjai_lines(sample())
    lines[number] |= change
    with pytest.raises(RecordError, match=cause):
        read(lines)


@pytest.mark.parametrize(
    "options", [{}, {"rounds": 1}, {"red_fives": (0, 0, 0), "open_tanyao": False}, {"round_results": True}]
)
def test_tenhous_headers_give_the_rules(options):
    record = Record.from_game(mixed_game(Rules.preset("tenhou", **options), 0))
    for copy in (read([viewer_json(record)]), read_record(mjlog.write(record))):
        assert verify(copy) is None and refereed(copy).rules == record.rules


def test_tenhous_json_may_have_a_deal_on_each_line():
    whole = viewer_json(replace(sample(), final=None))
    assert read([whole | {"log": [deal]} for deal in whole["log"]]) == read([whole])
    with pytest.raises(RecordError, match="more than one game"):
        read([whole, whole | {"name": list("WXYZ")}])


@pytest.mark.parametrize(("preset", "room"), [("majsoul", "玉の間南喰"), ("majsoul-3p", "三金の間赤")])
def test_a_mahjong_soul_export_follows_that_games_rules(preset, room):
    document = viewer_json(sample(preset, 1))
    document["rule"]["disp"] = room
    assert verify(read([document])) is None and refereed(read([document])).rules == Rules.preset(preset)


def test_only_mahjong_souls_exports_may_misname_a_wind():
    table = Stage("tenhou", west="123567m2399s333z").play("later, S 4s, W ron")
    text = json.dumps(viewer_json(staged(table)), ensure_ascii=False).replace("自風 西", "自風 北")
    assert "the record has 自風 北 1" in verify(read_record(text.encode())).reason
    assert verify(read_record(text.replace("般南", "玉の間南").encode())) is None


def test_tenhou_does_not_name_a_liable_seat_that_dealt_in():
    table = Stage("tenhou", south="123m9s556677z").play("later, E 5z, S pon 5z 55z, S discard")
    table.play("E 6z, S pon 6z 66z, S discard, N 7z, S pon 7z 77z, S discard")
    data = mjlog.write(staged(table.play("N 9s, S ron")))
    assert b' paoWho="3"' in data and verify(read_record(data.replace(b' paoWho="3"', b""))) is None


def old_mjlog(record):
    return re.sub(b'<SHUFFLE[^>]*>| lobby="0"', b"", mjlog.write(record))


def test_an_old_game_plays_on_where_a_ready_dealer_leads():
    start = at("South 4", scores=(20000, 20000, 20000, 40000))
    record = Record.from_game(Stage("tenhou", east=PINFU, start=start, tenpai_yame=False).play("until end").game)
    assert verify(read_record(old_mjlog(record))) is None
    assert verify(read([viewer_json(record, ref="2010022712gm-00a9-0000-00000000")])) is None
    for modern in (read_record(mjlog.write(record)), read([viewer_json(record, ref="2019022712gm-00a9-0000-0")])):
        assert "the referee the end of the game" in verify(modern).reason


def test_an_old_east_only_game_has_the_smaller_uma():
    rules = Rules.preset("tenhou", rounds=1, round_results=True, tenpai_yame=False, uma=(10000, 5000, -5000, -10000))
    record = Record.from_game(mixed_game(rules, 0))
    assert refereed(read_record(old_mjlog(record))).rules == rules
    assert "final results" in verify(read_record(mjlog.write(record))).reason


@pytest.mark.parametrize(("month", "kuikae", "two_han"), [(200702, True, 5), (200708, True, 0), (200801, False, 0)])
def test_a_games_date_gives_the_rules_of_its_day(month, kuikae, two_han):
    [rules] = site_rules.tenhou_eras(Rules.preset("tenhou"), (month, month), None)
    assert (rules.kuikae, rules.two_han_counters) == (kuikae, two_han)


def test_a_private_lobby_may_have_its_own_uma_and_a_public_one_may_not():
    data = mjlog.write(Record.from_game(mixed_game(Rules.preset("tenhou", uma=(50000, 20000, 0, -70000)), 0)))
    assert "final results" in verify(read_record(data)).reason
    private = read_record(data.replace(b'lobby="0"', b'lobby="1234"'))
    assert verify(private) is None and "private lobby" in private.doubt


def test_a_lobby_with_unknown_rules_says_so():
    table = Stage("tenhou", west=PINFU, indicators="8s", kiriage=True)
    data = mjlog.write(staged(table.play("later, W riichi, W discard, S 4s, W ron")))
    data = data.replace(b'type="169"', b'type="681"')
    assert verify(read_record(data)).reason.endswith("in a lobby with chips, whose rules cannot be known)")
    assert verify(read_record(data, rules=table.rules)) is None
