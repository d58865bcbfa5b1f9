"""What happens in a game, in the order that it happens. A table is built from these alone."""

from dataclasses import dataclass
from typing import Literal

from jantaku.game.ledger import Position, Transfer
from jantaku.game.standings import Standing
from jantaku.scoring.result import Score
from jantaku.tiles.kinds import HIDDEN, TILES
from jantaku.tiles.melds import Meld

__all__ = [
    "Called",
    "DealEnded",
    "DealStarted",
    "Discarded",
    "Drew",
    "Event",
    "GameEnded",
    "IndicatorTurned",
    "NorthSetAside",
    "RiichiAccepted",
    "Transfer",
    "Win",
]

Ending = Literal[
    "tsumo",
    "ron",
    "exhaustive",
    "nagashi",
    "nine-terminals",
    "four-winds",
    "four-riichi",
    "four-kans",
    "triple-ron",
    "chombo",
]


@dataclass(frozen=True, slots=True)
class DealStarted:
    """The hands are dealt, and the first indicator is turned."""

    position: Position
    dice: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]  # 13 tiles by seat; the dealer's 14th comes as a draw
    indicator: int


@dataclass(frozen=True, slots=True)
class Drew:
    """A draw from the live wall, or a replacement from the dead wall."""

    seat: int
    tile: int
    replacement: bool = False


@dataclass(frozen=True, slots=True)
class Discarded:
    """A discard, which may declare riichi."""

    seat: int
    tile: int
    tsumogiri: bool = False  # it was the tile just drawn
    riichi: bool = False


@dataclass(frozen=True, slots=True)
class RiichiAccepted:
    """The declaring discard was not won on, so the stick is paid."""

    seat: int


@dataclass(frozen=True, slots=True)
class Called:
    """A chi, a pon or any kan. A kakan or ankan may yet be robbed."""

    seat: int
    meld: Meld


@dataclass(frozen=True, slots=True)
class NorthSetAside:
    """With three players, a north is set aside. It may yet be won on."""

    seat: int


@dataclass(frozen=True, slots=True)
class IndicatorTurned:
    """A kan turns a further dora indicator."""

    tile: int


@dataclass(frozen=True, slots=True)
class Win:
    """One winner's part of a deal's end."""

    seat: int
    source: int  # who dealt in; the winner, for a self-draw
    tile: int
    score: Score
    liable: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class DealEnded:
    """How the deal ended, what was shown and who paid whom."""

    ending: Ending
    hands: tuple[tuple[int, ...], ...]  # concealed tiles shown, by seat, without a winning tile; or empty
    transfers: tuple[Transfer, ...]
    changes: tuple[int, ...]  # the transfers summed by seat; sticks were paid when accepted
    scores: tuple[int, ...]
    wins: tuple[Win, ...] = ()  # the nearest winner first
    ura: tuple[int, ...] = ()  # indicators, shown only for a winner in riichi
    tenpai: tuple[int, ...] = ()
    nagashi: tuple[int, ...] = ()
    offender: int | None = None


@dataclass(frozen=True, slots=True)
class GameEnded:
    """The last event of a game."""

    standings: tuple[Standing, ...]  # by seat


Event = (
    DealStarted | Drew | Discarded | RiichiAccepted | Called | NorthSetAside | IndicatorTurned | DealEnded | GameEnded
)

# The commonest events are made once, and found by seat, tile and whether they were tsumogiri. HIDDEN is -1: the last.
DRAWS = [[Drew(seat, tile) for tile in (*range(TILES), HIDDEN)] for seat in range(4)]
DISCARDS = [[[Discarded(seat, tile, drawn) for drawn in (False, True)] for tile in range(TILES)] for seat in range(4)]
HIDDEN_DRAWS = [[Drew(seat, HIDDEN, replacement) for replacement in (False, True)] for seat in range(4)]


def is_move(event: Event) -> bool:
    """A draw, a discard, a call or a north: an event that someone may have to answer."""
    return isinstance(event, Drew | Discarded | Called | NorthSetAside)


def seen_by(event: Event, seat: int | None) -> Event:
    """The event with what this seat may not see made HIDDEN. A spectator's seat is None."""
    if isinstance(event, Drew):
        return event if event.seat == seat else HIDDEN_DRAWS[event.seat][event.replacement]
    if isinstance(event, DealStarted):
        hands = [hand if owner == seat else (HIDDEN,) * len(hand) for owner, hand in enumerate(event.hands)]
        return DealStarted(event.position, event.dice, tuple(hands), event.indicator)
    return event
