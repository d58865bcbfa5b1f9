"""A log's text as messages. Draws and discards are nearly all of it, so their lines are looked up, not parsed."""

from itertools import product
from typing import Final

import msgspec

from jantaku.game.events import DISCARDS, DRAWS, Event
from jantaku.records.mjai.message import TILE_NAMES, Message
from jantaku.records.model import MAX_ITEMS

_ONE: Final = msgspec.json.Decoder(Message, strict=False).decode
_MANY: Final = msgspec.json.Decoder(Message | list[Message], strict=False).decode_lines
_KNOWN: Final[dict[str, Message]] = {}  # logs share these, so change no message in place
# For each number of players: the event for such a message, and for any other with its type, actor, pai and tsumogiri.
PLAIN_EVENTS: Final[dict[int, dict[object, Event]]] = {3: {}, 4: {}}


def _add(fields: dict[str, object], event: Event, seat: int) -> None:
    message = msgspec.convert(fields, Message)
    # Mortal and we write the type first, and riichienv and akochan sort the keys.
    _KNOWN[msgspec.json.encode(fields).decode()] = message
    _KNOWN[msgspec.json.encode(fields, order="sorted").decode()] = message
    for players, events in PLAIN_EVENTS.items():
        if seat < players:
            events[message] = event
            events[message.type, seat, message.pai, message.tsumogiri] = event


def _add_all() -> None:
    for seat, tile in product(range(4), range(len(TILE_NAMES) - 1)):
        name = TILE_NAMES[tile]
        _add({"type": "tsumo", "actor": seat, "pai": name}, DRAWS[seat][tile], seat)
        for event in DISCARDS[seat][tile]:
            _add({"type": "dahai", "actor": seat, "pai": name, "tsumogiri": event.tsumogiri}, event, seat)


_add_all()


def messages_of(text: str) -> list[Message]:
    """One on each line, or arrays of them, or either spread over many lines. Raises msgspec's errors."""
    messages: list[Message] = []
    try:
        for line in text.split("\n") if text.count("\n") < MAX_ITEMS else [text]:
            known = _KNOWN.get(line)
            messages.append(_ONE(line) if known is None else known)
    except msgspec.DecodeError:
        return [message for item in _MANY(text) for message in (item if isinstance(item, list) else [item])]
    return messages
