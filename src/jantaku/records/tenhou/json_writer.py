"""Writes the JSON that Tenhou's viewer and the usual reviewers read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from jantaku.game import Position
from jantaku.game.events import Called, Discarded, Drew, IndicatorTurned, NorthSetAside
from jantaku.records.model import Record, RecordedDeal
from jantaku.records.outcome import Outcome, StatedWin
from jantaku.records.stored_rules import StoredRules
from jantaku.records.tenhou import json_words as words
from jantaku.records.tenhou.json_words import CODES
from jantaku.records.yaku_names import TO_JAPANESE, WINDS
from jantaku.rules import Rules
from jantaku.scoring.yaku import YAKUMAN
from jantaku.tiles import is_red, kind_of, parse_tiles
from jantaku.tiles.kinds import EAST


def write(record: Record) -> bytes:
    return msgspec.json.encode(document(record)) + b"\n"


def document(record: Record) -> dict[str, Any]:
    rules = record.rules
    written: dict[str, Any] = {
        "ver": 2.3,
        "title": [record.title, ""],
        "name": [*(name or label for name, label in zip(record.names, words.NAMELESS, strict=False)), ""][:4],
        "rule": _rule(rules),
        "ratingc": f"PF{rules.players}",
        "log": [_deal(deal) for deal in record.deals],
        "jantaku_rules": StoredRules.of(rules),
    }
    if record.final is not None and record.final.results is not None:
        pairs = zip(_four(record.final.scores), _four(record.final.results), strict=True)
        written["sc"] = [number for score, result in pairs for number in (score, result / 1000)]
    return written


def _rule(rules: Rules) -> dict[str, Any]:
    has_reds = any(rules.red_fives)
    label = "三" * (rules.players == 3) + "般" + "東南"[rules.rounds > 1] + "喰" * rules.open_tanyao + "赤" * has_reds
    by_suit = {f"aka5{suit}": reds for suit, reds in enumerate(rules.red_fives, 1)}
    return {"disp": label, "aka": int(has_reds), **by_suit}


def _four(numbers: Sequence[int] | None) -> list[int]:
    return [*(numbers or ()), 0, 0, 0, 0][:4]


def _codes(tiles: Iterable[int]) -> list[int]:
    """In Tenhou's order, which has a red five after the plain ones."""
    return [CODES[tile] for tile in sorted(tiles, key=lambda tile: (kind_of(tile), is_red(tile)))]


def _deal(deal: RecordedDeal) -> list[Any]:
    position = deal.start.position
    indicators = [CODES[deal.start.indicator]]
    takes: list[list[int | str]] = [[], [], [], []]
    gives: list[list[int | str]] = [[], [], [], []]
    for event in deal.play:
        if isinstance(event, Drew):
            takes[event.seat].append(CODES[event.tile])
        elif isinstance(event, Discarded):
            code = words.DRAWN if event.tsumogiri else CODES[event.tile]
            gives[event.seat].append(f"r{code}" if event.riichi else code)
        elif isinstance(event, Called):
            (gives if event.meld.type in ("ankan", "kakan") else takes)[event.seat].append(_call(event))
            if event.meld.type == "daiminkan":
                gives[event.seat].append(0)
        elif isinstance(event, NorthSetAside):
            gives[event.seat].append("f44")
        elif isinstance(event, IndicatorTurned):
            indicators.append(CODES[event.tile])
    hands = [*map(_codes, deal.start.hands), []]
    outcome = deal.outcome
    return [
        [4 * (position.round_wind - EAST) + position.dealer, position.counters, position.sticks],
        _four(position.scores),
        indicators,
        [CODES[tile] for tile in parse_tiles(outcome.ura)] if outcome and outcome.ura else [],
        *(part for seat in range(4) for part in (hands[seat], takes[seat], gives[seat])),
        ["不明"] if outcome is None else _result(outcome, position),
    ]


def _call(event: Called) -> str:
    meld = event.meld
    letter = words.LETTERS[meld.type]
    parts = list(map(str, _codes(meld.from_hand)))
    if meld.type == "ankan":
        parts.insert(3, letter)
    else:
        added = CODES[meld.added] if meld.type == "kakan" else ""
        parts.insert(
            words.letter_place(len(parts) + 1, event.seat, meld.source), f"{letter}{added}{CODES[meld.called]}"
        )
    return "".join(parts)


def _result(outcome: Outcome, position: Position) -> list[Any]:
    if outcome.wins:
        return [words.WIN[0], *(part for win in outcome.wins for part in (_four(win.changes), _win(win, position)))]
    name = words.DRAWS["exhaustive" if outcome.ending == "draw" else outcome.ending][0]
    if outcome.ending == "exhaustive" and outcome.tenpai is not None and not any(outcome.changes or ()):
        if 0 < len(outcome.tenpai) < len(position.scores):  # rules without noten payments: nothing else shows who
            return [name, _four(outcome.changes), list(outcome.tenpai)]
        return [words.ALL_READY if outcome.tenpai else words.NONE_READY]
    if outcome.ending == "chombo":
        return [name, _four(outcome.changes), [outcome.offender or 0]]
    return [name, _four(outcome.changes)] if outcome.ending in ("draw", "exhaustive", "nagashi") else [name]


def _win(win: StatedWin, position: Position) -> list[Any]:
    winds = {
        "seat-wind": f" {WINDS[(win.seat - position.dealer) % len(position.scores)]}",
        "round-wind": f" {WINDS[position.round_wind - EAST]}",
    }
    yaku: Counter[str] = Counter()
    for name, value in win.yaku or ():
        yaku["dora" if name == "north" else name] += value
    texts = [
        f"{TO_JAPANESE.get(name, name)}{winds.get(name, '')}({'役満' if _is_yakuman(name, value) else f'{value}飜'})"
        for name, value in yaku.items()
    ]
    return [win.seat, win.source, win.liable[0] if win.liable else win.seat, _value(win, position), *texts]


def _is_yakuman(name: str, value: int) -> bool:
    return name in YAKUMAN and (name, value) != ("renhou", 5)


def _value(win: StatedWin, position: Position) -> str:
    if not win.payments or not (win.limit in words.LIMITS or (win.fu and win.han)):
        return ""
    size = words.LIMITS[win.limit][0] if win.limit in words.LIMITS else f"{win.fu}符{win.han}飜"
    if win.seat != win.source:
        return f"{size}{win.payments[0]}点"
    if win.seat == position.dealer:
        return f"{size}{win.payments[0]}点∀"
    return f"{size}{win.payments[-1]}-{win.payments[0]}点"
