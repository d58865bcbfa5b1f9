"""What the pages for scoresheets are sent. `python -m tools.wire_types` declares these for the scripts."""

from dataclasses import dataclass
from typing import Any

from jantaku.game.standings import Standing
from jantaku.server.messages import Problem, RulesChoice

Change = dict[str, Any]  # an entry, a mark or a correction of `club.entries`


@dataclass
class PositionScene:
    round_wind: str
    dealer: int
    counters: int
    sticks: int
    scores: tuple[int, ...]
    winds: list[str]  # by seat
    minimum_han: int


@dataclass
class Payment:
    payer: int | None  # None is the table, with its sticks
    payee: int
    points: int = 0
    counters: int = 0  # the part of the points that is for them


@dataclass
class Doubt:
    """A winner whose han seem to leave out their riichi."""

    seat: int
    least: int


@dataclass
class LineScene:
    entry: Change
    position: PositionScene  # before it
    transfers: list[Payment]
    leftover: list[int]  # by seat, the sticks taken at the end of the game
    changes: tuple[int, ...]
    scores: tuple[int, ...]
    limits: list[str]  # of each win
    doubts: list[Doubt]


@dataclass
class Limit:
    han: int
    yakuman: int
    limit: str


@dataclass
class Offers:
    """The choices that the rules have."""

    han: list[int]
    fu: list[int]
    limits: list[Limit]
    winners: int
    aborts: list[str]
    liable_for: list[str]
    tenpai: bool  # whether it matters at a draw
    nagashi: bool
    chombo: bool
    chombo_penalty: int


@dataclass
class NoteScene:
    """A `club.log.Note`, and who made it."""

    id: int
    kind: str
    created: float = 0
    author: str = ""
    reason: str = ""
    by_referee: bool = False
    round: int = 0
    tables: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    points: int = 0
    removed: tuple[LineScene, ...] = ()
    added: tuple[LineScene, ...] = ()
    before: tuple[int, ...] = ()
    after: tuple[int, ...] = ()


@dataclass
class InClub:
    id: str
    name: str
    has_other_rules: bool


@dataclass
class InEvent:
    id: str
    name: str
    round: int
    table: int
    deals_left: int  # once time is up
    is_from_slip: bool


@dataclass
class TimerScene:
    left: float  # seconds
    running: bool


@dataclass
class Scene:
    id: str
    stamp: int  # counts everything that has changed
    revision: int  # counts entries and undos
    names: list[str]
    rules: RulesChoice
    offers: Offers
    club: InClub | None
    event: InEvent | None
    timer: TimerScene | None
    position: PositionScene
    riichi: tuple[int, ...]
    dead: tuple[int, ...]
    deals: int
    lines: list[LineScene]
    standings: tuple[Standing, ...]
    last_change: Change | None  # what an undo would take back
    log: list[NoteScene]
    is_over: bool
    is_locked: bool
    is_owner: bool
    can_write: bool
    can_penalise: bool
    can_play_again: bool


@dataclass
class Preview:
    """What a change would do."""

    line: LineScene | None
    position: PositionScene  # after it
    is_over: bool
    would_reopen: bool
    must_sign: bool
    repeats: bool  # whether the line before has the same win


@dataclass
class Refusal:
    refusal: Problem  # with the `line` that could then not have happened, if it is a later one


Stack = tuple[int, int]  # a seat, and a count from 0 at the right end of that seat's wall


@dataclass
class Break:
    """A throw of the dice, and where it breaks the wall."""

    dice: tuple[int, int]
    seat: int
    count: int
    stacks: int  # in each seat's wall
    first: Stack
    dead: list[Stack]
    indicator: Stack


@dataclass
class ListedSheet:
    id: str
    names: list[str]
    date: str
    is_over: bool


@dataclass
class Named:
    id: str
    name: str


@dataclass
class Mine:
    sheets: list[ListedSheet]  # the latest first
    damaged: list[str]
    older: float | None  # the next page's `before`, if there are more
    clubs: list[Named]
