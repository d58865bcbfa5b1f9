"""What scoring returns, and how it refuses."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, NoReturn

from jantaku.tiles.kinds import HIDDEN

# The keys by which pages translate a refusal. The last stands for every cause that has no key of its own.
Reason = Literal[
    "incomplete",
    "two-han",
    "open-tanyao",
    "no-yaku",
    "plain-fives",
    "red-fives",
    "no-north-seat",
    "norths",
    "no-chi",
    "chankan-copy",
    "riichi-open",
    "needs-tsumo",
    "needs-ron",
    "rinshan-kan",
    "rinshan-last",
    "chankan-last",
    "ippatsu-riichi",
    "ippatsu-rinshan",
    "ippatsu-double",
    "no-renhou",
    "tenhou-dealer",
    "not-dealer",
    "first-turn",
    "impossible",
]
_NO_YAKU = ("no-yaku", "two-han", "open-tanyao")


class ScoreError(ValueError):
    """The hand does not win, and the message says why."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason

    @property
    def error(self) -> Literal["no-yaku", "incomplete", "impossible"]:
        """``no-yaku``, ``incomplete`` or ``impossible``."""
        return "no-yaku" if self.reason in _NO_YAKU else "incomplete" if self.reason == "incomplete" else "impossible"

    def __str__(self) -> str:
        return str(self.args[1])


def refuse(reason: Reason, message: str) -> NoReturn:
    raise ScoreError(reason, message)


class YakuItem(NamedTuple):
    """A yaku or a kind of dora in a win."""

    name: str
    value: int  # han; in a yakuman hand, the multiple


class FuItem(NamedTuple):
    """One source of fu."""

    name: str
    value: int
    tile: int = HIDDEN  # the kind of the set or pair that earns it


# Not frozen, because building a frozen class would take a fifth of the time that scoring does.
@dataclass(slots=True, unsafe_hash=True)
class Score:
    """The value of a win. Payments leave out counters and sticks."""

    yaku: tuple[YakuItem, ...]  # dora included
    fu_items: tuple[FuItem, ...]
    han: int  # 13 for each yakuman
    fu: int
    yakuman: int  # the multiple; 0 for a counted one
    base: int  # what the payments are multiples of
    payments: tuple[int, ...]  # the discarder's; or each opponent's, a paying dealer first

    @property
    def points(self) -> int:
        """All that the winner gets."""
        return sum(self.payments)

    @property
    def limit(self) -> str:
        """``mangan``, ``haneman``, ``baiman``, ``sanbaiman``, ``yakuman``, or nothing."""
        return limit_name(self.base)


def limit_name(base: int) -> str:
    names = {2000: "mangan", 3000: "haneman", 4000: "baiman", 6000: "sanbaiman"}
    return "yakuman" if base >= 8000 else names.get(base, "")
