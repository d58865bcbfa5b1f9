"""A club's routes. Whoever has its id may read it, and its writers may change it.

POST   /api/clubs                      NewClub -> {id}
GET    /api/clubs/ID?since=&until=     the standings between two dates, and the latest games
POST   /api/clubs/ID/rename            Renaming: of one player, in every game
DELETE /api/clubs/ID                   its owner's. Its sheets are kept
"""

from bisect import bisect_right
from dataclasses import replace

from fastapi import APIRouter, Request
from sqlalchemy import delete, select, update

from jantaku.club.names import name_key
from jantaku.club.standings import ClubGame, Member, club_standings
from jantaku.server.club import store as db
from jantaku.server.club.scene import Json
from jantaku.server.club.store import Season, Stored
from jantaku.server.messages import RulesChoice
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheSite, TheStore
from jantaku.server.storage.tables import club_games, clubs, sheets, writers

_LISTED = 200  # games on the page; dates reach the older ones
_GRAPH_POINTS = 120
router = APIRouter(prefix="/api/clubs")


class NewClub(Model):
    name: str
    rules: RulesChoice | None = None


class Renaming(Model):
    old: str
    new: str


@router.post("")
def create(new: NewClub, request: Request, store: TheStore, site: TheSite, caller: Caller) -> Json:
    site.spend("new sheets and clubs", request)
    name, rules = db.checked_name(new.name), site.rules_of(new.rules)
    with store.writing() as connection:
        return {"id": db.create(connection, clubs, caller, rules=rules, name=name)}


@router.get("/{club}")
def read(club: str, period: Season, request: Request, store: TheStore, site: TheSite, caller: Caller) -> Json:
    site.spend("standings", request)
    with store.reading() as connection:
        row = db.find(connection, clubs, club)
        games = db.games_of(connection, club, period)
        can_write = db.can_write(connection, row, caller)
        playing = select(sheets.c.id, sheets.c.names).where(sheets.c.club == club, ~sheets.c.is_over)
        running = connection.execute(playing.order_by(sheets.c.created.desc()).limit(_LISTED)).all()
    rules, members = row.rules, club_standings(game for _, game in games)
    # A long season is drawn from evenly spaced games, the last among them.
    drawn = sorted({(nth + 1) * len(games) // _GRAPH_POINTS - 1 for nth in range(_GRAPH_POINTS)} - {-1})
    return {
        "id": club,
        "name": row.name,
        "rules": RulesChoice.of(rules),
        "players": rules.players,
        "can_write": can_write,
        "is_owner": row.owner == caller,
        "running": [{"id": sheet.id, "names": sheet.names} for sheet in running],
        "members": [_member_scene(member, rules.players, drawn) for member in members],
        "graph": [number + 1 for number in drawn],
        "count": len(games),
        "games": [_game_scene(*game) for game in reversed(games[-_LISTED:])],
    }


@router.post("/{club}/rename")
def rename(club: str, renaming: Renaming, store: TheStore, caller: Caller) -> None:
    """Another player's name makes the two one player, unless they have met."""
    old, new = name_key(renaming.old), db.checked_name(renaming.new)

    def renamed(name: str) -> str:
        return new if name_key(name) in (old, name_key(new)) else name

    with store.writing() as connection:
        db.find_to_write(connection, clubs, club, caller)
        for row, game in db.games_of(connection, club):
            finishes = tuple(one if one.is_bot else replace(one, name=renamed(one.name)) for one in game.finishes)
            if finishes != game.finishes:
                people = [one.name for one in finishes if not one.is_bot]
                db.checked_names(people, len(people))
                connection.execute(update(club_games).where(club_games.c.id == row.id).values(finishes=finishes))
        for sheet in connection.execute(select(sheets.c.id, sheets.c.names).where(sheets.c.club == club)).all():
            if (names := [renamed(name) for name in sheet.names]) != sheet.names:
                changed = {"names": db.checked_names(names, len(names)), "stamp": sheets.c.stamp + 1}
                connection.execute(update(sheets).where(sheets.c.id == sheet.id).values(changed))


@router.delete("/{club}")
def close(club: str, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        db.find_own(connection, clubs, club, caller)
        connection.execute(update(sheets).where(sheets.c.club == club).values(club=None, stamp=sheets.c.stamp + 1))
        connection.execute(delete(writers).where(writers.c.subject == club))
        connection.execute(delete(clubs).where(clubs.c.id == club))


def _member_scene(member: Member, players: int, drawn: list[int]) -> Json:
    counts = member.tally
    totals = [0, *(total for _, total in member.progress)]
    return {
        "rank": member.rank,
        "name": member.name,
        "games": member.games,
        "total": member.total,
        "mean_place": member.mean_place,
        "places": member.places[:players],
        "rates": [counts.win_rate, counts.deal_in_rate, counts.riichi_rate] if counts.deals else None,
        "progress": [totals[bisect_right(member.progress, number, key=lambda step: step[0])] for number in drawn],
    }


def _game_scene(row: Stored, game: ClubGame) -> Json:
    return {
        "number": row.id,
        "date": game.date,
        "source": row.source,
        "sheet": row.reference if row.source == "table" else None,
        "finishes": [
            {"name": one.name, "is_bot": one.is_bot, "place": one.place, "result": one.result}
            for one in sorted(game.finishes, key=lambda one: one.place)
        ],
    }
