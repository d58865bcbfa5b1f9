"""What is worked out from all of a club's games. Each report is bytes, which cost the server nothing to pass on."""

from bisect import bisect_right
from itertools import accumulate

from pydantic_core import to_json
from sqlalchemy import Connection, select

from jantaku.club.spreadsheet.writing import games_csv, standings_csv
from jantaku.club.standings import ClubGame, PlayerRecord, Season, club_standings, head_to_head, rounded
from jantaku.server.club import games, members
from jantaku.server.club import store as db
from jantaku.server.league import results
from jantaku.server.league.scenes import Career, Figures, Standings
from jantaku.server.refusal import Refused
from jantaku.server.storage.tables import club_games, clubs

_GRAPH_POINTS = 120
_ALL_POINTS = 12_000  # of all the lines together, so that a large club's page stays small


def standings_page(connection: Connection, club: str, season: Season) -> bytes:
    played, damaged = _games(connection, club)
    records, count = club_standings(played, season), len(_within(played, season))
    row = db.find(connection, clubs, club)
    players, latest = row.rules.players, results.listed(connection, row, season)
    drawn = _evenly(count, min(_GRAPH_POINTS, max(8, _ALL_POINTS // (len(records) or 1))))
    lines = [_figures(one, players, [bisect_right(one.numbers, number - 1) for number in drawn]) for one in records]
    return to_json(
        Standings(**vars(latest), members=lines, graph=drawn, count=count, has_games=bool(played), damaged=damaged)
    )


def member_page(connection: Connection, club: str, season: Season, id: int) -> bytes:
    if (member := members.by_id(connection, club).get(id)) is None:
        raise Refused("club-no-member", "the club has no such member", 404)
    played, _ = _games(connection, club)
    record = next((one for one in club_standings(played, season) if one.member == member.id), None)
    row = db.find(connection, clubs, club)
    drawn = _evenly(record.games if record else 0, _GRAPH_POINTS)
    career = Career(
        **vars(results.listed(connection, row, season, member=id)),
        member=member,
        figures=_figures(record, row.rules.players, drawn) if record else None,
        graph=drawn,
        ratings=[int(rounded(record.ratings[number - 1], 1)) for number in drawn] if record else [],
        opponents=head_to_head(_within(played, season), member.id),
    )
    return to_json(career)


def standings_file(connection: Connection, club: str, season: Season) -> bytes:
    records = club_standings(_games(connection, club)[0], season)
    return standings_csv(records, db.find(connection, clubs, club).rules.players, members.by_id(connection, club))


def games_file(connection: Connection, club: str, season: Season) -> bytes:
    return games_csv(_within(_games(connection, club)[0], season))


def _games(connection: Connection, club: str) -> tuple[list[ClubGame], list[int]]:
    query = select(club_games.c.id, club_games.c.date, club_games.c.finishes).where(games.counted(club))
    rows, damaged = games.load(connection, club, query.order_by(*games.IN_ORDER))
    return [game for _, game in rows], damaged


def _within(played: list[ClubGame], season: Season) -> list[ClubGame]:
    return [game for game in played if season.since <= game.date <= season.until]


def _evenly(count: int, most: int) -> list[int]:
    """The games after which a graph has a point, counted from 1, the last among them."""
    return sorted({(nth + 1) * count // most for nth in range(most)} - {0})


def _figures(record: PlayerRecord, players: int, drawn: list[int]) -> Figures:
    """`drawn` has the number of the player's own games at each point of the graph."""
    totals = [0, *accumulate(record.results)]
    return Figures(
        id=record.member,
        name=record.name,
        rank=record.rank,
        games=record.games,
        total=record.total,
        rating=record.rating,
        mean_place=float(record.mean_place),
        places=record.places[:players],
        rates=[float(rate / 100) for rate in record.percentages] or None,
        progress=[totals[games] for games in drawn],
    )
