"""The ready hands that one deal has met. They come up turn after turn, and scoring them is slow."""

from typing import final

from mypy_extensions import i64, mypyc_attr


@final
@mypyc_attr(acyclic=True)
class Wait:
    """Base points are 0 where the win would have too few yaku. An open hand's `riichi` is its `dama`."""

    def __init__(self, kind: i64, dama: float, riichi: float) -> None:
        self.kind = kind
        self.dama = dama
        self.riichi = riichi


@final
@mypyc_attr(acyclic=True)
class Step:
    """A draw, and a discard that leaves the hand ready."""

    def __init__(self, draw: i64, discard: i64, waits: list[Wait]) -> None:
        self.draw = draw
        self.discard = discard
        self.waits = waits


@final
class Book:
    """By a hand's key. It changes no answer."""

    def __init__(self) -> None:
        self.waits: dict[int, list[Wait]] = {}
        self.steps: dict[int, list[Step]] = {}
