"""Whole games under every preset and under random house rules keep the invariants, and come back from every format."""

import json
from collections import deque
from random import Random

import pytest

from jantaku import Rules
from jantaku.records import FORMATS, Record, RecordError, read_record, refereed, verify, write_record
from jantaku.records.model import MAX_DEALS
from jantaku.rules.presets import PRESETS
from tests.records.games import mixed_game, sample
from tests.support.house_rules import random_rules
from tests.support.invariants import Invariants


def assert_comes_back(game, formats):
    record = Record.from_game(game)
    for format in formats:
        copy = read_record(write_record(record, format))
        assert copy.rules == game.rules, format
        completed = refereed(copy)
        assert [deal.outcome for deal in completed.deals] == [deal.outcome for deal in record.deals], verify(copy)
        assert completed.final == record.final, verify(copy)


@pytest.mark.parametrize("preset", PRESETS)
def test_games_keep_the_invariants_and_their_records_verify(preset, scale):
    for seed in range(scale(3, 2000)):
        game = mixed_game(Rules.preset(preset), seed, Invariants(idle_views=False))
        assert_comes_back(game, FORMATS[seed % 3 :: 3])


def test_random_house_rules_come_back_from_every_format(scale):
    for seed in range(scale(12, 5000)):
        game = mixed_game(random_rules(Random(seed)), seed)
        if len(game.walls) <= MAX_DEALS:
            assert_comes_back(game, FORMATS)
        else:  # random bots hardly ever win, so a dealer who stays on every draw may stay for hundreds of deals
            with pytest.raises(RecordError):
                assert_comes_back(game, FORMATS)


def test_riichienv_follows_our_three_player_mjai(tmp_path, scale):
    riichienv = pytest.importorskip("riichienv")
    for seed in range(0, scale(4, 400), 2):
        record = sample("tenhou-3p", seed)
        (path := tmp_path / "game.jsonl").write_bytes(write_record(record, "mjai-kita"))
        lines = list(map(json.loads, path.read_bytes().splitlines()))
        assert {line["num_players"] for line in lines if line["type"].startswith("start")} == {3}
        assert {"kita", "nukidora"} & {line["type"] for line in lines} == {"kita"}
        deals = list(riichienv.MjaiReplay.from_jsonl(str(path), rule="tenhou").take_kyokus())
        assert len(deals) == len(record.deals)
        for deal in deals:
            deque(deal.steps(), 0)  # raises where it falls out of step
