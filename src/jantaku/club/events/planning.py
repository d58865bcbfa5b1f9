"""Seats the rounds that have not begun."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

from jantaku.club.events.event import Cut, Event, Round, Table
from jantaku.club.events.refusals import EventError
from jantaku.club.events.rounds import check_finalists, check_finished
from jantaku.club.events.standings import standings
from jantaku.club.names import name_key
from jantaku.club.seating import designs, plans
from jantaku.club.seating.pasted import read_plan
from jantaku.club.seating.winds import with_even_winds

Apart = Literal["", "team", "country"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Seating:
    """Replaces round `first` and all after it."""

    first: int
    method: Literal["plan", "swiss", "pasted", "cut", "none"]
    rounds: int = 1  # of a plan
    apart: Apart = ""
    only_present: bool = False  # or else those who are still expected get seats too
    text: str = ""  # a pasted plan
    finalists: int = 4  # how many make a cut
    chosen: tuple[int, ...] = ()  # who goes through, of those who are level at the cut
    carry_percent: int = 50
    others_play: bool = False  # after a cut, at tables of their own
    seed: int = 0


def seat(event: Event, asked: Seating, size: int) -> tuple[Round, ...]:
    """The rounds from `asked.first` on. A large plan takes some seconds."""
    check_unplayed(event, asked.first)
    event = replace(event, rounds=event.rounds[: asked.first - 1])
    if asked.method == "none":
        return ()
    if asked.method in ("swiss", "cut"):
        if asked.first == 1:
            raise EventError("no-standings")
        check_finished(event, asked.first - 1)
    rounds = _pasted(event, asked, size) if asked.method == "pasted" else _planned(event, asked, size)
    _check_count(event, len(rounds))
    return rounds


def check_unplayed(event: Event, first: int) -> None:
    if not 1 <= first <= len(event.rounds) + 1:
        raise EventError("no-round", round=first)
    if first <= event.begun:
        raise EventError("begun", round=first)


def basis(event: Event, asked: Seating) -> object:
    """What a seating was worked out from. It is stale once this has changed."""
    order = [row.player for row in standings(event)] if asked.method in ("swiss", "cut") else []
    return event.players, [(round.seated, round.cut) for round in event.rounds[: asked.first - 1]], order


def repeats_by_round(event: Event) -> list[int]:
    """In each round, the pairs of ranked players who have met before."""
    met: set[tuple[int, int]] = set()
    counts = []
    for round in event.rounds:
        pairs = _pairs(event, round)
        counts.append(len(pairs & met))
        met |= pairs
    return counts


def mates_meeting(event: Event, round: Round, apart: Apart) -> int:
    """The pairs of one team, or of one country, who share a table."""
    groups = dict(zip(event.players, _groups(event, [*event.players], apart), strict=True))
    return sum(groups[first] == groups[second] != "" for first, second in _pairs(event, round))


def _pairs(event: Event, round: Round) -> set[tuple[int, int]]:
    ranked = ([one for one in sorted(table.players) if not event.players[one].is_substitute] for table in round.tables)
    return {pair for players in ranked for pair in combinations(players, 2)}


def _check_count(event: Event, count: int) -> None:
    if not 1 <= count <= plans.MAX_ROUNDS - len(event.rounds):
        raise EventError("rounds", most=plans.MAX_ROUNDS)


def _planned(event: Event, asked: Seating, size: int) -> tuple[Round, ...]:
    """Finalists and the others never share a table. Substitutes fill the last table, if there are enough."""
    count = asked.rounds if asked.method == "plan" else 1
    _check_count(event, count)
    statuses = ("present",) if asked.only_present else ("present", "expected")
    ranks = {row.player: nth for nth, row in enumerate(standings(event))}
    willing = sorted(
        (number for number, player in event.players.items() if player.status in statuses),
        key=lambda number: ranks.get(number, len(ranks)),
    )
    spare = [number for number in willing if event.players[number].is_substitute]
    ranked = [number for number in willing if number not in spare]
    cut = _cut(event, asked, ranked, size) if asked.method == "cut" else None
    finalists = cut.finalists if cut else event.finalists(asked.first)
    is_for_finalists = bool(finalists) and not asked.others_play
    pools = [[one for one in ranked if one in finalists], [one for one in ranked if one not in finalists]]
    seated: list[designs.Round] = [[] for _ in range(count)]
    entered: list[int] = []
    for pool in pools[: 1 if is_for_finalists else 2]:
        entered += pool
        if (short := -len(pool) % size) <= len(spare):
            pool, spare = pool + spare[:short], spare[short:]
        if len(pool) >= size:
            rounds = [_snake(event, pool, size)] if cut and pool[0] in finalists else _mixed(event, asked, pool, size)
            seated = [before + tables for before, tables in zip(seated, rounds, strict=True)]
    if not seated[0]:
        raise EventError("too-few", least=size)
    return tuple(_round(tables, entered, cut, is_for_finalists) for tables in seated)


def _cut(event: Event, asked: Seating, ranked: list[int], size: int) -> Cut:
    """A tie is the referee's to break."""
    ranks = {row.player: row.rank for row in standings(event)}
    earlier = event.finalists(asked.first)
    eligible = [player for player in ranked if player in ranks and (not earlier or player in earlier)]
    if asked.finalists not in range(size, len(eligible) + 1, size):
        raise EventError("finalists", size=size, most=len(eligible) // size * size)
    line = ranks[eligible[asked.finalists - 1]]
    through = [player for player in eligible if ranks[player] < line]
    level = [player for player in eligible if ranks[player] == line]
    through += level if len(through + level) == asked.finalists else [one for one in level if one in asked.chosen]
    if len(through) != asked.finalists:
        raise EventError("cut-tie", names=", ".join(event.names(level)))
    return Cut(tuple(through), asked.carry_percent)


def _snake(event: Event, pool: list[int], size: int) -> designs.Round:
    """Tables of equal strength: 1, 4, 5 and 8 at one, and 2, 3, 6 and 7 at the other."""
    count = len(pool) // size
    rows = [pool[row * count : (row + 1) * count][:: -1 if row % 2 else 1] for row in range(size)]
    before = [[list(table.players) for table in round.tables] for round in event.rounds]
    return with_even_winds([[list(table) for table in zip(*rows, strict=True)]], before)[0]


def _mixed(event: Event, asked: Seating, pool: list[int], size: int) -> list[designs.Round]:
    everyone = pool + [number for number in event.players if number not in pool]
    places = {number: nth for nth, number in enumerate(everyone)}
    before = [[[places[one] for one in table.players] for table in round.tables] for round in event.rounds]
    groups = _groups(event, pool, asked.apart)
    if asked.method == "plan":
        rounds = plans.plan(len(pool), asked.rounds, size, groups=groups, before=before, seed=asked.seed)
    else:
        rounds = [plans.swiss(len(pool), size, groups=groups, before=before, seed=asked.seed)]
    return [[[pool[one] for one in table] for table in tables] for tables in rounds]


def _pasted(event: Event, asked: Seating, size: int) -> tuple[Round, ...]:
    """Whoever the plan leaves out of a round sits out, unless they are not here to play."""
    numbers = range(1, event.last_player + 1)
    names = [event.players[number].name if number in event.players else None for number in numbers]
    finalists = event.finalists(asked.first)
    is_for_finalists = bool(finalists) and not asked.others_play
    entered = [
        number
        for number, player in event.players.items()
        if player.status != "withdrawn" and not player.is_substitute and (number in finalists or not is_for_finalists)
    ]
    rounds = tuple(
        _round([[one + 1 for one in table] for table in tables], entered, None, is_for_finalists)
        for tables in read_plan(asked.text, names, size)
    )
    if is_for_finalists:
        check_finalists(event, asked.first, (one for round in rounds for one in round.seated))
    return rounds


def _round(tables: designs.Round, entered: Sequence[int], cut: Cut | None, is_for_finalists: bool) -> Round:
    byes = tuple(sorted(set(entered).difference(*tables)))
    return Round(tuple(Table(tuple(players)) for players in tables), byes, cut, is_for_finalists)


def _groups(event: Event, players: Sequence[int], apart: Apart) -> list[str]:
    return [name_key(getattr(event.players[number], apart)) if apart else "" for number in players]
