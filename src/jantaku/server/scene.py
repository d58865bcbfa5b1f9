"""What a page draws of one deal. The live table and the replay viewer are both sent a `Snapshot`.

Tiles are notation, one to a string: ``5m``, ``0p`` for a red five, ``?`` for a tile that is face down.
Winds are ``1z`` to ``4z``. Seats are numbers, 0 being the first dealer, and lists "by seat" are indexed by them.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from jantaku.game.actions import ActionType
from jantaku.game.events import Ending
from jantaku.game.items import Reason
from jantaku.tiles import MeldType

Tile = str


class Model(BaseModel):
    # Any limit on strings has Pydantic refuse a lone surrogate, which JSON can carry and SQLite cannot.
    model_config = ConfigDict(frozen=True, extra="forbid", str_min_length=0)


class MeldScene(Model):
    type: MeldType
    tiles: list[Tile]  # left to right as the owner sees them; an ankan has four, and its middle two lie face down
    sideways: int | None  # the index in `tiles` of the claimed tile; None for an ankan
    added: Tile | None  # a kakan's fourth tile, stacked on the sideways one, and not in `tiles`
    source: int | None  # the seat that gave the claimed tile


class RiverTile(Model):
    tile: Tile
    tsumogiri: bool
    sideways: bool
    claimed: bool  # it now lies in a meld


class SeatScene(Model):
    wind: Tile
    score: int
    hand: list[Tile]  # sorted, without the drawn tile
    drawn: Tile | None
    melds: list[MeldScene]  # the oldest first
    norths: int  # set aside, with three players
    river: list[RiverTile]
    riichi: bool  # declared
    stick: bool  # paid


class WaitScene(Model):
    tile: Tile
    left: int  # copies that this seat has not seen
    ron: int  # points; 0 means no yaku by ron
    tsumo: int  # points; 0 means no yaku by self-draw
    furiten: bool


class Choice(Model):
    """One legal move. The drawn tile and a copy of it in the hand are separate choices."""

    action: str  # what to send back
    type: ActionType
    tile: Tile | None  # discarded, claimed, added or won on
    tiles: list[Tile]  # laid down from the hand
    drawn: bool  # a discard or riichi that throws the drawn tile
    waits: list[WaitScene]  # that a discard or riichi would leave


class Hints(Model):
    """What the viewer's own tiles mean."""

    waits: list[WaitScene]  # of the hand without its drawn tile
    barred: dict[Tile, str]  # on the viewer's turn, tiles that may not be discarded: riichi or kuikae
    barred_moves: dict[str, str]  # by type, moves that the tiles suggest, each with a key of `game.refusals.REASONS`


class Happening(Model):
    """For animation, sound and announcements. A `riichi` is also a discard, and `stick` is its payment."""

    type: Literal[
        "deal",
        "draw",
        "discard",
        "riichi",
        "stick",
        "chi",
        "pon",
        "daiminkan",
        "kakan",
        "ankan",
        "north",
        "indicator",
        "ron",  # one for each winner
        "tsumo",
        "drawn",  # any ending with no winner
    ]
    seat: int | None = None
    tile: Tile | None = None
    tsumogiri: bool = False


class YakuLine(Model):
    name: str  # an id from jantaku.scoring.yaku, dora included
    value: int  # han; in a yakuman hand, the multiple


class FuLine(Model):
    name: str  # an id from jantaku.scoring.fu
    value: int
    tile: Tile | None


class WinScene(Model):
    seat: int
    source: int  # who dealt in; the winner, for a self-draw
    hand: list[Tile]  # without the winning tile
    melds: list[MeldScene]
    tile: Tile
    yaku: list[YakuLine]
    fu_items: list[FuLine]
    han: int
    fu: int
    yakuman: int  # the multiple; 0 for a counted one
    limit: str  # mangan, haneman, baiman, sanbaiman, yakuman, or empty
    points: int  # without counters and sticks
    payments: list[int]  # the discarder's; or each opponent's, a paying dealer first
    liable: list[int]


class TransferScene(Model):
    """A part of a payment."""

    payer: int | None  # None for the sticks on the table
    payee: int
    points: int
    reason: Reason


class Result(Model):
    """How a deal ended. The hands that are shown are also face up in `Snapshot.seats`."""

    ending: Ending
    wins: list[WinScene]  # the nearest winner first
    ura: list[Tile]  # indicators
    ura_dora: list[Tile]  # the kinds that they point to
    tenpai: list[int]
    nagashi: list[int]
    offender: int | None
    transfers: list[TransferScene]
    changes: list[int]  # by seat
    scores: list[int]  # by seat, after the changes


class StandingScene(Model):
    seat: int
    place: int
    score: int
    uma: int
    result: int  # in points: score - return_points + rounding + oka + uma - penalty
    sticks: int  # the points in `score` that were left on the table
    return_points: int
    rounding: int
    oka: int
    penalty: int


class Offer(Model):
    """The tile just discarded, added to a kan or set aside."""

    seat: int
    tile: Tile


class Snapshot(Model):
    seat: int | None  # the viewer; None for a spectator
    round_wind: Tile
    dealer: int  # the deal's number in its round is one more
    counters: int
    sticks: int
    dice: list[int]
    tiles_left: int
    indicators: list[Tile]
    dora: list[Tile]  # kinds, one for each indicator: 5m stands for 0m too
    turn: int
    offer: Offer | None
    seats: list[SeatScene]
    hints: Hints | None  # None for a spectator
    happened: list[Happening]  # since the last snapshot; empty after a reconnection
    result: Result | None
    standings: list[StandingScene] | None  # by seat, once the game is over
