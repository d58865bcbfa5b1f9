"""What a club's pages are sent."""

import datetime
from dataclasses import dataclass

from jantaku.club.roster import Member
from jantaku.club.standings import ClubGame, HeadToHead
from jantaku.server.messages import RulesChoice, Seated


@dataclass
class FinishScene:
    name: str
    member: int | None
    is_bot: bool
    place: int
    score: int | None
    result: int


@dataclass
class Played:
    date: datetime.date
    finishes: list[FinishScene]  # by seat

    @classmethod
    def of(cls, game: ClubGame) -> "Played":
        seats = [FinishScene(it.name, it.member, it.is_bot, it.place, it.score, it.result) for it in game.finishes]
        return cls(game.date, seats)


@dataclass
class GameScene(Played):
    number: int
    source: str
    sheet: str | None
    penalties: list[int]  # by seat, as far as the results show them
    other_rules: RulesChoice | None  # than the club's are now


@dataclass
class GamesPage:
    games: list[GameScene]  # the latest first
    next: int | None  # the `skip` of the page after it
    removed: int  # how many games were taken out


@dataclass
class SeasonScene:
    id: str
    name: str
    since: datetime.date | None
    until: datetime.date | None
    min_games: int
    best: int | None


@dataclass
class Running:
    id: str
    names: list[str]


@dataclass
class ClubScene:
    """A page gets this with the fields of `Standings`, or of `Career`."""

    id: str
    name: str
    rules: RulesChoice
    players: int
    can_write: bool
    is_owner: bool
    today: datetime.date
    seasons: list[SeasonScene]
    running: list[Running]
    damaged_sheets: list[str]


@dataclass
class Figures:
    """Rounded by the server, so that the page and the spreadsheet agree."""

    id: int | None  # the member's
    name: str
    rank: int | None
    games: int
    total: int
    rating: int
    mean_place: float
    places: list[int]
    rates: list[float] | None  # of wins, deal-ins and riichi; imported games have none
    progress: list[int]  # the sum of all results, at each point of the graph


@dataclass
class Standings(GamesPage):
    members: list[Figures]
    graph: list[int]  # the games after which it has a point
    count: int  # games in the season
    has_games: bool  # at any date
    damaged: list[int]  # games that cannot be read


@dataclass
class Career(GamesPage):
    member: Member
    figures: Figures | None  # None with no game in the season
    graph: list[int]
    ratings: list[int]
    opponents: list[HeadToHead]


@dataclass
class ListedGame(Played):
    sheet: str
    row: int
    before: Played | None  # as the club has it, where the file differs


@dataclass
class IgnoredScene:
    reason: str
    sheet: str
    row: int
    value: str


@dataclass
class NewName:
    name: str
    nearest: str  # the member that it may be a slip for


@dataclass
class Preview:
    counts: dict[str, int]  # the four lists are cut short
    new: list[ListedGame]
    known: list[ListedGame]
    changed: list[ListedGame]
    ignored: list[IgnoredScene]
    newcomers: list[NewName]
    mark: str  # differs if the import would do anything else


@dataclass
class PastImport:
    id: int
    name: str
    created: float
    added: int
    changed: int


@dataclass
class Candidate:
    """A game that was played outside the club, and could be added."""

    source: str  # online or table
    id: str
    time: float
    date: datetime.date
    seats: list[Seated]
