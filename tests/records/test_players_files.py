"""The files that players hold: links, tournament logs, akochan's logs, Mortal reports and Majiang's paipu."""

import json
from dataclasses import replace
from functools import cache
from random import Random
from urllib.parse import unquote

import pytest

from jantaku import Rules
from jantaku.records import Record, RecordError, load_record, load_records, read_record, refereed, verify, write_record
from tests.game.scenes import PINFU, PINFU_2, PINFU_3, at
from tests.records import mjlog
from tests.records.exports import (
    akochan_log,
    as_bytes,
    link,
    mjai_lines,
    mortal_report,
    paipu,
    soul_export,
    tournament_json,
    viewer_json,
)
from tests.records.games import mixed_game, sample, staged
from tests.records.mutations import mutated
from tests.records.test_fuzzing import fate
from tests.support.tables import Stage

WRITERS = {
    "link": lambda record: link(viewer_json(record)).encode(),
    "tournament": lambda record: as_bytes(tournament_json(record)),
    "akochan": lambda record: as_bytes(*akochan_log(record)),
    "report": lambda record: as_bytes(mortal_report(record)),
    "paipu": lambda record: as_bytes(paipu(record, first_dealer=3)),
}


def read(*documents):
    return read_record(as_bytes(*documents))


def facts(record):
    return [(deal.start.hands, deal.play, deal.outcome) for deal in refereed(record).deals]


def riichi_win(preset="tenhou", **options):
    """West's riichi and pinfu, with two ura dora where the rules have them."""
    return Stage(preset, west=PINFU, ura="8s", **options).play("later, W riichi, W discard, S 4s, W ron")


@pytest.mark.parametrize("kind", WRITERS)
def test_a_whole_game_verifies_and_is_the_same_game(kind):
    record = sample("tenhou", 1)
    copy = read_record(WRITERS[kind](record))
    assert verify(copy) is None and not copy.doubt
    assert [outcome for *_, outcome in facts(copy)] == [deal.outcome for deal in record.deals]
    assert refereed(copy).final == record.final
    assert copy.names == record.names or kind == "akochan"


def forge_payment(outcome):
    outcome.changes = outcome.wins[0].changes = (0, -7600, 8600, 0)
    outcome.scores = (25000, 17400, 32600, 25000)


def forge_yaku(outcome):
    outcome.wins[0].yaku, outcome.wins[0].han = (("riichi", 1), ("tanyao", 2), ("ura-dora", 2)), 5


def forge_indicator(outcome):
    outcome.ura = "7z"


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("forge", [forge_payment, forge_yaku, forge_indicator])
def test_a_forgery_is_caught(kind, forge):
    record = staged(riichi_win())
    honest = WRITERS[kind](record)
    assert record.deals[0].outcome.changes == (0, -7700, 8700, 0) and verify(read_record(honest)) is None
    forge(record.deals[0].outcome)
    if kind == "report":
        forged = json.loads(honest) | {"split_logs": [viewer_json(record)], "mjai_log": mjai_lines(record)}
        for part in ("split_logs", "mjai_log"):  # either copy alone
            assert verify(read(json.loads(honest) | {part: forged[part]})).deal == 1
    assert verify(read_record(as_bytes(forged) if kind == "report" else WRITERS[kind](record))).deal == 1


@pytest.mark.parametrize("kind", ["tournament", "akochan", "report", "paipu"])
def test_damage_is_met_with_a_clear_answer(kind, scale):
    record = sample("tenhou", 1)
    data = WRITERS[kind](replace(record, deals=record.deals[-2:]))
    fates = {fate(mutated(data, Random(seed))) for seed in range(scale(80, 20_000))}
    assert fates >= {"refused", "failed"}


WAYS_TO_LINK = {
    "raw": unquote,
    "the older viewer": lambda text: text.replace("/6/", "/5/").replace("https", "http"),
    "partly encoded": lambda text: unquote(text).replace('"', "%22").replace(" ", "%20"),
    "labelled": lambda text: "My game\r\n\r\n" + text.replace("https", "next: <https").replace("\n", ">\r\n"),
    "on one line": lambda text: text.replace("\n", " "),
    "with a seat": lambda text: text.replace("#json", "?tw=2#json").replace("\n", "&ts=0\n"),
}


@pytest.mark.parametrize("way", WAYS_TO_LINK)
def test_links_are_read_however_they_were_copied(way):
    text = write_record(sample(), "tenhou-links").decode()
    assert read_record(WAYS_TO_LINK[way](text).encode()) == read_record(text.encode())


