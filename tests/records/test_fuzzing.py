"""A damaged file is refused or judged in one line, and whatever opens can be converted."""

import time
from collections import Counter, deque
from dataclasses import replace
from random import Random

import pytest

from jantaku.records import FORMATS, Failure, RecordError, decisions, read_record, refereed, verify, write_record
from tests.records.games import READABLE, sample, written
from tests.records.mutations import mutated


def seeds(format):
    """Short files with many kinds of event: the last deals of some games."""
    presets = ["tenhou", "tenhou-3p"] + ["majsoul", "ema2008"] * (format != "tenhou-xml")
    records = [sample(preset, seed) for preset in presets for seed in (1, 3, 5)]
    return [written(replace(record, deals=record.deals[-2:]), format) for record in records]


def fate(data):
    try:
        record = read_record(data)
    except RecordError as error:
        assert_one_line(error)
        return "refused"
    failure = verify(record)
    assert record.events
    completed = refereed(record)
    copies = [write_record(completed, format) for format in FORMATS]
    if failure:
        assert_one_line(failure)
        with pytest.raises(Failure):
            deque(decisions(record), 0)
        return "failed"
    assert not any(verify(read_record(copy)) for copy in copies), "a sound record is unsound once converted"
    return "verified"


def assert_one_line(error):
    assert len(str(error).splitlines()) == 1 and 10 < len(str(error)) < 1000


@pytest.mark.parametrize("format", READABLE)
def test_damage_is_met_with_a_clear_answer(format, scale):
    files, fates = seeds(format), Counter()
    stop = time.process_time() + scale(0, 600)
    while fates.total() < 250 or time.process_time() < stop:
        random = Random(fates.total())
        fates[fate(mutated(random.choice(files), random))] += 1
    assert fates["refused"] > 12 and fates["failed"] > 12, "the damage no longer reaches both kinds of check"
