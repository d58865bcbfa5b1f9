"""A record holds facts: rules, names, tiles, moves and stated results. Nothing here judges them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar
from unicodedata import normalize

from msgspec import Struct

from jantaku.game import Game, Wall
from jantaku.game.events import (
    Called,
    DealEnded,
    DealStarted,
    Discarded,
    Drew,
    Event,
    GameEnded,
    NorthSetAside,
    RiichiAccepted,
)
from jantaku.game.standings import Standing, standings
from jantaku.records.outcome import Count, Outcome, Points, event_of, outcome_of
from jantaku.records.report import Report
from jantaku.rules import Rules
from jantaku.scoring.payments import STICK
from jantaku.tiles import HIDDEN, Meld, sort_tiles
from jantaku.tiles.kinds import NORTH

MAX_GAMES = 500  # in one file
MAX_DEALS = 500  # a long game has 30
MAX_EVENTS = 400  # in a deal; the longest possible has about 200
MAX_ITEMS = 200_000  # XML elements, or JSON objects and lists; a long game has 5,000
MAX_VALUES = 1_000_000  # XML attributes, or JSON values; a long game has 15,000
CUT_SHORT = "the file is cut short"
HIDDEN_TILES = "tiles are hidden: this is one seat's view, and a record needs every tile"

_T = TypeVar("_T")


class RecordError(ValueError):
    """The data is not a record that can be read. The message is one line, and names the cause."""


class NewerRecord(RecordError):
    """A later release may have written it: its version, its preset or one of its options is unknown here."""


class Failure(ValueError):
    """Where a record and the referee disagree. `deal` and `move` count from 1, and `move` is 0 before the play."""

    def __init__(self, deal: int, move: int, reason: str) -> None:
        super().__init__(deal, move, reason)
        self.deal = deal
        self.move = move
        self.reason = reason

    def __str__(self) -> str:
        return f"deal {self.deal}, {self.reason}"


class Final(Struct, omit_defaults=True):
    """The standings by seat, as far as a record states them."""

    scores: tuple[Points, ...]
    results: tuple[Points, ...] | None = None
    places: tuple[Count, ...] | None = None
    uma: tuple[Points, ...] | None = None


def final_of(by_seat: Sequence[Standing]) -> Final:
    return Final(*zip(*[(each.score, each.result, each.place, each.uma) for each in by_seat], strict=True))


@dataclass(slots=True)
class RecordedDeal:
    start: DealStarted
    play: list[Event] = field(default_factory=list)  # from the first draw to the last move
    outcome: Outcome | None = None  # None where the record stops inside the deal
    wall: Wall | None = None  # where all of it is known
    fault: str = ""  # how the file contradicts itself, in something that the events cannot show

    @property
    def events(self) -> list[Event]:
        """What a `View` replays: the start, the play, and the end if there is one."""
        if self.outcome is None:
            return [self.start, *self.play]
        return [self.start, *self.play, event_of(self.outcome, self.scores(), self.last_tile())]

    def scores(self) -> list[int]:
        """By seat, after the riichi sticks and before the outcome."""
        scores = list(self.start.position.scores)
        for event in self.play:
            if type(event) is RiichiAccepted:
                scores[event.seat] -= STICK
        return scores

    def last_tile(self) -> int:
        """The tile that a win would be on."""
        for event in reversed(self.play):
            if isinstance(event, Drew | Discarded):
                return event.tile
            if isinstance(event, Called):
                return event.meld.added if event.meld.type == "kakan" else event.meld.tiles[-1]
            if isinstance(event, NorthSetAside):
                return NORTH
        return HIDDEN

    def note(self, fault: str) -> None:
        """Keeps the first fault, since the later ones may follow from it."""
        self.fault = self.fault or fault


@dataclass(slots=True)
class Record:
    """One game, or a run of its deals."""

    rules: Rules
    names: tuple[str, ...]
    deals: list[RecordedDeal]
    final: Final | None = None  # None where the record stops before the end
    title: str = ""
    alternatives: tuple[Rules, ...] = ()  # the other rules that it may have been played under
    doubt: str = ""  # why its rules cannot be known
    notes: tuple[str, ...] = ()  # the exporter's known errors that were corrected on reading
    report: Report | None = None  # an outside engine's verdicts, if it came with them

    @classmethod
    def from_game(cls, game: Game, names: Sequence[str] = (), *, title: str = "") -> "Record":
        """The game so far, with every hidden tile and the whole wall of each deal."""
        if names and len(names) != game.rules.players:
            raise ValueError(f"a game of {game.rules.players} players needs as many names, not {len(names)}")
        record = cls(game.rules, seat_names(names, game.rules.players), [], title=title)
        for event in game.events:
            if isinstance(event, DealStarted):
                record.deals.append(RecordedDeal(event, wall=game.walls[len(record.deals)]))
            elif isinstance(event, DealEnded):
                record.deals[-1].outcome = outcome_of(event)
            elif isinstance(event, GameEnded):
                record.final = final_of(event.standings)
            else:
                record.deals[-1].play.append(event)
        return record

    @property
    def events(self) -> list[Event]:
        """Every deal's events, and the standings if the game was finished."""
        events = [event for deal in self.deals for event in deal.events]
        return events if self.final is None else [*events, GameEnded(self._standings(self.final, events))]

    def _standings(self, final: Final, events: list[Event]) -> tuple[Standing, ...]:
        """As stated, with the parts of each sum that only the deals show: leftover sticks and penalties."""
        ends = [event for event in events if isinstance(event, DealEnded)]
        fine = self.rules.chombo_penalty * (self.rules.chombo == "penalty")
        penalties = [fine * sum(end.offender == seat for end in ends) for seat in range(len(final.scores))]
        found = standings(final.scores, 0, penalties, self.rules)
        places = final.places or [each.place for each in found]
        uma = final.uma or [each.uma for each in found]
        results = final.results or [each.result for each in found]
        sticks = [
            score - before
            for score, before in zip(final.scores, ends[-1].scores if ends else final.scores, strict=True)
        ]
        return tuple(
            replace(each, place=places[seat], uma=uma[seat], result=results[seat], sticks=sticks[seat])
            for seat, each in enumerate(found)
        )

    def __repr__(self) -> str:
        return f"<Record {self.rules.name}, {len(self.deals)} deals{'' if self.final else ', unfinished'}>"