def test_we_write_a_plain_link_for_each_deal():
    record = sample()
    links = write_record(record, "tenhou-links").decode("ascii").splitlines()
    documents = [json.loads(unquote(each.removeprefix("https://tenhou.net/6/#json="))) for each in links]
    assert [document["log"] for document in documents] == [[deal] for deal in viewer_json(record)["log"]]
    assert list(documents[0]) == ["title", "name", "rule", "log"] and " " not in "".join(links)
    assert [verify(load_record(each)) for each in links] == [None] * len(record.deals)


def test_a_link_is_an_argument_like_a_file(cli):
    links = write_record(sample(), "tenhou-links").decode().splitlines()
    assert cli("verify", *links) == (0, f"1 game, {len(links)} deals: all verified\n", "")
    code, out, _ = cli("convert", link(viewer_json(sample())), "--to", "mjai")
    assert code == 0 and read_record(out.encode()).final.scores == sample().final.scores
    code, _, errors = cli("verify", links[0][:-30])
    assert code == 2 and "the JSON in link 1 is not whole" in errors and len(errors) < 200


@pytest.mark.parametrize(
    "command", [["convert", "--to", "mjai", "-o"], ["review", "--seat", 0, "--judge", "novice", "--html"]]
)
def test_a_link_without_its_scheme_may_replace_an_older_output(cli, tmp_path, command):
    first = write_record(sample(), "tenhou-links").decode().splitlines()[0].removeprefix("https://")
    (out := tmp_path / "out").write_text("old")
    assert cli(*command, out, first)[0] == 0
    assert sample().names[0] in out.read_text("utf-8")


def test_links_may_hold_several_games(tmp_path):
    games = [sample("tenhou", 0), sample("tenhou", 1), sample("tenhou-3p", 0)]
    (path := tmp_path / "links").write_bytes(b"".join(write_record(game, "tenhou-links") for game in games))
    found = [(name[-6:], record.final.scores) for name, record in load_records(path)]
    assert found == [(f"game {number}", game.final.scores) for number, game in enumerate(games, 1)]
    with pytest.raises(RecordError, match="more than one game"):
        load_record(path)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("https://tenhou.net/0/?log=2025030120gm-00a9-0000-00ff00ff", "save its .mjlog file"),
        ("https://tenhou.net/6/#jso=%7B%22log%22", "this is a link"),
        ('{"log": []}', "some of the text is JSON"),
        ("https://tenhou.net/6/#json=" + "%5B" * 5000, "nested too deeply"),
        ("tenhou.net/6/#json={}\n" * 5000, "at most 5,000 links"),
    ],
    ids=lambda text: text[:30],
)
def test_nothing_among_links_is_skipped_in_silence(more, cause):
    with pytest.raises(RecordError, match=cause):
        read_record(f"{link(viewer_json(sample()))}\n{more}".encode())


def test_a_tournament_marks_red_fives_even_where_there_are_none():
    record = staged(Stage("tenhou", west="123406m789p2399s", east="0p", south="55p").play("E 3z, later, S 4s, W ron"))
    record.deals[0].outcome = None
    document = tournament_json(record, "000b")
    document["log"][0][-1] = ["和了", [0, -1000, 1000, 0], [2, 1, 2, "30符1飜1000点", "平和(1飜)"]]
    copy = read(document)
    assert verify(copy) is None and (copy.rules.red_fives, copy.title) == ((0, 0, 0), "春の大会")
    assert "red-five 1" in verify(read(document | {"rule": ["", "", "0009"]})).reason


LOBBIES = {
    "no ippatsu or ura dora": (
        {0: "000800E0"},
        {"ippatsu": False, "ura_dora": False, "kan_dora": False, "kan_ura_dora": False},
    ),
    "head bump": ({0: "3002"}, {"kiriage": True, "double_ron": "head-bump", "triple_ron": "head-bump"}),
    "points": ({4: 30000, 5: 30000, 6: 30000, 11: 500}, {"start_points": 30000, "counter_points_each": 500}),
    "the second mask": ({1: "13"}, {"double_wind_fu": 2, "ties": "share", "counted_yakuman": False}),
    "floating uma": (
        dict(enumerate([4, -4, -8, 3, 1, -12, 4, -4, -8, -1, -3, -8, 4, -4, -8], 21)),
        {
            "uma": (8000, 4000, -4000, -8000),
            "uma_one_below": (8000, 3000, 1000, -12000),
            "uma_one_above": (12000, -1000, -3000, -8000),
        },
    ),
}


@pytest.mark.parametrize("name", LOBBIES)
def test_a_lobbys_own_rules_are_read_from_json_and_from_xml(name):
    settings, options = LOBBIES[name]
    record = Record.from_game(mixed_game(Rules.preset("tenhou", **options), 0))
    document = tournament_json(record, csrule=settings)
    xml = mjlog.write(record).replace(b'lobby="0"', f'lobby="7" csrule="{",".join(document["csrule"])}"'.encode())
    for copy in (read(document), read_record(xml)):
        assert verify(copy) is None and (copy.rules, copy.doubt) == (record.rules, "")
    assert read(tournament_json(record)).rules != record.rules


