"""How a deal ended, as far as a record states it. Formats state different things, so None means "not stated"."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from jantaku.game.events import DealEnded, Ending, Win
from jantaku.game.ledger import TABLE, Transfer, changes_of
from jantaku.scoring.payments import MANGAN, YAKUMAN
from jantaku.scoring.result import FuItem, Score, YakuItem, limit_name
from jantaku.scoring.yaku import ENGLISH
from jantaku.tiles import HIDDEN, format_tiles, parse_tile, parse_tiles, tile_name

MAX_POINTS = 100_000_000

Seat = Annotated[int, Meta(ge=0, le=3)]
Count = Annotated[int, Meta(ge=0, le=999)]
Points = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
Tile = Annotated[str, Meta(pattern=r"^([0-9][mps]|[1-7]z)\Z")]
Notation = Annotated[str, Meta(pattern=r"^([0-9]+[mps]|[1-7]+z)*\Z", max_length=300)]

_BASES = {limit_name(base): base for base in (MANGAN, 3000, 4000, 6000, YAKUMAN)}


class StatedWin(Struct, omit_defaults=True):
    seat: Seat
    source: Seat  # the winner again, for a self-draw
    tile: Tile | None = None
    yaku: tuple[tuple[str, Count], ...] | None = None
    han: Count | None = None
    fu: Count | None = None
    fu_items: tuple[tuple[str, Count, Tile | None], ...] | None = None
    yakuman: Count | None = None
    limit: str | None = None
    base: Points | None = None
    points: Points | None = None  # without counters and sticks
    payments: tuple[Points, ...] | None = None
    liable: tuple[Seat, ...] | None = None
    changes: tuple[Points, ...] | None = None  # this win's, by seat, with counters and sticks


class Outcome(Struct, omit_defaults=True):
    ending: Ending | Literal["draw"]  # "draw" is one whose kind is not stated
    wins: tuple[StatedWin, ...] = ()
    changes: tuple[Points, ...] | None = None
    scores: tuple[Points, ...] | None = None
    hands: tuple[Notation | None, ...] | None = None  # concealed tiles shown, without a winning tile
    ura: Notation | None = None
    tenpai: tuple[Seat, ...] | None = None
    nagashi: tuple[Seat, ...] | None = None
    offender: Seat | None = None
    transfers: tuple[tuple[Annotated[int, Meta(ge=TABLE, le=3)], Seat, Points], ...] | None = None


def outcome_of(ended: DealEnded) -> Outcome:
    """Everything that the referee said."""
    return Outcome(
        ended.ending,
        tuple([_stated(win, ended) for win in ended.wins]),
        ended.changes,
        ended.scores,
        tuple([format_tiles(hand) if hand else "" for hand in ended.hands]),
        format_tiles(ended.ura),
        ended.tenpai,
        ended.nagashi,
        ended.offender,
        transfers_of(ended),
    )


def _stated(win: Win, ended: DealEnded) -> StatedWin:
    score = win.score
    return StatedWin(
        win.seat,
        win.source,
        tile_name(win.tile),
        tuple([(name, value) for name, value in score.yaku]),
        score.han,
        score.fu,
        fu_items_of(score),
        score.yakuman,
        score.limit,
        score.base,
        score.points,
        score.payments,
        win.liable,
        changes_by(win, ended),
    )


def transfers_of(ended: DealEnded) -> tuple[tuple[int, int, int], ...]:
    return tuple([(payer, payee, points) for payer, payee, points in ended.transfers])


def fu_items_of(score: Score) -> tuple[tuple[str, int, str | None], ...]:
    return tuple([(name, value, None if tile == HIDDEN else tile_name(tile)) for name, value, tile in score.fu_items])


def changes_by(win: Win, ended: DealEnded) -> tuple[int, ...]:
    """The part of the deal's changes that is this win's."""
    if len(ended.wins) == 1:
        return ended.changes
    return changes_of([paid for paid in ended.transfers if paid.payee == win.seat], len(ended.changes))


def summed(wins: tuple[StatedWin, ...]) -> tuple[int, ...] | None:
    """The changes of all these wins together, if each states its own."""
    if len(wins) == 1:
        return wins[0].changes
    parts = [win.changes for win in wins if win.changes is not None]
    return tuple(map(sum, zip(*parts, strict=False))) if parts and len(parts) == len(wins) else None


def event_of(outcome: Outcome, before: list[int], last_tile: int) -> DealEnded:
    """The outcome as an event, with zero or nothing for what it does not state."""
    changes = outcome.changes or (0,) * len(before)
    return DealEnded(
        "exhaustive" if outcome.ending == "draw" else outcome.ending,
        tuple(tuple(parse_tiles(hand or "")) for hand in outcome.hands or [""] * len(before)),
        tuple(Transfer(*paid) for paid in outcome.transfers or ()),
        changes,
        outcome.scores or tuple(map(sum, zip(before, changes, strict=False))),
        tuple(_win(win, last_tile) for win in outcome.wins),
        tuple(parse_tiles(outcome.ura or "")),
        outcome.tenpai or (),
        outcome.nagashi or (),
        outcome.offender,
    )


def _win(win: StatedWin, last_tile: int) -> Win:
    score = Score(
        tuple(YakuItem(name, value) for name, value in win.yaku or () if name in ENGLISH),
        tuple(FuItem(name, value, parse_tile(tile) if tile else HIDDEN) for name, value, tile in win.fu_items or ()),
        win.han or sum(value for _, value in win.yaku or ()),
        win.fu or 0,
        win.yakuman or 0,
        win.base or _BASES.get(win.limit or "", 0),
        win.payments or (win.points or 0,),
    )
    return Win(win.seat, win.source, parse_tile(win.tile) if win.tile else last_tile, score, win.liable or ())
