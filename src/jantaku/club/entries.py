"""What can be written on a scoresheet. Seats count from 0, the first dealer."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

AbortReason = Literal["nine-terminals", "four-winds", "four-riichi", "four-kans", "triple-ron"]
FedYakuman = Literal["daisangen", "daisuushii", "suukantsu", "rinshan"]


@dataclass(frozen=True, slots=True)
class Win:
    """One winner's hand: its han and fu, or a number of yakuman. From 5 han the fu may be left out."""

    winner: int
    han: int = 0
    fu: int = 0
    _: KW_ONLY
    yakuman: int = 0
    liable: int | None = None  # who fed the set that completed `liable_for`, or the kan before a rinshan
    liable_for: FedYakuman = "daisangen"


@dataclass(frozen=True, slots=True, kw_only=True)
class Deal:
    """What any deal may have had, however it ended. None stands for the seats already marked on the sheet."""

    riichi: Sequence[int] | None = None
    dead: Sequence[int] | None = None


@dataclass(frozen=True, slots=True)
class Ron(Deal):
    """A win on a discard, by one player or several."""

    discarder: int
    wins: Sequence[Win]
    _: KW_ONLY
    on_riichi: bool = False  # the discard was the one that declared riichi, which is then void
    chombo: Sequence[int] = ()  # seats whose chombo this win cancels
    kind: Literal["ron"] = "ron"


@dataclass(frozen=True, slots=True)
class Tsumo(Deal):
    """A self-draw."""

    win: Win
    _: KW_ONLY
    chombo: Sequence[int] = ()
    kind: Literal["tsumo"] = "tsumo"


@dataclass(frozen=True, slots=True)
class Draw(Deal):
    """The wall ran out."""

    tenpai: Sequence[int] = ()
    _: KW_ONLY
    nagashi: Sequence[int] = ()
    kind: Literal["draw"] = "draw"


@dataclass(frozen=True, slots=True)
class Abort(Deal):
    """An abortive draw."""

    reason: AbortReason
    _: KW_ONLY
    kind: Literal["abort"] = "abort"


@dataclass(frozen=True, slots=True)
class Chombo(Deal):
    """A foul that ends the deal, which is then dealt again."""

    offender: int
    _: KW_ONLY
    kind: Literal["chombo"] = "chombo"


@dataclass(frozen=True, slots=True)
class Penalty:
    """Points that a referee takes from a final result. The deal goes on, and places do not change."""

    offender: int
    points: int
    _: KW_ONLY
    kind: Literal["penalty"] = "penalty"


@dataclass(frozen=True, slots=True, kw_only=True)
class Stop:
    """Time was called, and the game ends here."""

    kind: Literal["stop"] = "stop"


Outcome = Ron | Tsumo | Draw | Abort | Chombo
Entry = Outcome | Penalty | Stop


@dataclass(frozen=True, slots=True)
class Mark:
    """A riichi or a dead hand in the deal being played, or its removal."""

    mark: Literal["riichi", "dead"]
    seat: int
    on: bool = True
    _: KW_ONLY
    kind: Literal["mark"] = "mark"


@dataclass(frozen=True, slots=True)
class Correction:
    """Puts an entry in place of a line, or before it. No entry strikes the line out."""

    line: int
    entry: Entry | None
    _: KW_ONLY
    insert: bool = False
    stop: bool = False  # and ends the game after the last line
    kind: Literal["correction"] = "correction"


Change = Entry | Mark | Correction


def wins_of(entry: Entry) -> Sequence[Win]:
    if isinstance(entry, Ron):
        return entry.wins
    return (entry.win,) if isinstance(entry, Tsumo) else ()
