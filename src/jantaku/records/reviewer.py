"""Reads mjai-reviewer's JSON, which is what players get from the Mortal service: a game, and an engine's verdicts.

It holds the game twice, as Tenhou JSON and as MJAI made from that. The two must agree.
"""

from collections import Counter
from dataclasses import replace
from itertools import zip_longest
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from jantaku.game.events import Called, Discarded, Drew, IndicatorTurned, NorthSetAside
from jantaku.records.mjai import log as mjai_log
from jantaku.records.mjai.message import Message
from jantaku.records.model import Record, RecordedDeal, RecordError
from jantaku.records.outcome import Outcome, StatedWin
from jantaku.records.report import Choice, Move, Number, Report, Verdict
from jantaku.records.tenhou import json_reader, soul_slips
from jantaku.records.yaku_names import TO_MJAI
from jantaku.rules import Rules
from jantaku.tiles.kinds import EAST

_Text = Annotated[str, Meta(max_length=200)]


class _Expectation(Struct):
    pt_exp_total: Number | None = None


class _Detail(Struct):
    """Mortal values an action. akochan values a list of them, such as a pon and its discard."""

    action: Move | None = None
    q_value: Number | None = None
    prob: Number | None = None
    moves: list[Move] = []
    review: _Expectation = msgspec.field(default_factory=_Expectation)


class _Entry(Struct):
    actual: Move | list[Move]
    details: Annotated[list[_Detail], Meta(max_length=200)] = []
    junme: int = 0
    tiles_left: int | None = None
    last_actor: int | None = None
    tile: Annotated[str, Meta(max_length=20)] | None = None
    at_self_chi_pon: bool = False
    at_self_riichi: bool = False


class _Kyoku(Struct):
    kyoku: int  # 0 is East 1, and 4 South 1
    honba: int = 0
    entries: Annotated[list[_Entry], Meta(max_length=200)] = []


class _Review(Struct):
    kyokus: list[_Kyoku] = []
    rating: Number | None = None
    temperature: Number | None = None
    model_tag: _Text | None = None


class _File(Struct):
    player_id: int
    review: _Review = msgspec.field(default_factory=_Review)
    engine: _Text = "Mortal"
    mjai_log: list[Message] | None = None
    split_logs: list[json_reader.Document] | None = None


def read(text: str, rules: Rules | None) -> Record:
    file = msgspec.json.decode(text, type=_File, strict=False)
    record = _game(file, rules)
    if not 0 <= file.player_id < len(record.names):
        raise RecordError(f"the report is about seat {file.player_id!s:.20}, and the game has no such seat")
    review = file.review
    record.report = Report(
        engine=file.engine,
        model=review.model_tag or "",
        seat=file.player_id,
        rating=review.rating,
        temperature=review.temperature,
        deals=_by_deal(review.kyokus, record.deals),
    )
    return record


def _game(file: _File, rules: Rules | None) -> Record:
    copy = mjai_log.record_of(file.mjai_log, rules) if file.mjai_log else None
    if not file.split_logs:
        if copy is None:
            raise RecordError("the record holds no deal")
        return copy
    record = json_reader.record_of(file.split_logs, rules, ends_open=True)
    if copy is None or not record.deals:
        return record
    if json_reader.is_majsoul(file.split_logs[0]):
        soul_slips.mend(copy, ends_open=True)
    for deal, twin in zip_longest(record.deals, copy.deals):
        if what := "the number of deals" if deal is None or twin is None else _merge(deal, twin):
            (deal or record.deals[-1]).note(f"the report's split_logs and mjai_log differ on {what}")
    if record.final and copy.final and record.final.scores != copy.final.scores:
        record.deals[-1].note("the report's split_logs and mjai_log differ on the final scores")
    if file.mjai_log and file.mjai_log[0].jantaku_rules:
        record = replace(record, rules=copy.rules, alternatives=(), doubt="")
    return replace(record, final=record.final or copy.final)


