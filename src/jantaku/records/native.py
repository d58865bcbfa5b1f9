"""Jantaku's own format: one JSON document that holds everything. docs/records.md specifies it."""

import re
from typing import Annotated, Any, Literal, cast

import msgspec
from msgspec import Meta, Struct

from jantaku.game import Position, Wall
from jantaku.game.events import (
    DISCARDS,
    DRAWS,
    Called,
    DealStarted,
    Discarded,
    Drew,
    Event,
    IndicatorTurned,
    NorthSetAside,
    RiichiAccepted,
)
from jantaku.records.model import (
    Final,
    NewerRecord,
    Record,
    RecordedDeal,
    RecordError,
    by_seat,
    check_size,
    kakan,
    read_deals,
    seat_names,
)
from jantaku.records.outcome import Count, Notation, Outcome, Points, Seat, Tile
from jantaku.records.report import Report
from jantaku.records.stored_rules import StoredRules
from jantaku.rules import Rules
from jantaku.tiles import Meld, MeldType, format_tiles, parse_tile, parse_tiles, sort_tiles, tile_name
from jantaku.tiles.kinds import EAST
from jantaku.tiles.notation import NAMES, WIND_NAMES

NAME = "jantaku-record"
VERSION = 1

_TILES = {name: tile for tile, name in enumerate(NAMES)}
_MELD_SIZES = {"chi": 3, "pon": 3, "daiminkan": 4, "kakan": 3}


class _Deal(Struct, omit_defaults=True, kw_only=True):
    round: Literal["East", "South", "West", "North"]
    dealer: Seat
    counters: Count
    sticks: Count
    scores: tuple[Points, ...]
    dice: tuple[Annotated[int, Meta(ge=1, le=6)], ...] = ()
    wall: Notation | None = None
    hands: Annotated[tuple[Notation, ...], Meta(max_length=4)]
    indicator: Tile
    play: list[str]
    outcome: Outcome | None = None
    fault: str = ""


class _File(Struct, omit_defaults=True, kw_only=True):
    format: str
    version: int
    title: str = ""
    names: tuple[str, ...]
    rules: StoredRules
    doubt: str = ""
    notes: tuple[str, ...] = ()
    deals: list[_Deal]
    final: Final | None = None
    report: Report | None = None


def write(record: Record) -> bytes:
    file = _File(
        format=NAME,
        version=VERSION,
        title=record.title,
        names=record.names,
        rules=StoredRules.of(record.rules),
        doubt=record.doubt,
        notes=record.notes,
        deals=[_written(deal) for deal in record.deals],
        final=record.final,
        report=_report_of(record),
    )
    return msgspec.json.encode(file) + b"\n"


def _report_of(record: Record) -> Report | None:
    """A record that has been cut down to other deals has lost the thread of its report."""
    return record.report if record.report and len(record.report.deals) == len(record.deals) else None


def _written(deal: RecordedDeal) -> _Deal:
    position = deal.start.position
    return _Deal(
        round=cast(Any, WIND_NAMES[position.round_wind - EAST]),
        dealer=position.dealer,
        counters=position.counters,
        sticks=position.sticks,
        scores=position.scores,
        dice=deal.start.dice,
        wall=None if deal.wall is None else format_tiles(deal.wall.tiles),
        hands=tuple(map(format_tiles, deal.start.hands)),
        indicator=tile_name(deal.start.indicator),
        play=list(map(event_text, deal.play)),
        outcome=deal.outcome,
        fault=deal.fault,
    )


def event_text(event: Event) -> str:
    """One event of the play, as ``2 discard 5m tsumogiri``."""
    if isinstance(event, Drew):
        return f"{event.seat} {'replacement' if event.replacement else 'draw'} {NAMES[event.tile]}"
    if isinstance(event, Discarded):
        verb = "riichi" if event.riichi else "discard"
        return f"{event.seat} {verb} {NAMES[event.tile]}{' tsumogiri' * event.tsumogiri}"
    if isinstance(event, Called):
        meld = event.meld
        if meld.type == "ankan":
            return f"{event.seat} ankan {format_tiles(meld.tiles)}"
        text = f"{event.seat} {meld.type} {NAMES[meld.called]} {format_tiles(meld.from_hand)} from {meld.source}"
        return f"{text} add {NAMES[meld.added]}" if meld.type == "kakan" else text
    if isinstance(event, IndicatorTurned):
        return f"indicator {NAMES[event.tile]}"
    assert isinstance(event, RiichiAccepted | NorthSetAside)
    return f"{event.seat} {'stick' if isinstance(event, RiichiAccepted) else 'north'}"


