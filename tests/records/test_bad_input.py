"""Files that are no record get one line that names the cause. The way a record was saved changes nothing."""

import gzip
import json
import re
import tracemalloc
from random import Random

import pytest

from jantaku.records import RecordError, load_record, read_record, write_record
from jantaku.records.model import MAX_DEALS, MAX_EVENTS, MAX_GAMES, MAX_ITEMS, MAX_VALUES
from jantaku.records.unpacking import MAX_BYTES, MAX_DEPTH
from tests.records.games import READABLE, sample, written

LAUGHS = b'<!DOCTYPE m [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;">]><mjloggm ver="2.3">&b;</mjloggm>'
OUTSIDE = b'<!DOCTYPE m [<!ENTITY a SYSTEM "secret.txt">]><mjloggm ver="2.3">&a;</mjloggm>'

NO_RECORDS = {
    "empty": (b"", "the file is empty"),
    "blank": (b"\xef\xbb\xbf \r\n", "the file is empty"),
    "empty gzip": (gzip.compress(b""), "the file is empty"),
    "noise": (Random(0).randbytes(999), "binary"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
    "utf-16": ('{"type": "start_game"}'.encode("utf-16"), "not UTF-8"),
    "prose": (b"Dear diary", "not a game record"),
    "page": (b"<html><body>404</body></html>", "begins <html>"),
    "other json": (b'{"name": "jantaku"}', "it is JSON, but"),
    "list": (b"[1, 2, 3]", "it is JSON, but"),
    "no deal in mjai": (b'{"type": "start_game"}', "holds no deal"),
    "no deal in xml": (b'<mjloggm ver="2.3"/>', "holds no deal"),
    "no deal in json": (b'{"log": []}', "holds no deal"),
    "trailing comma": (b'{"type": "start_game", "names": ["[A"]}\n{"type": "end_game",}', "line 2: JSON is malformed"),
    "not a number": (b'{"log": NaN}', "line 1: JSON is malformed"),
    "long number": (b'{"type": "tsumo", "actor": ' + b"9" * 9000 + b"}", "out of range"),
    "crossed tags": (b"<mjloggm><GO></mjloggm>", "<GO> should be|XML is malformed"),
    "damaged gzip": (b"\x1f\x8b" + b"\xff" * 40, "gzip data is damaged"),
    "entities": (LAUGHS, "entities"),
    "outside entity": (OUTSIDE, "entities"),
    "deep lists": (b"[" * 1_000_000, f"at most {MAX_DEPTH} levels"),
    "deep objects": (b'{"type":' * 100_000, f"at most {MAX_DEPTH} levels"),
    "deep with siblings": (b"[[]," * 99 + b"0" + b"]" * 99, f"at most {MAX_DEPTH} levels"),
    "deep behind strings": (b'["]",' * 100_000, f"at most {MAX_DEPTH} levels"),
    "deep xml": (b"<mjloggm>" + b"<a>" * 100_000, "nested too deeply"),
    "many objects": (b'{"type":"none"}\n' * (MAX_ITEMS + 1), f"{MAX_ITEMS:,} objects"),
    "many values": (b'{"log": [' + b"0," * MAX_VALUES + b"0, 0]}", f"{MAX_VALUES:,} values"),
    "many attributes": (b"<mjloggm" + b' a=""' * (MAX_VALUES + 1) + b"/>", f"{MAX_VALUES:,} attributes"),
    "long name": (b'<mjloggm><UN n0="' + b"%41" * 9999 + b'"/></mjloggm>', "at most 5,000 characters"),
    "many games": (b'{"qijia": 0, "log": []}\n' * (MAX_GAMES + 1), f"at most {MAX_GAMES} games"),
    "deep link": (b'tenhou.net/6/#json={} " tenhou.net/6/#json=' + b"[" * 99, f"at most {MAX_DEPTH} levels"),
    "two headers": (b'{"type": "start_game"}\n' * 2, "a second game"),
    "many elements": (b"<mjloggm>" + b"<a/>" * MAX_ITEMS, f"{MAX_ITEMS:,} elements"),
}


@pytest.mark.parametrize("name", NO_RECORDS)
def test_a_file_that_is_no_record_is_refused_with_its_cause(name, cli, tmp_path):
    data, cause = NO_RECORDS[name]
    path = tmp_path / "game"
    path.write_bytes(data)
    code, out, errors = cli("verify", path)
    assert (code, out, len(errors.splitlines())) == (2, "", 1)
    assert errors.startswith(f"jantaku: {path}: ") and re.search(cause, errors)


@pytest.mark.parametrize("format", READABLE)
@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzipped"])
def test_a_file_cut_anywhere_says_so(format, pack):
    data = pack(written(sample(), format).strip())
    for size in [*range(2, 200), *range(200, len(data), len(data) // 40), len(data) - 1]:
        if pack is bytes and format == "mjai" and b"\n" in data[size - 1 : size + 1]:
            continue  # whole lines are a game that stops early
        with pytest.raises(RecordError, match="cut short"):
            read_record(data[:size])


def test_a_gzip_bomb_is_unpacked_no_further_than_the_limit():
    bomb = gzip.compress(b" " * 2**20) * 4000
    tracemalloc.start()
    try:
        with pytest.raises(RecordError, match="at most 16 MiB"):
            read_record(bomb)
        assert tracemalloc.get_traced_memory()[1] < 3 * MAX_BYTES
    finally:
        tracemalloc.stop()


def test_a_huge_file_is_read_no_further_than_the_limit(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(4 * MAX_BYTES)
    with pytest.raises(RecordError, match="at most 16 MiB"):
        load_record(tmp_path / "huge")


@pytest.mark.parametrize("format", READABLE)
def test_too_many_deals_or_events_are_refused(format):
    record = sample()
    deal = record.deals[0]
    record.final, deal.play, deal.outcome = None, deal.play[:2], None
    record.deals = [deal] * MAX_DEALS
    assert len(read_record(written(record, format)).deals) == MAX_DEALS
    record.deals.append(deal)
    with pytest.raises(RecordError, match=f"at most {MAX_DEALS} deals"):
        read_record(written(record, format))
    record.deals, deal.play = [deal], deal.play * MAX_EVENTS
    with pytest.raises(RecordError, match=f"at most {MAX_EVENTS} events|length <= 80"):
        read_record(written(record, format))


def pretty(data):
    if data.startswith(b"<"):
        return b"<?xml version='1.0'?>\n<!-- a note -->\n" + data.replace(b"><", b">\n  <").replace(b'" ', b'"\n    ')
    return "\n".join(json.dumps(json.loads(line), indent=2, sort_keys=True) for line in data.splitlines()).encode()


def through_floats(data):
    if data.startswith(b"<"):
        return data
    return "\n".join(json.dumps(json.loads(line, parse_int=float)) for line in data.splitlines()).encode()


WAYS_TO_SAVE = {
    "byte-order mark": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: pretty(data).replace(b"\n", b"\r\n"),
    "blank lines": lambda data: b"\n \n" + data.replace(b"\n", b"\n\n") + b"\n\n",
    "pretty": pretty,
    "from a chat": lambda data: b"```json\n" + data + b"\n```\n",
    "gzip": gzip.compress,
    "gzip with a mark": lambda data: gzip.compress(b"\xef\xbb\xbf" + data),
    "through floats": through_floats,
}


@pytest.mark.parametrize("format", READABLE)
@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_the_way_of_saving_changes_nothing(format, way):
    data = written(sample(), format)
    assert write_record(read_record(WAYS_TO_SAVE[way](data))) == write_record(read_record(data))


@pytest.mark.parametrize("format", READABLE)
def test_names_are_only_text(format):
    record = sample()
    record.names = ("[{" * 40, '"]}\\', "<!DOCTYPE &a;>", "名前\n🀄")
    assert read_record(written(record, format)).names == record.names
