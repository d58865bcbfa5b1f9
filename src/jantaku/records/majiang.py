"""Reads the paipu of kobalab's Majiang (電脳麻将). Within a deal it numbers the players by seat wind."""

import re
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from jantaku.game import Position
from jantaku.game.events import Called, DealStarted, Discarded, Drew, Event, IndicatorTurned, RiichiAccepted
from jantaku.records import yaku_names
from jantaku.records.model import (
    HIDDEN_TILES,
    MAX_EVENTS,
    Final,
    Record,
    RecordedDeal,
    RecordError,
    added_to_pon,
    check_games,
    read_deals,
    seat_names,
)
from jantaku.records.outcome import Count, Outcome, Points, Seat, StatedWin, summed
from jantaku.records.tenhou import site_rules
from jantaku.records.tenhou.json_words import ENDINGS
from jantaku.rules import Rules
from jantaku.tiles import Meld, MeldType, format_tiles, is_red, kind_of, parse_tiles, sort_tiles, tile_name
from jantaku.tiles.kinds import EAST

_T = TypeVar("_T")
_Text = Annotated[str, Meta(max_length=100)]
_Four = tuple[Points, Points, Points, Points]
_TURNS = {"+": 1, "=": 2, "-": 3}  # from a seat to the one that a mark points at
_TILES = re.compile(r"(?:[mps][0-9]+|z[1-7]+)+")
# How Majiang's default rules differ from Tenhou's.
_OWN_OPTIONS = {
    "open_kan_indicator": "before-discard-or-kan",
    "sudden_death": True,
    "double_daisuushii": True,
    "double_wait_yakuman": True,
}


class _Start(Struct):
    zhuangfeng: Seat  # the round
    jushu: Seat  # the dealer
    changbang: Count
    lizhibang: Count
    defen: _Four
    baopai: _Text
    shoupai: tuple[_Text, _Text, _Text, _Text]


class _Move(Struct):
    wind: Seat = msgspec.field(name="l")
    p: _Text = ""  # a tile
    m: _Text = ""  # a meld


class _Indicator(Struct):
    baopai: _Text


class _Yaku(Struct):
    name: _Text
    fanshu: Count | _Text  # a yakuman has a star for each multiple
    baojia: Literal["+", "=", "-"] | None = None  # the liable seat


class _Win(Struct):
    wind: Seat = msgspec.field(name="l")
    shoupai: _Text | None = None
    baojia: Seat | None = None  # the discarder
    fubaopai: Annotated[list[_Text], Meta(max_length=5)] | None = None
    fu: Count | None = None
    fanshu: Count | None = None
    damanguan: Count | None = None
    defen: Points | None = None
    hupai: Annotated[list[_Yaku], Meta(max_length=40)] = []
    fenpei: _Four | None = None


class _Draw(Struct):
    name: _Text
    shoupai: tuple[_Text, _Text, _Text, _Text] | None = None
    fenpei: _Four | None = None


class _Item(Struct, forbid_unknown_fields=True):
    """One of these is set."""

    qipai: _Start | None = None
    zimo: _Move | None = None
    gangzimo: _Move | None = None
    dapai: _Move | None = None
    fulou: _Move | None = None
    gang: _Move | None = None
    kaigang: _Indicator | None = None
    hule: _Win | None = None
    pingju: _Draw | None = None


class _Paipu(Struct):
    qijia: Seat  # the first dealer's place in the lists below
    log: list[Annotated[list[_Item], Meta(max_length=MAX_EVENTS)]]
    title: str | None = None
    player: list[str | None] = []
    defen: list[Points] = []
    rank: list[Count] = []  # this and the results are empty until the game is over
    point: list[Annotated[float, Meta(ge=-100_000, le=100_000)]] = []


def read(text: str, rules: Rules | None) -> list[Record]:
    """Majiang's viewer saves one game, or a list of them."""
    lines = msgspec.json.Decoder(_Paipu | list[_Paipu], strict=False).decode_lines(text)
    games = [paipu for line in lines for paipu in (line if isinstance(line, list) else [line])]
    check_games([len(paipu.log) for paipu in games])
    return [_record(paipu, rules) for paipu in games]