def read(text: str, header: dict[str, Any], rules: Rules | None) -> Record:
    if (version := header.get("version")) not in (VERSION, str(VERSION)):
        newer = "a newer one may read it"
        raise NewerRecord(f"this record is version {version!r:.20}, and this Jantaku reads version {VERSION}: {newer}")
    file = msgspec.json.decode(text, type=_File, strict=False)
    check_size(len(file.deals), max((len(deal.play) for deal in file.deals), default=0))
    own = file.rules.rules()
    deals = read_deals(file.deals, lambda deal: _read_deal(deal, own.players))
    for numbers in msgspec.structs.astuple(file.final) if file.final else ():
        _check_length(numbers, own.players, "each list of the standings")
    if file.report and (file.report.seat >= own.players or len(file.report.deals) != len(deals)):
        raise RecordError("its report should be about one of its seats, and have a list for each of its deals")
    names = seat_names(file.names, own.players)
    return Record(rules or own, names, deals, file.final, file.title, (), file.doubt, file.notes, file.report)


def _read_deal(deal: _Deal, players: int) -> RecordedDeal:
    hands = tuple(tuple(sort_tiles(parse_tiles(hand))) for hand in deal.hands)
    if list(map(len, hands)) != [13] * players or deal.dealer >= players or len(deal.dice) not in (0, 2):
        raise RecordError(f"a deal needs {players} hands of 13 tiles, one of them the dealer's, and two dice or none")
    scores = by_seat(deal.scores, players, "the scores")
    position = Position(
        EAST + WIND_NAMES.index(deal.round), deal.dealer, counters=deal.counters, sticks=deal.sticks, scores=scores
    )
    if deal.outcome is not None:
        _check_outcome(deal.outcome, players)
    return RecordedDeal(
        DealStarted(position, deal.dice, hands, parse_tile(deal.indicator)),
        [_read_event(text, players) for text in deal.play],
        deal.outcome,
        None if deal.wall is None else Wall(tuple(parse_tiles(deal.wall)), deal.dice),
        deal.fault,
    )


def _check_outcome(outcome: Outcome, players: int) -> None:
    for items in (outcome.changes, outcome.scores, outcome.hands, *(win.changes for win in outcome.wins)):
        _check_length(items, players, "each of an outcome's changes, scores and hands")
    seats = [*(outcome.tenpai or ()), *(outcome.nagashi or ()), outcome.offender or 0]
    seats += [seat for win in outcome.wins for seat in (win.seat, win.source, *(win.liable or ()))]
    seats += [seat for paid in outcome.transfers or () for seat in paid[:2]]
    if max(seats) >= players:
        raise RecordError(f"the outcome names seat {max(seats)} in a game of {players}")
    if (outcome.ending in ("ron", "tsumo")) != bool(outcome.wins):
        raise RecordError("an outcome lists wins if, and only if, it is a ron or a tsumo")


def _check_length(items: tuple[object, ...] | None, players: int, what: str) -> None:
    if items is not None and len(items) != players:
        raise RecordError(f"{what} should have {players} items, one for each seat, not {len(items)}")


def _read_event(text: str, players: int) -> Event:
    seats = "0123"[:players]
    try:
        match text.lower().split():
            case ["indicator", tile]:
                return IndicatorTurned(_TILES[tile])
            case [seat, *words] if len(seat) == 1 and seat in seats and (event := _move(int(seat), words, seats)):
                return event
    except (KeyError, ValueError):
        pass
    raise RecordError(f"{text!r:.60} is not an event of a game of {players}")


def _move(seat: int, words: list[str], seats: str) -> Event | None:
    match words:
        case ["draw", tile]:
            return DRAWS[seat][_TILES[tile]]
        case ["discard", tile] | ["discard", tile, "tsumogiri"]:
            return DISCARDS[seat][_TILES[tile]][len(words) == 3]
        case ["replacement", tile]:
            return Drew(seat, _TILES[tile], True)
        case ["riichi", tile] | ["riichi", tile, "tsumogiri"]:
            return Discarded(seat, _TILES[tile], len(words) == 3, True)
        case ["stick"]:
            return RiichiAccepted(seat)
        case ["north"]:
            return NorthSetAside(seat)
        case ["ankan", own] if len(tiles := sort_tiles(parse_tiles(own))) == 4:
            return Called(seat, Meld("ankan", tuple(tiles)))
        case [name, called, own, "from", source, *added] if re.fullmatch(f"[{seats}]", source):
            tiles = sort_tiles([_TILES[called], *parse_tiles(own)])
            meld = Meld(cast(MeldType, name), tuple(tiles), _TILES[called], int(source))
            if len(tiles) == _MELD_SIZES[name] and name != "kakan" and not added:
                return Called(seat, meld)
            if len(tiles) == _MELD_SIZES[name] and name == "kakan" and added[:-1] == ["add"]:
                return Called(seat, kakan(meld, _TILES[added[1]]))
    return None
