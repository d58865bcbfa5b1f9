"""Rules files keep their meaning. The sample was written by `jantaku rules`, and is never rewritten."""

import json
import tomllib
from pathlib import Path

import pytest

from jantaku import Rules, format_rules, parse_rules
from jantaku.rules.house import VERSION

SAMPLE = Path(__file__).with_name("rules-v1.toml")
CHANGES = {
    "rounds": 1,
    "red_fives": (1, 2, 1),
    "open_tanyao": True,
    "renhou": "mangan",
    "double_wind_fu": 2,
    "uma": (15_000, 5000, -5000, -15_000),
}


def test_version_1_opens_whole(cli):
    stated = tomllib.loads(SAMPLE.read_text("utf-8"))
    assert stated.pop("version") == 1 and len(stated) == 62
    code, out, _ = cli("rules", SAMPLE, "--json")
    assert code == 0 and stated.items() <= json.loads(out).items()
    assert parse_rules(SAMPLE.read_text("utf-8")) == Rules.preset("ema2008", **CHANGES)


def test_a_file_that_states_every_option_of_its_release_takes_no_later_one_from_its_preset():
    text = SAMPLE.read_text("utf-8")
    assert parse_rules(text.replace('"ema2008"', '"mleague"')) == parse_rules(text)
    assert parse_rules('preset = "mleague"').ties_in_hundreds


def test_version_1_still_scores_as_it_did(cli):
    _, out, _ = cli("score", "234m005p2388s", "--chi", "345s", "--win", "4s", "--rules", SAMPLE, "--json")
    assert json.loads(out)["yaku"] == [{"name": "tanyao", "han": 1}, {"name": "red-five", "han": 2}]


def test_a_written_file_leans_on_no_preset():
    rules = Rules.preset("tenhou-3p", rounds=1)
    assert parse_rules(format_rules(rules).replace('"tenhou-3p"', '"wrc"')) == rules


@pytest.mark.parametrize("command", [["rules"], ["hand", "1m", "--rules"]])
def test_a_newer_version_is_refused_before_its_options_and_left_alone(cli, tmp_path, command):
    newer = tmp_path / "newer.toml"
    data = f'version = {VERSION + 1}\npreset = "ema2040"\nflowers = true\n'.encode()
    newer.write_bytes(data)
    code, out, err = cli(*command, newer)
    assert (code, out) == (2, "") and f"version {VERSION + 1}" in err and "upgrade" in err
    assert newer.read_bytes() == data
