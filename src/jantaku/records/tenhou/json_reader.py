"""Reads the JSON of Tenhou's viewer: one document, or one for each deal. Mahjong Soul's exports are the same."""

import re
import unicodedata
from typing import Annotated, Any
from urllib.parse import unquote

import msgspec
from msgspec import Meta, Struct

from jantaku.game import Position
from jantaku.game.events import DealStarted
from jantaku.records import yaku_names
from jantaku.records.model import Final, Record, RecordedDeal, RecordError, by_seat, check_games, read_deals, seat_names
from jantaku.records.outcome import MAX_POINTS, Count, Outcome, Points, StatedWin, summed
from jantaku.records.stored_rules import StoredRules
from jantaku.records.tenhou import json_words as words
from jantaku.records.tenhou import lobby, site_rules, soul_slips
from jantaku.records.tenhou.json_order import order_of
from jantaku.records.tenhou.json_play import filled_in, seat_moves, tile_of
from jantaku.rules import Rules
from jantaku.tiles import format_tiles, sort_tiles
from jantaku.tiles.kinds import EAST

_Tiles = Annotated[list[int], Meta(max_length=14)]
_Moves = Annotated[list[int | str], Meta(max_length=80)]
_Reds = Annotated[int, Meta(ge=0, le=4)] | None
_Text = Annotated[str, Meta(max_length=300)]
_Settings = Annotated[list[_Text | int], Meta(max_length=100)]

_VALUE = re.compile(
    r"(?:(\d{1,3})(?:符|fu)(\d{1,3})(?:飜|翻|han))?(\D*)(\d{1,7})(?:-(\d{1,7}))?(?:点|points)(∀?)", re.ASCII
)
_YAKU = re.compile(r"(.*)\((?:(\d{1,3})(?:飜|翻|han)|\D*(?:役満|yakuman)\s*)\)", re.ASCII | re.IGNORECASE)
_TENHOU_ID = re.compile(r"(\d{6})\d{4}gm-([0-9a-f]{4})-(\d+)", re.ASCII)
_MAJSOUL_ID = re.compile(r"(\d{6}-)?[0-9a-z]{8}-[0-9a-z]{4}-")
_MAJSOUL_PRIVATE = re.compile("友人|大会|Friendly|Tour?nament")
_MAJSOUL_ROOM = re.compile(f"の間|之[間间]|Room|{_MAJSOUL_PRIVATE.pattern}")


class _Rule(Struct):
    disp: str = ""
    aka: _Reds = None
    aka51: _Reds = None
    aka52: _Reds = None
    aka53: _Reds = None


class _Deal(Struct, array_like=True):
    numbers: tuple[Annotated[int, Meta(ge=0, le=15)], Count, Count]
    scores: list[Points]
    indicators: Annotated[list[int], Meta(min_length=1, max_length=5)]
    ura: Annotated[list[int], Meta(max_length=5)]
    hand0: _Tiles
    takes0: _Moves
    gives0: _Moves
    hand1: _Tiles
    takes1: _Moves
    gives1: _Moves
    hand2: _Tiles
    takes2: _Moves
    gives2: _Moves
    hand3: _Tiles
    takes3: _Moves
    gives3: _Moves
    result: Annotated[list[_Text | Annotated[list[Points | _Text], Meta(max_length=40)]], Meta(max_length=7)] = []


class Document(Struct):
    log: list[_Deal]
    name: list[str | None] = []
    rule: _Rule | _Settings = msgspec.field(default_factory=_Rule)  # a tournament lobby's is a list
    csrule: _Settings | _Text | None = None
    ref: str | None = None
    lobby: int | str | None = None
    title: Any = None
    sc: list[Annotated[float, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]] | None = None
    jantaku_rules: StoredRules | None = None


def read(text: str, rules: Rules | None) -> list[Record]:
    lines = msgspec.json.Decoder(Document | list[Document], strict=False).decode_lines(text)
    games: list[list[Document]] = []
    for document in (document for line in lines for document in (line if isinstance(line, list) else [line])):
        if not games or not _goes_on(games[-1][-1], document):
            games.append([])
        games[-1].append(document)
    check_games([sum(len(document.log) for document in documents) for documents in games])
    return [record_of(documents, rules) for documents in games]


def _goes_on(before: Document, after: Document) -> bool:
    """Whether the second document has later deals of the same game."""
    if (before.name, before.ref) != (after.name, after.ref):
        return False
    if not before.log or not after.log or before.log[-1].result[:1] == [words.DRAWS["chombo"][0]]:
        return True
    return before.log[-1].numbers[:2] < after.log[0].numbers[:2]


def is_majsoul(document: Document) -> bool:
    label = document.rule.disp if isinstance(document.rule, _Rule) else ""
    return bool(_MAJSOUL_ID.match(document.ref or "") or _MAJSOUL_ROOM.search(label))