def _record(paipu: _Paipu, given: Rules | None) -> Record:
    deals = read_deals(paipu.log, _read_deal)
    final = _final(paipu) if paipu.rank else None
    rules, *alternatives = [given] if given else _possible_rules(deals, final)
    names = _turned(seat_names(paipu.player, 4), paipu.qijia)
    return Record(rules, names, deals, final, " ".join((paipu.title or "").split()), tuple(alternatives))


def _turned(items: tuple[_T, ...], first: int) -> tuple[_T, ...]:
    return items[first:] + items[:first]


def _final(paipu: _Paipu) -> Final:
    if (len(paipu.defen), len(paipu.rank)) != (4, 4) or len(paipu.point) not in (0, 4):
        raise RecordError("the final defen, rank and point should each have four numbers")
    results = [round(point * 1000) for point in paipu.point]
    scores, by_seat, places = (_turned(tuple(each), paipu.qijia) for each in (paipu.defen, results, paipu.rank))
    # Where it rounds, Majiang takes -500 up and Tenhou takes it down, so such results settle nothing.
    is_unsure = any(score < 0 and score % 1000 == 500 for score in scores) and not any(each % 1000 for each in results)
    return Final(scores, None if is_unsure else by_seat or None, places)


def _possible_rules(deals: list[RecordedDeal], final: Final | None) -> list[Rules]:
    """A paipu states none. It was played under Majiang's own rules or its M.League preset, or came from Tenhou."""
    dealt = [tile for deal in deals for hand in deal.start.hands for tile in hand]
    shown = [event.tile for deal in deals for event in deal.play if isinstance(event, Drew)]
    reds = [(1, 1, 1)] if any(map(is_red, dealt + shown)) else [(1, 1, 1), (0, 0, 0)]
    ranked = [site_rules.site_preset("tenhou", 4, rounds, red, True) for red in reds for rounds in (2, 1)]
    eras = [site_rules.tenhou_eras(today, site_rules.SINCE_2011, final)[0] for today in ranked]
    own = [rules.replace(**_OWN_OPTIONS) for rules in eras]
    if final and len(deals) == 1 and str(deals[0].start.position) == "East 1":
        return [rules.replace(single_deal=True) for rules in own[::2]]
    own += [rules.replace(rounds=4, extension_rounds=0) for rules in own[::2]]
    return own + eras + ([Rules.preset("mleague")] if final and final.results else [])


def _tiles(text: str) -> list[int]:
    """The suit comes before its digits, and marks stand among them."""
    plain = re.sub(r"[-=+*_]", "", text)
    if not plain:
        raise RecordError(HIDDEN_TILES)
    if not _TILES.fullmatch(plain):
        raise RecordError(f"{text!r:.40} is not in Majiang's notation")
    return [tile for suit, digits in re.findall(r"(\D)(\d+)", plain) for tile in parse_tiles(digits + suit)]


def _tile(text: str) -> int:
    tile, *others = _tiles(text)
    if others:
        raise RecordError(f"{text!r:.40} is not one tile")
    return tile


def _read_deal(items: list[_Item]) -> RecordedDeal:
    if not items or (start := items[0].qipai) is None:
        raise RecordError("a deal should begin with qipai")
    dealer = start.jushu
    scores = _turned(start.defen, -dealer)
    position = Position(
        EAST + start.zhuangfeng, dealer, counters=start.changbang, sticks=start.lizhibang, scores=scores
    )
    hands = tuple(tuple(sort_tiles(_tiles(hand))) for hand in _turned(start.shoupai, -dealer))
    if list(map(len, hands)) != [13] * 4:
        raise RecordError("a deal needs 4 hands of 13 tiles")
    deal = RecordedDeal(DealStarted(position, (), hands, _tile(start.baopai)))
    unpaid: list[Event] = []  # the stick of a riichi whose discard may yet be won on
    for item in items[1:]:
        if item.qipai or sum(part is not None for part in msgspec.structs.astuple(item)) != 1:
            raise RecordError("each item after qipai should be one move")
        if deal.outcome and not (item.hule and 0 < len(deal.outcome.wins) < 3):
            raise RecordError("a move comes after the end of the deal")
        if item.hule:
            _add_win(deal, item.hule)
        elif item.pingju:
            deal.outcome = _draw(item.pingju, dealer)
            deal.play += [] if deal.outcome.ending == "triple-ron" else unpaid
        elif item.kaigang:
            deal.play.append(IndicatorTurned(_tile(item.kaigang.baopai)))
        else:
            event = _event(item, dealer, deal.play)
            deal.play += [*unpaid, event]
            unpaid = [RiichiAccepted(event.seat)] if isinstance(event, Discarded) and event.riichi else []
    return deal


