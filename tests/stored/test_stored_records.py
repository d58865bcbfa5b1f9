"""Records that releases wrote. They are never written again: every later release must read them alike."""

import json
from pathlib import Path

import pytest

from jantaku import Rules
from jantaku.records import load_record, refereed, stored_rules, verify, write_record
from jantaku.rules import presets

HERE = Path(__file__).parent
OURS = ["record-v1-finished.json", "record-v1-unfinished.json", "record-v1-converted.json", "record-v1-report.json"]
OUTSIDE = ["record-v1-rules.mjson", "record-v1-rules.tenhou.json"]


def holds(new, old):
    """Whether all of the old JSON is in the new, which may have further keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def stored(name):
    return json.loads((HERE / name).read_bytes())


def edited(name, old, new, folder):
    text = (HERE / name).read_text("utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new, 1), "utf-8")
    return folder / name


@pytest.mark.parametrize("name", OURS)
def test_no_fact_is_lost_in_reading(name):
    again, old = json.loads(write_record(load_record(HERE / name))), stored(name)
    assert holds(again | {"version": 1}, old)


def test_a_finished_game():
    record = load_record(HERE / "record-v1-finished.json")
    assert (record.title, record.names, record.rules.name) == ("Club night", ("Aki", "ゆき", "Lin", "Dan"), "ema2008")
    assert (len(record.deals), len(record.events), verify(record)) == (13, 915, None)
    standings = [(each.place, each.score, each.result) for each in record.events[-1].standings]
    assert standings == [(3, 1500, -31_500), (1, 85_000, 64_000), (4, -42_600, -81_600), (2, 76_100, 49_100)]


def test_a_game_of_three_that_stops_inside_a_deal():
    record = load_record(HERE / "record-v1-unfinished.json")
    assert (record.rules.players, len(record.events), record.final, verify(record)) == (3, 123, None, None)
    assert record.deals[1].start.position.scores == (33_000, 35_000, 35_000)


def test_a_conversion_keeps_its_doubt_and_its_fault():
    failure = verify(load_record(HERE / "record-v1-converted.json"))
    assert "the seed makes seat 1 the dealer" in failure.reason and "private lobby" in failure.reason


def test_a_report_keeps_its_verdicts_and_its_notes():
    record = load_record(HERE / "record-v1-report.json")
    report, [note] = record.report, record.notes
    assert (report.engine, report.seat, list(map(len, report.deals)), verify(record)) == ("Mortal", 2, [2, 0], None)
    assert [(one.action["type"], one.value) for one in report.deals[0][1].choices] == [("hora", 0), ("none", -0.125)]
    assert "ronned" in note


@pytest.mark.parametrize("name", [*OUTSIDE, "record-v1-rules.tenhou.txt"])
def test_outside_formats_carry_our_rules(name):
    record, whole = load_record(HERE / name), load_record(HERE / "record-v1-finished.json")
    assert record.rules == whole.rules and verify(record) is None
    assert refereed(record).deals[0].play == whole.deals[0].play


@pytest.mark.parametrize("name", OURS + OUTSIDE)
def test_a_corrected_preset_changes_no_stored_game(name, monkeypatch):
    before, preset = load_record(HERE / name).rules, Rules.preset
    monkeypatch.setattr(Rules, "preset", lambda name: preset(name, kiriage=True, chombo_penalty=100))
    monkeypatch.setattr(stored_rules, "_rules", stored_rules._rules.__wrapped__)  # past its cache
    assert load_record(HERE / name).rules == before


def test_an_option_that_is_newer_than_the_file_has_its_default_whatever_the_preset_says(tmp_path):
    assert presets.PRESETS["tenhou-3p"]["bust"] != Rules().bust
    older = edited("record-v1-unfinished.json", '"bust":true,', "", tmp_path)
    assert load_record(older).rules.bust == Rules().bust


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (OURS[0], '"version":1', '"version":99', "version 99"),
        (OURS[0], '"preset":"ema2008"', '"preset":"ema2099"', "'ema2099'"),
        *[(name, '"options":{', '"options":{"jokers":true,', "'jokers'") for name in [OURS[0], *OUTSIDE]],
    ],
)
def test_a_newer_releases_file_is_refused_and_left_alone(cli, tmp_path, name, old, new, cause):
    path = edited(name, old, new, tmp_path)
    before = path.read_bytes()
    for command in (["verify"], ["convert", "--to", "jantaku", "-o", path], ["review", "--seat", 0]):
        code, out, errors = cli(*command, path)
        assert (code, out) == (2, "") and cause in errors and "a newer one may read it" in errors
    assert path.read_bytes() == before