def record_of(documents: list[Document], rules: Rules | None, *, ends_open: bool = False) -> Record:
    """One game. `ends_open` is as for `soul_slips.mend`."""
    first, last = documents[0], documents[-1]
    log = [deal for document in documents for deal in document.log]
    players = 4 if not log or any(log[0].hand3) else 3
    is_soul, game_type = is_majsoul(first), _game_type(first)
    has_no_reds = game_type is not None and game_type & lobby.NO_REDS
    deals = read_deals(log, lambda deal: _read_deal(_with_plain_fives(deal) if has_no_reds else deal, players, is_soul))
    final = _final(last.sc[:8], players) if last.sc else None
    names = tuple(name * (name != words.NAMELESS[seat]) for seat, name in enumerate(seat_names(first.name, players)))
    possible, doubt = ([rules], "") if rules else _rules_of(first, players, final)
    record = Record(possible[0], names, deals, final, _title(first), tuple(possible[1:]), doubt)
    if is_soul:
        soul_slips.mend(record, ends_open=ends_open)
    return record


def _title(document: Document) -> str:
    if isinstance(document.title, list):
        return " ".join(part for part in document.title if isinstance(part, str)).strip()
    return unquote(document.title[:5000]) if isinstance(document.title, str) else ""


def _game_type(document: Document) -> int | None:
    """A tournament lobby's rule is its opening and closing times, and then the game's type in hex."""
    if isinstance(document.rule, _Rule):
        return None
    if len(document.rule) < 3 or not re.fullmatch("[0-9a-fA-F]{1,4}", code := str(document.rule[2]).strip()):
        raise RecordError(f"the third item of rule should be the game's type in hex, and rule is {document.rule!s:.80}")
    return int(code, 16)


def _with_plain_fives(deal: _Deal) -> _Deal:
    """A tournament's JSON marks one five of each suit as red, even where none is."""

    def plain(item: Any) -> Any:
        if isinstance(item, str):
            return re.sub("[0-9]{2}", lambda code: f"{plain(int(code[0])):02}", item)
        return words.PLAIN_FIVES.get(item, item)

    numbers, scores, *tiles, result = msgspec.structs.astuple(deal)
    return _Deal(numbers, scores, *[list(map(plain, items)) for items in tiles], result)  # type: ignore[call-arg]


def _final(numbers: list[float], players: int) -> Final:
    scores = by_seat([round(score) for score in numbers[::2]], players, "final scores")
    if max(map(abs, numbers[1::2]), default=0) * 1000 > MAX_POINTS:
        raise RecordError("final results should be in thousands")
    return Final(scores, by_seat([round(result * 1000) for result in numbers[1::2]], players, "final results"))


def _rules_of(document: Document, players: int, final: Final | None) -> tuple[list[Rules], str]:
    """The rules that the game may have been played under, and any doubt that they include the true ones."""
    if document.jantaku_rules is not None:
        return [document.jantaku_rules.rules()], ""
    rule, game_id = document.rule, _TENHOU_ID.match(document.ref or "")
    if isinstance(rule, _Rule):
        possible = _labelled_rules(rule, players, is_majsoul(document))
        game_type = int(game_id[2], 16) if game_id else 0x200 * ("祝" in rule.disp)
    else:
        game_type = _game_type(document) or 0
        possible = [lobby.ranked_rules(game_type, players)]
    if isinstance(rule, _Rule) and is_majsoul(document):
        if not _MAJSOUL_PRIVATE.search(rule.disp):
            return possible, ""
        return site_rules.with_own_uma(possible, final), site_rules.PRIVATE
    months = (int(game_id[1]),) * 2 if game_id else site_rules.SINCE_2008
    possible = [era for today in possible for era in site_rules.tenhou_eras(today, months, final)]
    is_private = bool(str(document.lobby or "").strip("0") or (game_id and game_id[3].strip("0")))
    settings = ",".join(map(str, document.csrule)) if isinstance(document.csrule, list) else document.csrule
    return lobby.lobby_rules(possible, game_type, settings or "", is_private, final)


def _labelled_rules(rule: _Rule, players: int, is_soul: bool) -> list[Rules]:
    label = rule.disp
    reds = (rule.aka51 or 0, rule.aka52 or 0, rule.aka53 or 0)
    if not any(reds):
        is_stated = rule.aka is not None or rule.aka52 is not None
        reds = (int(bool(rule.aka) if is_stated else "赤" in label or is_soul or not label),) * 3
    lengths = [1] if re.search("東|东|East", label) else [2] if re.search("南|South", label) else [2, 1]
    open_tanyao = is_soul or "喰" in label or not re.search("[東南]", label)
    site = "majsoul" if is_soul else "tenhou"
    return [site_rules.site_preset(site, players, rounds, reds, open_tanyao) for rounds in lengths]