@pytest.mark.parametrize(
    ("settings", "doubt"),
    [({0: "10"}, "bit 4 of csrule"), ({10: 2000}, "riichi stick"), ({17: 1000}, "noten"), ({4: 25050}, "cannot be")],
)
def test_a_lobby_setting_that_no_option_has_is_named(settings, doubt):
    assert doubt in read(tournament_json(staged(riichi_win()), csrule=settings)).doubt


def test_a_league_without_ippatsu_or_ura_dora_verifies_with_its_rules(cli, tmp_path):
    table = Stage("wrc", west=PINFU, ura="8s", ippatsu=False, ura_dora=False).play("later, W riichi, N 4s, W ron")
    (tmp_path / "game").write_bytes(as_bytes(viewer_json(staged(table))))
    (tmp_path / "league.toml").write_text('preset = "wrc"\nippatsu = false\nura_dora = false\nkan_dora = false\n')
    assert table.yaku("W") == {"riichi": 1, "pinfu": 1}
    assert cli("verify", tmp_path / "game", "--rules", tmp_path / "league.toml")[0] == 0
    assert cli("verify", tmp_path / "game", "--rules", "wrc")[0] == 1


def test_akochans_fu_are_rounded_with_a_note_and_its_ura_indicator_is_kept():
    lines = akochan_log(staged(riichi_win()))
    record = read(*lines)
    assert lines[-3]["fu"] == 28 and "before rounding" in record.notes[0]
    assert json.loads(write_record(refereed(record), "mjai").splitlines()[-3])["ura_markers"] == ["8s"]
    lines[-3]["fu"] = 32
    assert "fu: the record has 40, the referee 30" in verify(read(*lines)).reason


def test_akochans_first_dealer_may_be_any_player():
    lines = akochan_log(sample("tenhou", 1))
    for line in lines:
        line |= {key: (line[key] + 1) % 4 for key in ("actor", "target", "oya") if key in line}
        line |= {key: line[key][3:] + line[key][:3] for key in ("tehais", "scores", "tenpais") if key in line}
    record = read(*lines)
    assert verify(record) is None and record.final.scores == sample("tenhou", 1).final.scores
    assert "player 1 deals first" in record.notes[0]


def test_a_converted_log_may_leave_the_fourth_riichi_unaccepted():
    table = Stage("tenhou", east=PINFU, south=PINFU_2, west=PINFU_3, north="11m234678p678s66z")
    lines = mjai_lines(staged(table.play("later, E riichi, S riichi, W riichi, N riichi, pass")), {"reason"})
    assert lines.pop(-4)["type"] == "reach_accepted"
    assert refereed(read(*lines)).deals[0].outcome.ending == "four-riichi"


@cache
def report_text():
    return as_bytes(mortal_report(sample("tenhou", 1), seat=3))


def test_a_report_gives_its_seat_and_its_verdicts_deal_by_deal():
    document = json.loads(report_text())
    skipped = document["review"]["kyokus"].pop(1)
    record = read(document)
    report, entry = record.report, document["review"]["kyokus"][1]["entries"][0]
    assert (report.engine, report.model, report.seat, report.rating) == ("Mortal", "4.1b", 3, 0.875)
    assert skipped["entries"] and report.deals[1] == [] and len(report.deals) == len(record.deals)
    assert report.deals[2][0].actual == entry["actual"]
    assert [(one.action, one.value) for one in report.deals[2][0].choices] == [
        (one["action"], one["q_value"]) for one in entry["details"]
    ]
    assert read_record(write_record(refereed(record))).report == report


@pytest.mark.parametrize("part", ["mjai_log", "split_logs"])
def test_a_report_needs_only_one_copy_of_its_game(part):
    assert facts(read(json.loads(report_text()) | {part: None})) == facts(read_record(report_text()))


def test_akochans_pairs_of_moves_become_two_verdicts():
    reach, cut, other = {"type": "reach"}, {"type": "dahai", "pai": "1m"}, {"type": "dahai", "pai": "2m"}
    lines = [([reach, other], 9.0), ([cut], 7.0), ([reach, cut], 5.0), ([other], None)]
    details = [{"moves": moves, "review": {"pt_exp_total": value}} for moves, value in lines]
    review = {"kyokus": [{"kyoku": 0, "honba": 0, "entries": [{"actual": [reach, cut], "details": details}]}]}
    declaring, discarding = read(json.loads(report_text()) | {"review": review}).report.deals[0]
    assert [(one.action, one.value) for one in declaring.choices] == [(reach, 9), (cut, 7)]
    assert [(one.action, one.value) for one in discarding.choices] == [(other, 9), (cut, 5)]
    assert (declaring.after_riichi, discarding.after_riichi, discarding.actual) == (False, True, cut)


