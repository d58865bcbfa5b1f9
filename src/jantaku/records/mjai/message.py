"""The fields and words of an MJAI message, in every dialect."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from jantaku.game.events import Ending
from jantaku.records.model import RecordError
from jantaku.records.outcome import Count, Points
from jantaku.records.stored_rules import StoredRules
from jantaku.tiles import HIDDEN

Json = dict[str, Any]

# By tile. A hidden one is -1, and so is found last.
TILE_NAMES = [f"{number}{suit}" for suit in "mps" for number in range(1, 10)] + [*"ESWNPFC", "5mr", "5pr", "5sr", "?"]
TILES = {name: HIDDEN if name == "?" else tile for tile, name in enumerate(TILE_NAMES)}

REASONS: dict[Ending, str] = {
    "exhaustive": "fanpai",
    "nagashi": "nagashimangan",
    "nine-terminals": "kyushukyuhai",
    "four-winds": "sufonrenta",
    "four-riichi": "suchareach",
    "four-kans": "sukaikan",
    "triple-ron": "sanchaho",
    "chombo": "chombo",
}


class Message(Struct, gc=False, eq=False):
    """One structure for every type, which decodes faster than a union and lets unknown types by."""

    type: str
    actor: int | None = None
    pai: str | None = None
    tsumogiri: bool | None = None
    target: int | None = None
    consumed: list[str] | None = None
    dora_marker: str | None = None
    # start_game
    names: list[str | None] | None = None
    kyoku_first: int | None = None
    aka_flag: bool | None = None
    jantaku_rules: StoredRules | None = None
    # start_kyoku
    bakaze: str | None = None
    kyoku: int | None = None
    honba: Count | None = None
    kyotaku: Count | None = None
    oya: int | None = None
    tehais: list[list[str | None] | None] | None = None
    scores: list[Points] | None = None
    haiyama: list[str] | None = None  # the wall, which only akochan gives
    # hora and ryukyoku
    deltas: list[Points] | None = None
    ura_markers: list[str] | None = None
    uradora_markers: list[str] | None = None
    uradora_marker: list[str] | None = None
    hora_tehais: list[str] | None = None
    yakus: list[tuple[str, Count]] | None = None
    fu: Count | None = None
    fan: Count | None = None
    hora_points: Points | None = None
    pao: int | None = None
    reason: str | None = None
    tenpais: list[bool] | None = None


def checked(message: Mapping[str, Any]) -> Message:
    try:
        return msgspec.convert(message, Message)
    except msgspec.ValidationError as error:
        raise RecordError(f"not an MJAI message: {error}") from None


def tile_of(name: str | None) -> int:
    """A tile that is face up."""
    tile = TILES.get(name or "?", HIDDEN)
    if tile == HIDDEN:
        raise RecordError("a tile is missing" if name is None else f"{name!r:.20} is not a tile")
    return tile


def consumed_by(message: Message) -> list[int]:
    size = {"chi": 2, "pon": 2, "ankan": 4}.get(message.type, 3)
    if message.consumed is None or len(message.consumed) != size:
        raise RecordError(f"{message.type} needs {size} consumed tiles")
    return [tile_of(name) for name in message.consumed]


def names_of(tiles: Iterable[int]) -> list[str]:
    return [TILE_NAMES[tile] for tile in tiles]
