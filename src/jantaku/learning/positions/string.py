"""Position strings: ``jt1.PRESET.DATA``. They are written from a seat's view, and so can hold no hidden tile.

DATA is URL-safe base64 of a two-byte checksum and a `_Data` in MessagePack. Its moves are bytes, in order: a code
from below, and then that move's tiles. Other seats' ordinary draws and the payment for a riichi are left out.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from binascii import crc_hqx
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from jantaku.game import Position, View
from jantaku.game.events import Called, DealStarted, Discarded, Drew, Event, IndicatorTurned, NorthSetAside
from jantaku.learning.positions.history import History, PositionError
from jantaku.rules import Rules, RulesError
from jantaku.tiles.kinds import EAST, HIDDEN, TILES

VERSION = 1
MAX_LENGTH = 4000  # characters; the longest deals take about 300, and changing every house rule 2,500
MAX_STICKS = 999  # counters too
MAX_SCORE = 10**8
_STRING = re.compile(r"jt([0-9]{1,4})\.([a-z0-9-]*)\.?([A-Za-z0-9_-]*)")

_END = 0  # keeps a - or _ from the string's end, where a chat would leave it out of the link
_DISCARD = 1  # plus 4 times the tile, plus 1 for tsumogiri, plus 2 for riichi
_DRAW = _DISCARD + 4 * TILES  # plus the tile
_HIDDEN_REPLACEMENT = _DRAW + TILES
_NORTH, _INDICATOR, _ANKAN, _KAKAN = range(_HIDDEN_REPLACEMENT + 1, _HIDDEN_REPLACEMENT + 5)
_CALL = _KAKAN + 1  # plus the seat
_DAIMINKAN = _CALL + 4  # plus the seat

_Count = Annotated[int, Meta(ge=0, le=MAX_STICKS)]


class _Data(Struct, array_like=True, forbid_unknown_fields=True):
    changes: dict[str, bool | int | str | tuple[int, ...]]  # house rules
    seat: _Count
    round: _Count  # from 0
    dealer: _Count
    counters: _Count
    sticks: _Count
    scores: tuple[Annotated[int, Meta(ge=-MAX_SCORE, le=MAX_SCORE)], ...]
    dice: tuple[Literal[1, 2, 3, 4, 5, 6], ...]
    tiles: bytes  # the first indicator, and the 13 that were dealt
    moves: bytes


def is_position(text: str) -> bool:
    """Whether the text is meant as a position string, or as a link with one."""
    return _STRING.search(text[:MAX_LENGTH]) is not None


def write_position(view: View) -> str:
    start, seat = view.events[0], view.seat
    assert isinstance(start, DealStarted) and seat is not None
    at = start.position
    data = _Data(
        view.rules.changes(),
        seat,
        at.round_wind - EAST,
        at.dealer,
        at.counters,
        at.sticks,
        at.scores,
        start.dice,  # type: ignore[arg-type]
        bytes([start.indicator, *start.hands[seat]]),
        bytes([*(code for event in view.events for code in _codes(event, seat)), _END]),
    )
    packed = msgspec.msgpack.encode(data)
    encoded = urlsafe_b64encode(_checksum(view.rules.name, packed) + packed).decode().rstrip("=")
    return f"jt{VERSION}.{view.rules.name}.{encoded}"


def read_position(text: str) -> View:
    """From a string, or a link that holds one. Raises `PositionError`."""
    if len(text) > MAX_LENGTH:
        raise PositionError("too-long", count=MAX_LENGTH)
    found = _STRING.search("".join(text.split()))
    if not found:
        raise PositionError("not-one")
    version, preset, encoded = found.groups()
    if int(version) != VERSION:
        raise PositionError("newer", version=int(version))
    try:
        raw = urlsafe_b64decode(encoded + "==")
        if raw[:2] != _checksum(preset, raw[2:]):
            raise PositionError("damaged")
        data = msgspec.msgpack.decode(raw[2:], type=_Data)
    except (ValueError, msgspec.DecodeError):
        raise PositionError("damaged") from None
    try:
        rules = Rules.preset(preset, **data.changes)
    except RulesError as error:
        raise PositionError("rules", detail=str(error)[:200]) from None
    indicator, *hand = _tiles(iter(data.tiles), 14)
    at = Position(EAST + data.round, data.dealer, counters=data.counters, sticks=data.sticks, scores=data.scores)
    history = History(rules, data.seat, at, hand, indicator, data.dice[:2])
    moves = iter(data.moves)
    while code := next(moves, _END):
        _apply(history, code, moves)
    return history.finished()


def _checksum(preset: str, packed: bytes) -> bytes:
    return crc_hqx(preset.encode() + packed, 0xFFFF).to_bytes(2)


def _codes(event: Event, seat: int) -> list[int]:
    match event:
        case Drew(drawer, tile, replacement):
            return [_DRAW + tile] if drawer == seat else [_HIDDEN_REPLACEMENT] * replacement
        case Discarded(_, tile, tsumogiri, riichi):
            return [_DISCARD + 4 * tile + tsumogiri + 2 * riichi]
        case Called(_, meld) if meld.type == "kakan":
            return [_KAKAN, meld.added]
        case Called(caller, meld):
            return [{"ankan": _ANKAN, "daiminkan": _DAIMINKAN + caller}.get(meld.type, _CALL + caller), *meld.from_hand]
        case NorthSetAside():
            return [_NORTH]
        case IndicatorTurned(tile):
            return [_INDICATOR, tile]
    return []


def _apply(history: History, code: int, rest: Iterator[int]) -> None:
    if code < _DRAW:
        tile, flags = divmod(code - _DISCARD, 4)
        history.discard(tile, bool(flags & 1), bool(flags & 2))
    elif code <= _HIDDEN_REPLACEMENT:
        history.draw(HIDDEN if code == _HIDDEN_REPLACEMENT else code - _DRAW)
    elif code == _NORTH:
        history.north()
    elif code == _INDICATOR:
        history.indicator(*_tiles(rest, 1))
    elif code == _ANKAN:
        history.ankan(_tiles(rest, 4))
    elif code == _KAKAN:
        history.kakan(*_tiles(rest, 1))
    elif code < _DAIMINKAN:
        history.call(code - _CALL, _tiles(rest, 2))
    else:
        history.call(code - _DAIMINKAN, _tiles(rest, 3))


def _tiles(source: Iterator[int], count: int) -> list[int]:
    tiles = list(islice(source, count))
    if len(tiles) < count or max(tiles) >= TILES:
        raise PositionError("damaged")
    return tiles
