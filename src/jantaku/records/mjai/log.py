"""A whole game's MJAI log: a message on each line, or arrays of them."""

from dataclasses import replace
from operator import length_hint
from typing import Any

import msgspec

from jantaku.records.mjai.decoder import Decoder
from jantaku.records.mjai.encoder import event_messages, outcome_messages, start_message
from jantaku.records.mjai.message import Message
from jantaku.records.model import Record, RecordError, seat_names
from jantaku.rules import Rules
from jantaku.scoring.payments import STICK

_LINES: msgspec.json.Decoder[Message | list[Message]] = msgspec.json.Decoder(Message | list[Message], strict=False)


def write(record: Record, kita: bool = False) -> bytes:
    messages = [start_message(record.rules, record.names)]
    for deal in record.deals:
        for event in (deal.start, *deal.play):
            messages += event_messages(event, kita)
        if deal.outcome is not None:
            messages += outcome_messages(deal.outcome)
    if record.final is not None:
        messages.append({"type": "end_game", "scores": record.final.scores})
    elif record.deals[-1].outcome is not None:
        messages.append({"type": "end_game"})  # reviewers need it, and without scores it states nothing
    return msgspec.json.Encoder().encode_lines(messages)


def read(text: str, rules: Rules | None) -> Record:
    messages: list[Any] = _LINES.decode_lines(text)
    if list in map(type, messages):
        messages = [message for line in messages for message in (line if isinstance(line, list) else [line])]
    return record_of(messages, rules)


def record_of(messages: list[Message], rules: Rules | None) -> Record:
    starts = [message for message in messages if message.type == "start_kyoku"]
    notes = _seat_first_dealer_at_zero(messages, starts)
    if starts and starts[0].scores is None:
        _recover_first_scores(messages, starts[0])
    decoder = Decoder(rules, is_log=True)
    unread = iter(messages)
    try:
        decoder.take(unread)
    except RecordError as error:
        raise RecordError(f"MJAI message {len(messages) - length_hint(unread)}: {error}") from None
    if decoder.has_unrounded_fu:
        notes.append("fu are logged before rounding, as akochan logs them, and were rounded up to tens")
    names = seat_names(decoder.header.names or (), decoder.players)
    record = Record(decoder.rules, names, decoder.deals, decoder.final, notes=tuple(notes))
    if decoder.final is not None and not decoder.rules_are_stated and decoder.header.kyoku_first is None:
        return replace(record, alternatives=(record.rules.replace(rounds=1),))
    return record


def _seat_first_dealer_at_zero(messages: list[Message], starts: list[Message]) -> list[str]:
    """akochan lets any player deal first. Gives a note if the seats had to be renumbered."""
    shifts = {(start.oya - start.kyoku + 1) % 4 for start in starts if start.oya is not None and start.kyoku}
    if len(shifts) != 1 or shifts == {0} or len(starts[0].tehais or ()) != 4:
        return []
    if not starts[0].haiyama and len({start.oya for start in starts}) == 1:
        return []  # nothing shows that it is not one wrong number
    [shift] = shifts
    for message in messages:
        for name in ("actor", "target", "oya", "pao"):
            if (seat := getattr(message, name)) in range(4):
                setattr(message, name, (seat - shift) % 4)
        for name in ("names", "tehais", "scores", "deltas", "tenpais"):
            if items := getattr(message, name):
                setattr(message, name, items[shift:] + items[:shift])
    return [f"the log's player {shift} deals first, and so is seat 0 here"]


def _recover_first_scores(messages: list[Message], start: Message) -> None:
    """A log in gimite's dialect that begins in mid-game gives its scores only once points have moved."""
    if (start.bakaze, start.oya, start.honba) == ("E", 0, 0):
        return
    declared: list[int | None] = []
    for message in messages[messages.index(start) + 1 :]:
        if message.scores and message.deltas:
            pairs = enumerate(zip(message.scores, message.deltas, strict=False))
            start.scores = [score - delta + STICK * declared.count(seat) for seat, (score, delta) in pairs]
            return
        if message.type == "reach_accepted":
            declared.append(message.actor)