def _event(item: _Item, dealer: int, earlier: list[Event]) -> Event:
    move = item.zimo or item.gangzimo or item.dapai or item.fulou or item.gang
    assert move is not None
    seat = (dealer + move.wind) % 4
    if item.dapai:
        return Discarded(seat, _tile(move.p), "_" in move.p, "*" in move.p)
    if item.zimo or item.gangzimo:
        return Drew(seat, _tile(move.p), item.zimo is None)
    shape = r"[mpsz](\d{4}|\d{3}[-=+]\d)" if item.gang else r"[mpsz](\d-\d\d|\d\d-\d|\d{3,4}[-=+])"
    if not re.fullmatch(shape, move.m):
        raise RecordError(f"{move.m!r:.40} is not a {'kan' if item.gang else 'call'}")
    tiles, mark = _tiles(move.m), re.search("[-=+]", move.m)
    if mark is None:
        return Called(seat, Meld("ankan", tuple(sort_tiles(tiles))))
    if item.gang:
        return Called(seat, added_to_pon(earlier, seat, tiles[:3], tiles[3]))
    type: MeldType = "daiminkan" if len(tiles) == 4 else "pon" if len(set(map(kind_of, tiles))) == 1 else "chi"
    return Called(seat, Meld(type, tuple(sort_tiles(tiles)), tiles[mark.start() - 2], (seat + _TURNS[mark[0]]) % 4))


def _add_win(deal: RecordedDeal, stated: _Win) -> None:
    position, earlier = deal.start.position, deal.outcome or Outcome("ron")
    seat = (position.dealer + stated.wind) % 4
    source = seat if stated.baojia is None else (position.dealer + stated.baojia) % 4
    win = StatedWin(seat, source, han=stated.fanshu, fu=stated.fu, yakuman=stated.damanguan, points=stated.defen)
    win.changes = stated.fenpei and _turned(stated.fenpei, -position.dealer)
    win.liable = tuple((seat + _TURNS[yaku.baojia]) % 4 for yaku in stated.hupai if yaku.baojia)[:1] or None
    winds = stated.wind, position.round_wind - EAST
    named = [(yaku_names.from_text(yaku.name.replace("翻牌", "役牌"), *winds), _han(yaku)) for yaku in stated.hupai]
    win.yaku = tuple(yaku for yaku in named if yaku[1]) if named else None
    hands = list(earlier.hands or [None] * 4)
    if stated.shoupai:
        *held, last = _tiles(stated.shoupai.partition(",")[0])
        hands[seat], win.tile = format_tiles(sort_tiles(held)), tile_name(last)
    ura = format_tiles(map(_tile, stated.fubaopai or ()))
    if ura and earlier.ura not in (None, ura):
        deal.note(f"one win shows the ura indicators {earlier.ura}, and another {ura}")
    wins = (*earlier.wins, win)
    deal.outcome = Outcome(
        "tsumo" if seat == source else "ron", wins, summed(wins), hands=tuple(hands), ura=earlier.ura or ura or None
    )


def _han(yaku: _Yaku) -> int:
    if isinstance(yaku.fanshu, int):
        return yaku.fanshu
    if not re.fullmatch(r"\*+|[0-9]{1,2}", yaku.fanshu):
        raise RecordError(f"{yaku.fanshu!r:.20} is not a number of han")
    return 1 if "*" in yaku.fanshu else int(yaku.fanshu)


def _draw(stated: _Draw, dealer: int) -> Outcome:
    if (ending := ENDINGS.get(stated.name.strip().lower())) in (None, "chombo"):
        raise RecordError(f"{stated.name!r:.40} is not a kind of draw")
    outcome = Outcome(ending, changes=stated.fenpei and _turned(stated.fenpei, -dealer))
    if ending in ("exhaustive", "nagashi") and stated.shoupai:
        shown = [hand.partition(",")[0] for hand in _turned(stated.shoupai, -dealer)]
        outcome.hands = tuple(format_tiles(sort_tiles(_tiles(hand))) if hand else None for hand in shown)
        outcome.tenpai = tuple(seat for seat, hand in enumerate(shown) if hand)
    return outcome
