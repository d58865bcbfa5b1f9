"""A player's finished games, a page at a time, and the statistics that they add up to. No record is read for either."""

from dataclasses import fields
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Select, Subquery, and_, func, select, tuple_

from jantaku.game.tally import Tally
from jantaku.server.scene import Model
from jantaku.server.storage.damage import Damaged, decoding
from jantaku.server.storage.tables import games, seats

PAGE = 20  # games
MAX_POINTS = 200  # of the graph
_COUNTS = [count.name for count in fields(Tally)]


class Finish(Model):
    name: str
    is_bot: bool
    place: int
    score: int
    result: int


class PastGame(Model):
    id: str
    preset: str
    finished: float  # seconds since 1970
    own: int  # the player's seat
    taken_over: bool  # it began in the middle of a record, and so counts in no statistics
    seats: list[Finish]


class Page(Model):
    games: list[PastGame]  # the latest first
    damaged: list[str]  # the ids of this page's games that cannot be read
    earlier: str | None  # what to give as `before` for the next page, if there is one


class Statistics(Model):
    """Games of three and of four are counted apart, since their places and rates do not compare."""

    players: int
    games: int
    places: list[int]  # how often each was taken, from first down
    mean_place: float
    result: int  # the total, in points
    deals: int
    win_rate: float
    deal_in_rate: float
    riichi_rate: float
    call_rate: float
    running: list[tuple[int, int]]  # a number of games and the total after them, evenly spaced up to the last


def page(connection: Connection, player: str, before: str | None) -> Page:
    """The games that finished before the one with this id, or the latest."""
    query = _own_seats(player, games.c.id).order_by(games.c.finished.desc(), games.c.id.desc())
    if before is not None:
        last = games.alias()
        when = select(last.c.finished).where(last.c.id == before).scalar_subquery()
        query = query.where(tuple_(games.c.finished, games.c.id) < tuple_(when, before))
    ids = list(connection.scalars(query.limit(PAGE + 1)))
    rows = select(seats, games.c.preset, games.c.finished, games.c.taken_over).join_from(seats, games)
    rows = rows.where(seats.c.game.in_(ids[:PAGE])).order_by(seats.c.game, seats.c.seat)
    by_game = {id: list(group) for id, group in groupby(connection.execute(rows), key=lambda row: row.game)}
    found, damaged = [], []
    for id in ids[:PAGE]:
        try:
            found.append(_past_game(by_game[id], player))
        except Damaged:
            damaged.append(id)
    return Page(games=found, damaged=damaged, earlier=ids[PAGE - 1] if len(ids) > PAGE else None)


def _past_game(rows: list[Any], player: str) -> PastGame:
    game = rows[0]
    with decoding("games", game.game):
        if [row.seat for row in rows] not in ([0, 1, 2], [0, 1, 2, 3]) or any(row.place > len(rows) for row in rows):
            raise ValueError("its seats and places do not make a table")
        return PastGame(
            id=game.game,
            preset=game.preset,
            finished=game.finished,
            own=[row.player for row in rows].index(player),
            taken_over=game.taken_over,
            seats=[
                Finish(name=row.name, is_bot=row.player is None, place=row.place, score=row.score, result=row.result)
                for row in rows
            ],
        )


def _own_seats(player: str, *columns: Any) -> Select[Any]:
    """One for each finished game."""
    query = select(*columns).select_from(seats.join(games))
    return query.where(seats.c.player == player, games.c.finished.is_not(None))


def statistics(connection: Connection, player: str) -> list[Statistics]:
    """For each size of table, the latest game's first. SQLite adds them up, so no table waits for the interpreter."""
    own = _counted_seats(player)
    sums = [func.sum(own.c[name]) for name in ("place", "result", *_COUNTS)]
    places = [func.count().filter(own.c.place == place) for place in (1, 2, 3, 4)]
    totals = select(own.c.players, func.count(), *places, *sums).group_by(own.c.players)
    running = _running_totals(connection, own)
    found = []
    for players, count, *numbers in connection.execute(totals.order_by(func.max(own.c.finished).desc())):
        place_sum, result, *counts = numbers[4:]
        tally = Tally(*counts)
        found.append(
            Statistics(
                players=players,
                games=count,
                places=numbers[:players],
                mean_place=place_sum / count,
                result=result,
                deals=tally.deals,
                win_rate=tally.win_rate,
                deal_in_rate=tally.deal_in_rate,
                riichi_rate=tally.riichi_rate,
                call_rate=tally.call_rate,
                running=[(0, 0), *running[players]],
            )
        )
    return found


def _counted_seats(player: str) -> Subquery:
    """The player's seat in each game that counts: not one taken over, nor one whose numbers are damaged."""
    other = seats.alias()
    players = select(func.count()).where(other.c.game == seats.c.game).scalar_subquery()
    numbers = [seats.c[name] for name in ("place", "result", *_COUNTS)]
    is_sound = and_(*(number.between(-(10**9), 10**9) & (func.typeof(number) == "integer") for number in numbers))
    query = _own_seats(player, players.label("players"), games.c.finished, games.c.id, *numbers)
    return query.where(~games.c.taken_over, is_sound, players.in_((3, 4)), seats.c.place.between(1, players)).subquery()


def _running_totals(connection: Connection, own: Subquery) -> dict[int, list[tuple[int, int]]]:
    in_order: dict[str, Any] = {"partition_by": own.c.players, "order_by": (own.c.finished, own.c.id)}
    steps = select(
        own.c.players,
        func.row_number().over(**in_order).label("number"),
        func.sum(own.c.result).over(**in_order).label("total"),
        func.count().over(partition_by=own.c.players).label("games"),
    ).subquery()
    # A game is kept where it takes the graph into its next two-hundredth.
    is_kept = steps.c.number * MAX_POINTS % steps.c.games < MAX_POINTS
    query = select(steps.c.players, steps.c.number, steps.c.total).where(is_kept).order_by(steps.c.number)
    running: dict[int, list[tuple[int, int]]] = {3: [], 4: []}
    for players, number, total in connection.execute(query):
        running[players].append((number, total))
    return running
