"""An outside engine's verdicts on one seat's decisions, as its report gave them."""

from typing import Annotated, TypedDict

from msgspec import Meta, Struct

_Word = Annotated[str, Meta(max_length=20)]
Number = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Move(TypedDict, total=False):
    """An MJAI action. A pass has the type ``none``."""

    type: _Word
    actor: int
    target: int
    pai: _Word
    consumed: Annotated[list[_Word], Meta(max_length=4)]
    tsumogiri: bool


class Choice(Struct, omit_defaults=True):
    action: Move
    value: Number  # Mortal's Q, or akochan's expected placement points
    probability: Number | None = None


class Verdict(Struct, omit_defaults=True, kw_only=True):
    """One decision. A riichi is two: the declaration, and then its discard."""

    turn: int  # the seat's draws and calls so far in this deal
    tiles_left: int | None = None
    last_actor: int | None = None  # who drew, discarded or added the tile
    tile: _Word = ""
    after_call: bool = False
    after_riichi: bool = False
    actual: Move
    choices: list[Choice]  # the best first


class Report(Struct, omit_defaults=True, kw_only=True):
    engine: str
    model: str = ""
    seat: Annotated[int, Meta(ge=0, le=3)]
    rating: Number | None = None  # from 0 to 1
    temperature: Number | None = None
    deals: list[list[Verdict]]  # one list for each of the record's deals
