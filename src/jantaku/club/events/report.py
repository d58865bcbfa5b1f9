"""An event's final report, as rows for a spreadsheet. Its columns are public: new ones go on the right."""

import datetime

from jantaku.club.events.event import Event
from jantaku.club.events.standings import rank_points, standings, team_standings
from jantaku.club.spreadsheet.writing import GAME_COLUMNS

Rows = list[list[str | int | datetime.date]]


def ranking_rows(event: Event) -> Rows:
    """The first six columns are those that the EMA's ranking needs. Those after `team` add up to the score."""
    ranked = standings(event)
    rounds = [f"round {number}" for number in range(1, event.begun + 1)]
    rows: Rows = [["place", "name", "number", "country", "score", "rank points", "team", "penalties", "cut", *rounds]]
    for row in ranked:
        player = event.players[row.player]
        points = rank_points(row.rank, len(ranked))
        rows.append([row.rank, player.name, player.federation_number, player.country, row.total, points, player.team])
        rows[-1] += [-row.penalties, -row.dropped]
        rows[-1] += ["" if outcome.kind in ("playing", "out") else outcome.points for outcome in row.outcomes]
    return rows


def game_rows(event: Event) -> Rows:
    """In the form that a club imports, where `bot` marks those who are not ranked: here, substitutes."""
    rows: Rows = [list(GAME_COLUMNS)]
    for round, number, table in event.tables():
        for seat, score in enumerate(table.scores):
            date = datetime.date.fromtimestamp(event.round(round).began or 0)
            player = event.players[table.players[seat]]
            game, unranked = f"round {round} table {number}", "yes" * player.is_substitute
            rows.append([game, date, player.name, score.score, score.place, score.result, unranked])
    return rows


def team_rows(event: Event) -> Rows:
    rows: Rows = [["place", "team", "score", "players"]]
    teams = team_standings(event, standings(event))
    return rows + [[team.rank, team.name, team.total, ", ".join(event.names(team.players))] for team in teams]
