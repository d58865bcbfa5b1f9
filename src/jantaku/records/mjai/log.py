"""A whole game's MJAI log: a message on each line, or arrays of them."""

from dataclasses import replace
from operator import length_hint

import msgspec

from jantaku.records.mjai.decoder import Decoder
from jantaku.records.mjai.encoder import event_messages, outcome_messages, start_message
from jantaku.records.mjai.lines import messages_of
from jantaku.records.mjai.message import Message
from jantaku.records.model import Record, RecordError, seat_names
from jantaku.rules import Rules
from jantaku.scoring.payments import STICK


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
    return record_of(messages_of(text), rules)


def record_of(messages: list[Message], rules: Rules | None) -> Record:
    notes = []
    first = next((number for number, message in enumerate(messages) if message.type == "start_kyoku"), None)
    if first is not None and (shift := _first_dealer(messages, messages[first])):
        messages = [_renumbered(message, shift) for message in messages]
        notes.append(f"the log's player {shift} deals first, and so is seat 0 here")
    if first is not None and messages[first].scores is None:
        _recover_first_scores(messages, messages[first])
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


def _first_dealer(messages: list[Message], first: Message) -> int:
    """akochan lets any player deal East 1."""

    def shift(start: Message) -> int:
        return (start.oya - start.kyoku + 1) % 4 if start.oya is not None and start.kyoku else 0

    if not shift(first) or len(first.tehais or ()) != 4:
        return 0
    starts = [message for message in messages if message.type == "start_kyoku"]
    is_one_wrong_number = not first.haiyama and len({start.oya for start in starts}) == 1
    return 0 if is_one_wrong_number or len(set(map(shift, starts))) > 1 else shift(first)


def _renumbered(message: Message, shift: int) -> Message:
    seats = {name: getattr(message, name) for name in ("actor", "target", "oya", "pao")}
    lists = {name: getattr(message, name) for name in ("names", "tehais", "scores", "deltas", "tenpais")}
    return msgspec.structs.replace(
        message,
        **{name: (seat - shift) % 4 for name, seat in seats.items() if seat in range(4)},
        **{name: items[shift:] + items[:shift] for name, items in lists.items() if items},
    )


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