def _read_deal(deal: _Deal, players: int, is_soul: bool) -> RecordedDeal:
    number, counters, sticks = deal.numbers
    lists = msgspec.structs.astuple(deal)[4:16]
    hands = tuple(tuple(sort_tiles(map(tile_of, hand))) for hand in lists[: 3 * players : 3])
    if list(map(len, hands)) != [13] * players or number % 4 >= players:
        raise RecordError(f"a deal needs {players} hands of 13 tiles, one of them the dealer's")
    position = Position(
        EAST + number // 4,
        number % 4,
        counters=counters,
        sticks=sticks,
        scores=by_seat(deal.scores, players, "the scores"),
    )
    indicators = list(map(tile_of, deal.indicators))
    outcome = _outcome(deal.result, position, is_soul)
    if outcome is not None and outcome.wins:
        outcome.ura = format_tiles(map(tile_of, deal.ura)) or None

    seats = [seat_moves(seat, players, *lists[3 * seat + 1 : 3 * seat + 3]) for seat in range(players)]
    last_seat = outcome.wins[0].source if outcome and outcome.wins else None
    order = order_of([takes for takes, _ in seats], [gives for _, gives in seats], position.dealer, last_seat)
    start = DealStarted(position, (), hands, indicators[0])
    if not order.is_whole:
        fault = "the seats' remaining draws, calls and discards fit no order of play"
        return RecordedDeal(start, filled_in(order.moves, indicators[1:], False), fault=fault)
    riichi_stands = outcome is not None and outcome.ending not in ("ron", "triple-ron", "chombo")
    return RecordedDeal(start, filled_in(order.moves, indicators[1:], riichi_stands), outcome)


def _outcome(result: list[Any], position: Position, is_soul: bool) -> Outcome | None:
    if not result or result[0] == "不明":
        return None
    name, *details = result
    players = len(position.scores)
    if name in words.WIN and details and len(details) % 2 == 0:
        pairs = zip(details[::2], details[1::2], strict=True)
        wins = tuple(_win(win, _changes(changes, players), position, is_soul) for changes, win in pairs)
        return Outcome("tsumo" if wins[0].seat == wins[0].source else "ron", wins, summed(wins))
    ending = words.ENDINGS.get(str(name).strip().lower())
    if ending is None:
        raise RecordError(f"{result!s:.60} is not the result of a deal")
    changes = _changes(details[0], players) if details else (0,) * players
    outcome = Outcome(ending, changes=changes)
    if name in (words.ALL_READY, words.NONE_READY):
        outcome.tenpai = tuple(range(players)) if name == words.ALL_READY else ()
    elif ending == "exhaustive" and len(details) == 2 and not any(changes):
        outcome.tenpai = tuple(_seats(details[1], len(details[1]), players))
    if ending == "chombo":
        outcome.offender = _seats(details[1] if len(details) > 1 else [], 1, players)[0]
    return outcome


def _changes(changes: Any, players: int) -> tuple[int, ...]:
    if not isinstance(changes, list) or not all(isinstance(change, int) for change in changes):
        raise RecordError(f"a result's changes should be numbers, not {changes!r:.60}")
    return by_seat(changes, players, "a result's changes")


def _seats(items: Any, count: int, players: int) -> list[int]:
    seats = list(items[:count])
    if len(seats) < count or not all(seat in range(players) for seat in seats):
        raise RecordError(f"a result should name {count} seats from 0 to {players - 1}, not {seats!s:.60}")
    return seats


def _win(items: Any, changes: tuple[int, ...], position: Position, is_soul: bool) -> StatedWin:
    players = len(changes)
    seat, source, liable = _seats(items, 3, players)
    win = StatedWin(seat, source, changes=changes)
    # Some of Mahjong Soul's exporters never fill in the liable seat.
    win.liable = (liable,) if liable != seat else None if is_soul else ()
    texts = [unicodedata.normalize("NFKC", str(text)).strip() for text in items[3:]]
    if texts and texts[0]:
        _add_value(win, texts[0], players)
    winds = (seat - position.dealer) % players, position.round_wind - EAST
    yaku = []
    for text in texts[1:]:
        if (parts := _YAKU.fullmatch(text)) is None:
            raise RecordError(f"{text!r:.40} is not a yaku with its han")
        # Mahjong Soul does not say which wind it was, and some of its exporters guess wrongly.
        name = re.sub("^([自場]風) *[東南西北]", r"\1", parts[1]) if is_soul else parts[1]
        yaku.append((yaku_names.from_text(name, *winds), int(parts[2] or 1)))
    win.yaku = tuple(item for item in yaku if item[1]) if yaku else None
    return win


def _add_value(win: StatedWin, text: str, players: int) -> None:
    parts = _VALUE.fullmatch("".join(text.lower().split()))
    limit = parts and next((name for name, texts in words.LIMITS.items() if parts[3].endswith(texts)), "")
    if parts is None or (parts[3] and not limit):
        raise RecordError(f"{text!r:.40} is not the value of a win")
    fu, han, _, each, dealers, from_all = parts.groups()
    win.limit = limit
    if fu:
        win.fu, win.han = int(fu), int(han)
    if dealers:
        win.payments = (int(dealers),) + (int(each),) * (players - 2)
    else:
        win.payments = (int(each),) * (players - 1 if from_all else 1)
