"""Tells the formats apart by their contents."""

import io
import json
import re
from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from jantaku.records import majiang, native, reviewer, unread
from jantaku.records.mjai import log as mjai_log
from jantaku.records.model import CUT_SHORT, Record, RecordError, check_size
from jantaku.records.tenhou import json_reader, json_writer, links, xml_reader
from jantaku.records.unpacking import (
    MAX_BYTES,
    TOO_DEEP,
    ZIP_MARKS,
    check_shape,
    read_capped,
    unpacked,
    unzipped,
    zip_members,
)
from jantaku.rules import Rules, given_rules
from jantaku.tiles.notation import keyword

_WRITERS: dict[str, Callable[[Record], bytes]] = {
    "jantaku": native.write,
    "mjai": mjai_log.write,
    "tenhou-json": json_writer.write,
    "tenhou-links": links.write,
    "mjai-kita": partial(mjai_log.write, kita=True),
}
FORMATS = tuple(_WRITERS)
SUFFIXES = {
    "jantaku": ".jantaku.json",
    "mjai": ".mjson",
    "tenhou-json": ".tenhou.json",
    "tenhou-links": ".tenhou.txt",
    "mjai-kita": ".mjson",
}
_KNOWN = "Tenhou XML, JSON or links, MJAI, a Mortal report, a Majiang paipu or Jantaku's own format"


def read_record(data: bytes, *, rules: Rules | str | None = None) -> Record:
    """Reads any supported format, gzipped or not. `rules` replace the record's own. Raises `RecordError`."""
    rules = None if rules is None else given_rules(rules)
    if data[:4] in ZIP_MARKS and len(data) <= MAX_BYTES:
        file = io.BytesIO(data)
        if len(members := zip_members(file)) > 1:
            raise RecordError(f"this zip holds {len(members):,} files: unpack it, and name one")
        data = unzipped(file, members[0])
    else:
        data = unpacked(data)
    records = read_games(data, rules)
    if len(records) > 1:
        raise RecordError("it holds more than one game: keep each in a file of its own")
    return records[0]


def read_games(data: bytes, rules: Rules | None) -> list[Record]:
    """Each game in unpacked data. Tenhou's JSON and links, and Majiang's files, may hold several."""
    try:
        text = data.decode("utf-8-sig").strip()
    except UnicodeDecodeError as error:
        unread.refuse_known_format(data.decode("latin-1"))
        is_cut = error.reason == "unexpected end of data"
        raise RecordError(CUT_SHORT if is_cut else "not a game record: it is binary, or not UTF-8 text") from None
    if text.startswith("```"):  # copied from a chat
        text = text.partition("\n")[2].removesuffix("```").strip()
    if not text:
        raise RecordError("the file is empty")
    if links.are_in(text):
        records = _read_json(links.documents(text), rules)
    elif text[0] in "{[":
        check_shape(text.encode())
        records = _read_json(text, rules)
    elif text[0] == "<" and not re.match(r"(?i)<(!doctype )?html", text):
        records = [xml_reader.read(text, rules)]
    else:
        unread.refuse_known_format(text)
        unread.refuse_link(text)
        what = "it is a web page, and begins <html>" if text[0] == "<" else f"it is not {_KNOWN}"
        raise RecordError(f"not a game record: {what}")
    for record in records:
        if not record.deals:
            raise RecordError("the record holds no deal")
        check_size(len(record.deals), max(len(deal.play) for deal in record.deals))
    return records


def load_record(path: str | PathLike[str], *, rules: Rules | str | None = None) -> Record:
    """`read_record` for a file, which is read no further than the limit, or for a link that holds its game."""
    if is_link(str(path)):
        return read_record(str(path).encode(errors="replace"), rules=rules)
    with Path(path).open("rb") as file:
        return read_record(read_capped(file), rules=rules)


def is_link(path: str) -> bool:
    return bool(re.match(r"(?i)\s*(https?:[/\\]|tenhou\.net[/\\]\d[/\\]?[#?])", path))


def short_name(path: str | PathLike[str]) -> str:
    """What a message calls a path. A link may run to thousands of characters."""
    name = str(path)
    return f"{name[:40]}..." if is_link(name) and len(name) > 100 else name


def write_record(record: Record, format: str = "jantaku") -> bytes:
    """Writes one of `FORMATS`. Pass another site's record through `refereed` first, to add what it leaves out."""
    return _WRITERS[format_named(format)](record)


def format_named(typed: str) -> str:
    name = keyword(typed)
    if name not in FORMATS:
        raise ValueError(f"there is no format {typed!r:.60}: choose from {', '.join(FORMATS)}")
    return name


def write_readable(record: Record, format: str = "jantaku") -> bytes:
    """For a record from outside, whose numbers the referee or the format may carry past a limit."""
    data = write_record(record, format)
    try:
        read_games(unpacked(data), None)
    except RecordError as error:
        raise RecordError(f"written as {format}, it could not be read again: {error}") from None
    return data


def _read_json(text: str, rules: Rules | None) -> list[Record]:
    try:
        first = _first_document(text)
        keys = first[0] if isinstance(first, list) and first else first
        keys = keys if isinstance(keys, dict) else {}
        if keys.get("format") == native.NAME:
            return [native.read(text, keys, rules)]
        if "mjai_log" in keys or "split_logs" in keys:
            return [reviewer.read(text, rules)]
        if "log" in keys and "qijia" in keys:
            return majiang.read(text, rules)
        if "log" in keys and "type" not in keys:
            return json_reader.read(text, rules)
        if isinstance(keys.get("type"), str):
            return [mjai_log.read(text, rules)]
    except RecursionError:
        raise RecordError(TOO_DEEP) from None
    except msgspec.ValidationError as error:
        raise RecordError(" ".join(f"a value in the record is wrong: {error!s:.200}".split())) from None
    except msgspec.DecodeError as error:
        raise RecordError(_malformed(text, error)) from None
    unread.refuse_known_format(text)
    if "review" in keys and "player_id" in keys:
        raise RecordError("this Mortal report does not hold its game: open the game's own record, or a newer report")
    raise RecordError(f"not a game record: it is JSON, but not {_KNOWN}")


def _first_document(text: str) -> Any:
    try:
        return json.JSONDecoder().raw_decode(text)[0]
    except ValueError:
        # msgspec cannot stop after one document, but it tells a cut from other damage.
        return msgspec.json.Decoder().decode_lines(text)[0]


def _malformed(text: str, error: msgspec.DecodeError) -> str:
    data, place = text.encode(), re.search(r"\(byte (\d+)\)", str(error))
    if place is None or int(place[1]) >= len(data):
        return f"{CUT_SHORT}: its JSON does not end"
    line = data[: int(place[1])].count(b"\n") + 1
    return f"line {line}: {error!s:.200}"
