"""A record may begin at any deal and stop anywhere. It is judged as far as it goes."""

from dataclasses import replace

import pytest

from jantaku.game.events import Discarded, Drew
from jantaku.records import read_record, refereed, verify
from tests.records.games import READABLE, sample, verdict, written

pytestmark = pytest.mark.parametrize("format", READABLE)


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p"])
def test_a_record_begins_at_any_deal(format, preset):
    record = sample(preset, 2)
    for first in range(len(record.deals)):
        copy = read_record(written(replace(record, deals=record.deals[first:]), format))
        assert verify(copy) is None
        assert refereed(copy).final == record.final


def test_a_record_stops_after_any_deal(format):
    record = sample("tenhou", 2)
    for count in range(1, len(record.deals)):
        copy = read_record(written(replace(record, deals=record.deals[:count], final=None), format))
        assert verify(copy) is None
        assert (len(copy.deals), refereed(copy).final) == (count, None)


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p", "majsoul", "ema2008"])
def test_a_record_stops_around_any_call_riichi_or_indicator(format, preset, scale):
    if format == "tenhou-xml" and not preset.startswith("tenhou"):
        preset = "tenhou"
    for seed in range(1, scale(2, 100), 2):
        record = sample(preset, seed)
        for deal in record.deals[:: scale(2, 1)]:
            special = [nth for nth, event in enumerate(deal.play) if not isinstance(event, Drew | Discarded)]
            for count in {0, 1, len(deal.play), *(nth + step for nth in special for step in (0, 1, 2))}:
                stopped = replace(deal, play=deal.play[:count], outcome=None)
                assert verdict(replace(record, deals=[stopped], final=None), format) is None, (seed, count)


def test_only_the_last_deal_may_lack_a_result(format):
    record = sample("tenhou", 2)
    record.deals[0].outcome = None
    failure = verdict(record, format)
    assert (failure.deal, failure.reason.split(": ")[1]) == (1, "the deal has no result, and yet the record goes on")
