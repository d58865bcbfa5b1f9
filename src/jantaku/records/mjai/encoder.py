"""Events as MJAI messages: Mortal's dialect, with the results that gimite's server adds."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import asdict

from jantaku.game.events import (
    Called,
    DealEnded,
    DealStarted,
    Discarded,
    Drew,
    Event,
    GameEnded,
    IndicatorTurned,
    NorthSetAside,
    RiichiAccepted,
)
from jantaku.records.mjai.message import REASONS, TILE_NAMES, Json, names_of
from jantaku.records.outcome import Outcome, StatedWin, outcome_of
from jantaku.records.stored_rules import StoredRules
from jantaku.records.yaku_names import TO_MJAI
from jantaku.rules import Rules
from jantaku.tiles import parse_tile, parse_tiles


def start_message(rules: Rules, names: Sequence[str]) -> Json:
    """A host adds ``id``, the seat of the bot that it is sent to."""
    return {
        "type": "start_game",
        "names": list(names),
        "num_players": rules.players,
        "kyoku_first": 4 if rules.rounds == 1 else 0,
        "aka_flag": any(rules.red_fives),
        "jantaku_rules": asdict(StoredRules.of(rules)),
    }


def event_messages(event: Event, kita: bool = False) -> list[Json]:
    """A riichi takes two messages, and the end of a deal several. Censor an event first with `seen_by`.

    `kita` chooses the three-player dialect of riichienv and Akagi.
    """
    match event:
        case Drew(seat, tile):
            return [{"type": "tsumo", "actor": seat, "pai": TILE_NAMES[tile]}]
        case Discarded(seat, tile, tsumogiri, riichi):
            discard = {"type": "dahai", "actor": seat, "pai": TILE_NAMES[tile], "tsumogiri": tsumogiri}
            return [{"type": "reach", "actor": seat}, discard] if riichi else [discard]
        case RiichiAccepted(seat):
            return [{"type": "reach_accepted", "actor": seat}]
        case Called():
            return [_call(event)]
        case NorthSetAside(seat):
            return [{"type": "kita" if kita else "nukidora", "actor": seat, "pai": "N"}]
        case IndicatorTurned(tile):
            return [{"type": "dora", "dora_marker": TILE_NAMES[tile]}]
        case DealStarted():
            return [_start(event) | ({"num_players": len(event.hands)} if kita else {})]
        case DealEnded():
            return outcome_messages(outcome_of(event))
        case GameEnded(standings):
            return [{"type": "end_game", "scores": [standing.score for standing in standings]}]


def _start(event: DealStarted) -> Json:
    position = event.position
    return {
        "type": "start_kyoku",
        "bakaze": TILE_NAMES[position.round_wind],
        "dora_marker": TILE_NAMES[event.indicator],
        "kyoku": position.dealer + 1,
        "honba": position.counters,
        "kyotaku": position.sticks,
        "oya": position.dealer,
        "scores": list(position.scores),
        "tehais": [names_of(hand) for hand in event.hands],
    }


def _call(event: Called) -> Json:
    meld = event.meld
    message: Json = {"type": meld.type, "actor": event.seat}
    if meld.type == "kakan":
        return message | {"pai": TILE_NAMES[meld.added], "consumed": names_of([meld.called, *meld.from_hand])}
    if meld.type != "ankan":
        message |= {"target": meld.source, "pai": TILE_NAMES[meld.called]}
    return message | {"consumed": names_of(meld.from_hand)}


def outcome_messages(outcome: Outcome) -> list[Json]:
    messages = [_hora(win, outcome) for win in outcome.wins] or [_ryukyoku(outcome)]
    scores: Sequence[int] | None = outcome.scores
    for message in reversed(messages):
        message["scores"] = scores and list(scores)
        scores = scores and message["deltas"] and [a - b for a, b in zip(scores, message["deltas"], strict=True)]
    stated = [{key: value for key, value in message.items() if value is not None} for message in messages]
    return [*stated, {"type": "end_kyoku"}]


def _hora(win: StatedWin, outcome: Outcome) -> Json:
    yaku: Counter[str] = Counter()
    for name, value in win.yaku or ():
        yaku[TO_MJAI.get(name, name)] += value * 13 if win.yakuman else value
    hand = outcome.hands and win.tile and outcome.hands[win.seat]
    return {
        "type": "hora",
        "actor": win.seat,
        "target": win.source,
        "pai": win.tile and TILE_NAMES[parse_tile(win.tile)],
        "deltas": win.changes and list(win.changes),
        "ura_markers": names_of(parse_tiles(outcome.ura or "")),
        "hora_tehais": names_of(parse_tiles(f"{hand}{win.tile}" if win.seat == win.source else hand)) if hand else None,
        "yakus": [list(item) for item in yaku.items()] or None,
        "fu": win.fu,
        "fan": win.han,
        "hora_points": win.points,
        "pao": win.liable[0] if win.liable else None,
    }


def _ryukyoku(outcome: Outcome) -> Json:
    seats = range(len(outcome.changes or ()))
    is_exhausted = outcome.ending in ("exhaustive", "nagashi") and outcome.tenpai is not None and seats
    return {
        "type": "ryukyoku",
        "reason": None if outcome.ending == "draw" else REASONS[outcome.ending],
        "actor": outcome.offender,
        "tenpais": [seat in (outcome.tenpai or ()) for seat in seats] if is_exhausted else None,
        "deltas": outcome.changes and list(outcome.changes),
    }