@pytest.mark.parametrize(
    ("change", "cause"), [({"player_id": 4}, "no such seat"), ({"review": {"kyokus": [{"kyoku": 15}]}}, "no such deal")]
)
def test_a_report_about_another_game_is_refused(change, cause):
    with pytest.raises(RecordError, match=cause):
        read(json.loads(report_text()) | change)


def test_majiang_has_games_of_one_deal_and_saves_lists_of_games(tmp_path):
    short = paipu(Record.from_game(riichi_win(single_deal=True).game), first_dealer=1)
    (tmp_path / "games").write_bytes(as_bytes([short, paipu(sample())]))
    assert [verify(record) for _, record in load_records([tmp_path / "games"])] == [None, None]
    short["point"][0] = "4.9"
    assert "final results" in verify(read(short)).reason


def ronned_riichi(start=None):
    table = Stage("majsoul", east=PINFU_2, west=PINFU, start=start).play("later, E +4s riichi 4s, W ron")
    document = soul_export(Record.from_game(table.game))
    document["log"][0][-1][1][table.seat("W")] += 1000
    return document


def double_ron():
    table = Stage("majsoul", west=PINFU, north=PINFU_2, start=at(counters=2)).play("later, S 4s, W ron, N ron")
    document = soul_export(Record.from_game(table.game))
    assert document["log"][0][-1][3] == [0, -1000, 0, 1000]
    document["log"][0][-1][3] = [0, -1600, 0, 1600]
    return document


def robbed_north():
    table = Stage("majsoul-3p", south="123789p999s555z4z").play("later, E +4z north, S ron")
    document = soul_export(Record.from_game(table.game))
    _, changes, win = document["log"][0][-1]
    changes[0], changes[2], win[1] = 0, changes[0], 2
    return document


SLIPS = {"whose discard was ronned": ronned_riichi, "more than one winner": double_ron, "a north": robbed_north}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_soul_exporters_slip_is_put_right_only_where_the_next_scores_prove_it(slip, cli, tmp_path):
    document = SLIPS[slip]()
    (tmp_path / "game").write_bytes(as_bytes(document))
    code, out, errors = cli("verify", tmp_path / "game", "--json")
    assert code == 0 and slip in errors and slip in json.loads(out)["notes"][0]["note"]
    assert verify(read_record(cli("convert", tmp_path / "game", "--to", "mjai")[1].encode())) is None

    first, second = document["log"]
    assert verify(read(document | {"log": [first]})).deal == 1  # nothing proves it
    assert verify(read(document | {"ref": "", "rule": {"disp": "般南喰赤"}})).deal == 1  # Tenhou makes no such slip
    second[1] = [score + sum(changes) for score, *changes in zip(first[1], *first[-1][1::2], strict=True)]
    assert verify(read(document)).deal == 1  # the false payment was carried on


def test_the_final_scores_prove_a_slip_in_the_last_deal():
    document = ronned_riichi(at("South 4", scores=(40000, 20000, 20000, 20000)))
    assert "sc" in document and verify(read(document)) is None
    del document["sc"]  # as in a report, where the discarder's payment has to do
    assert verify(read({"player_id": 0, "split_logs": [document]})) is None


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b'{"head": {}, "data": [{"name": ".lq.RecordNewRound"}]}', "Mahjong Soul's own format: use a log downloader"),
        (b"\n\x15.lq.GameDetailRecords\x12\xff\x90", "Mahjong Soul's own format"),
        (b'{"code": 0, "data": {"handRecord": []}}', "Riichi City's own format: use a converter"),
        (b"https://game.example/?paipu=250301-1111", "a game on Mahjong Soul"),
        (b"<!DOCTYPE html><html><body>mjai-reviewer</body></html>", "save the report's JSON"),
    ],
)
def test_a_format_that_is_known_and_not_read_is_named_with_what_to_do(data, advice):
    with pytest.raises(RecordError, match=advice):
        read_record(data)


def test_a_nameless_seat_is_no_empty_seat_to_tenhous_viewer():
    record = replace(sample(), names=("Aki", "", "", ""))
    assert viewer_json(record)["name"] == ["Aki", "Seat 2", "Seat 3", "Seat 4"]
    assert read(viewer_json(record)).names == record.names


def test_the_public_cases_verify(shared):
    cases = shared / "cases/reports"
    found = list(load_records([f"{cases}/0{number}*" for number in range(7)] + [f"{cases}/14*"]))
    assert [verify(record) for _, record in found] == [None] * 8