def check_size(deals: int, events: int = 0) -> None:
    """Readers ask as they go, so that they give up early."""
    if deals > MAX_DEALS or events > MAX_EVENTS:
        raise RecordError(f"too large: a record has at most {MAX_DEALS} deals, of at most {MAX_EVENTS} events each")


def read_deals(stated: Sequence[_T], read: Callable[[_T], RecordedDeal]) -> list[RecordedDeal]:
    """An error says which deal it is in."""
    check_size(len(stated))
    deals = []
    for number, deal in enumerate(stated, 1):
        try:
            deals.append(read(deal))
        except RecordError as error:
            raise RecordError(f"deal {number}: {error}") from None
    return deals


def check_games(deals: Sequence[int]) -> None:
    """For a file that may hold several games, given each one's number of deals."""
    if len(deals) > MAX_GAMES or sum(deals) > 10 * MAX_DEALS:
        raise RecordError(f"too large: a file holds at most {MAX_GAMES} games, and {10 * MAX_DEALS:,} deals in all")


def seat_names(names: Sequence[str | None], players: int) -> tuple[str, ...]:
    return tuple(name or "" for name in [*names, *[""] * players][:players])


def seats_named(names: Sequence[str], own: Collection[str]) -> list[int]:
    """Those with one of the `own` names: exactly if any has, or else apart from case, width and spaces round it."""

    def plain(name: str) -> str:
        return normalize("NFKC", name).strip().casefold()

    wanted = set(map(plain, own)) - {""}
    near = [seat for seat, name in enumerate(names) if plain(name) in wanted]
    return [seat for seat in near if names[seat] in own] or near


def kakan(pon: Meld, added: int) -> Meld:
    return Meld("kakan", tuple(sort_tiles([*pon.tiles, added])), pon.called, pon.source, added)


def added_to_pon(earlier: Sequence[Event], seat: int, three: list[int], added: int) -> Meld:
    """For formats whose kakan does not say which tile was claimed. Without such a pon it is one the referee refuses."""
    tiles = tuple(sort_tiles(three))
    pons = (event.meld for event in earlier if isinstance(event, Called) and event.seat == seat)
    return kakan(next((pon for pon in pons if pon.tiles == tiles), Meld("pon", tiles, tiles[0], seat)), added)


def by_seat(numbers: Sequence[int], players: int, what: str) -> tuple[int, ...]:
    """A number for each seat. Formats made for four players give the empty seat 0."""
    if len(numbers) == players:
        return tuple(numbers)
    if not players < len(numbers) <= 4 or any(numbers[players:]):
        raise RecordError(f"{what} should be {players} numbers, one for each seat, not {list(numbers)!s:.60}")
    return tuple(numbers[:players])