def _merge(deal: RecordedDeal, twin: RecordedDeal) -> str:
    """Adds what only the twin states, so that the referee checks it too. Names what the two state differently."""
    if twin.fault:
        deal.note(twin.fault)
    if deal.start != twin.start:
        return "the start of the deal"
    if _moves(deal) != _moves(twin):
        return "the moves"
    ours, theirs = ([event for event in each.play if type(event) is IndicatorTurned] for each in (deal, twin))
    if ours[: len(theirs)] != theirs:  # the converter leaves out one that no discard followed
        return "the kan indicators"
    if deal.outcome is None or twin.outcome is None:
        return "" if deal.outcome is twin.outcome else "the end of the deal"
    wins = {win.seat: win for win in twin.outcome.wins}
    if sorted(wins) != sorted(win.seat for win in deal.outcome.wins):
        return "the winning seats"
    if twin.outcome.ending not in ("draw", deal.outcome.ending):
        return "the end of the deal"
    for win in deal.outcome.wins:
        other = wins[win.seat]
        if win.yaku and other.yaku and _yaku(win) != _yaku(other):
            return "the yaku"
        win.yaku = win.yaku or other.yaku
        if what := _fill(win, other, ("source", "tile", "han", "fu", "points", "changes")):
            return f"a win's {what}"
    return _fill(deal.outcome, twin.outcome, ("changes", "ura", "hands", "tenpai"))


def _moves(deal: RecordedDeal) -> list[tuple[int, object]]:
    """Seat by seat, since Tenhou's JSON does not always settle the order of play."""
    moves = [event for event in deal.play if isinstance(event, Drew | Discarded | Called | NorthSetAside)]
    told = [(move.seat, replace(move, tsumogiri=False) if isinstance(move, Discarded) else move) for move in moves]
    return sorted(told, key=lambda move: move[0])


def _yaku(win: StatedWin) -> Counter[str]:
    counted: Counter[str] = Counter()
    for name, han in win.yaku or ():
        counted[TO_MJAI.get("dora" if name == "north" else name, name)] += han
    return Counter(set(counted)) if win.limit == "yakuman" or max(counted.values()) > 12 else counted


def _fill(ours: Outcome | StatedWin, theirs: Outcome | StatedWin, names: tuple[str, ...]) -> str:
    for name in names:
        if getattr(ours, name) is None:
            setattr(ours, name, getattr(theirs, name))
        elif getattr(theirs, name) not in (None, getattr(ours, name)):
            return name
    return ""


def _by_deal(kyokus: list[_Kyoku], deals: list[RecordedDeal]) -> list[list[Verdict]]:
    positions = [deal.start.position for deal in deals]
    numbers = [(4 * (each.round_wind - EAST) + each.dealer, each.counters) for each in positions]
    verdicts: list[list[Verdict]] = [[] for _ in deals]
    at = 0
    for kyoku in kyokus:
        if (kyoku.kyoku, kyoku.honba) not in numbers[at:]:
            which = f"kyoku {kyoku.kyoku!s:.20}, honba {kyoku.honba!s:.20}"
            raise RecordError(f"the report reviews {which}, and its game has no such deal at that point")
        at = numbers.index((kyoku.kyoku, kyoku.honba), at) + 1
        verdicts[at - 1] = [verdict for entry in kyoku.entries for verdict in _verdicts(entry)]
    return verdicts


def _verdicts(entry: _Entry) -> list[Verdict]:
    """akochan's pair of moves becomes two verdicts, as Mortal would give them. It values some turns not at all."""
    actual = entry.actual if isinstance(entry.actual, list) else [entry.actual]
    lines = [
        ([each.action] if each.action else each.moves, value, each.prob)
        for each in entry.details
        if (value := each.q_value if each.action else each.review.pt_exp_total) is not None
    ]
    lines.sort(key=lambda line: -line[1])
    verdicts = []
    for step, move in enumerate(actual[:2]):
        choices: list[Choice] = []
        for moves, value, probability in lines:
            is_further = len(moves) > step and moves[:step] == actual[:step]
            if is_further and all(choice.action != moves[step] for choice in choices):
                choices.append(Choice(moves[step], value, probability))
        before = actual[0].get("type") if step else ""
        verdict = Verdict(
            turn=entry.junme + (before in ("chi", "pon")),
            tiles_left=entry.tiles_left,
            last_actor=move.get("actor") if step else entry.last_actor,
            tile=entry.tile or "",
            after_call=entry.at_self_chi_pon or before in ("chi", "pon"),
            after_riichi=entry.at_self_riichi or before == "reach",
            actual=move,
            choices=choices,
        )
        verdicts += [verdict] * bool(choices)
    return verdicts
