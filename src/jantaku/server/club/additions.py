"""Adding to a club the games that were played outside it, and taking any game out.

GET    /api/clubs/ID/candidates        the caller's online games and loose sheets that could be added
POST   /api/clubs/ID/games             Addition
DELETE /api/clubs/ID/games/NUMBER
"""

import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Path
from pydantic import Field
from sqlalchemy import Connection, delete, select

from jantaku.club.standings import ClubGame, Finish
from jantaku.game.tally import tally
from jantaku.server import rights
from jantaku.server.club import store as db
from jantaku.server.club.scene import Json
from jantaku.server.club.store import Stored
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheStore
from jantaku.server.storage import games as online
from jantaku.server.storage.tables import club_games, clubs, sheets, writers

_OFFERED = 200  # the latest
router = APIRouter(prefix="/api/clubs")


class Addition(Model):
    source: Literal["online", "table"]
    id: str
    names: list[str] = Field(max_length=4)  # by seat, as the club knows them; a bot's is ignored


@router.get("/{club}/candidates")
def candidates(club: str, store: TheStore, caller: Caller) -> list[Json]:
    with store.reading() as connection:
        return _candidates(connection, db.find_to_write(connection, clubs, club, caller), caller)[:_OFFERED]


@router.post("/{club}/games")
def add(club: str, addition: Addition, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        row = db.find_to_write(connection, clubs, club, caller)
        offered = {(one["source"], one["id"]): one for one in _candidates(connection, row, caller)}
        if (game := offered.get((addition.source, addition.id))) is None:
            raise Refused("club-no-game", "that is not a game of yours that the club lacks", 404)
        if len(addition.names) != len(game["seats"]):
            raise Refused("bad-request", "names: one is needed for each seat")
        people = [name for name, seat in zip(addition.names, game["seats"], strict=True) if not seat["is_bot"]]
        names = db.checked_names(people, len(people))
        if addition.source == "table":
            rights.require(connection, "sheets", addition.id, caller, "move")
            db.update_sheet(connection, addition.id, club=club, names=names)
        else:
            db.add_games(connection, club, [_online_game(connection, game, names)], "online", addition.id)


@router.delete("/{club}/games/{number}")
def remove(club: str, number: Annotated[int, Path(ge=0, lt=2**63)], store: TheStore, caller: Caller) -> None:
    """A sheet or an online game is itself kept, and can be added again."""
    with store.writing() as connection:
        db.find_to_write(connection, clubs, club, caller)
        is_it = club_games.c.club == club, club_games.c.id == number
        if (game := connection.execute(select(club_games).where(*is_it)).first()) and game.source == "table":
            db.update_sheet(connection, game.reference, club=None)
        connection.execute(delete(club_games).where(*is_it))


def _candidates(connection: Connection, club: Stored, caller: str) -> list[Json]:
    held = set(connection.scalars(select(club_games.c.reference).where(club_games.c.club == club.id)))
    found: list[Json] = [
        {
            "source": "online",
            "id": game.id,
            "time": game.started,
            "seats": [
                {"name": one.name, "is_bot": one.is_bot, "place": one.place, "score": one.score, "result": one.result}
                for one in game.seats
            ],
        }
        for game in online.finished_games(connection, caller)
        if game.id not in held and not game.taken_over
    ]
    mine = select(sheets.c.id, sheets.c.created, sheets.c.names).join(writers, writers.c.subject == sheets.c.id)
    for sheet in connection.execute(mine.where(writers.c.player == caller, sheets.c.club.is_(None), sheets.c.is_over)):
        seats = [{"name": name, "is_bot": False} for name in sheet.names]
        found.append({"source": "table", "id": sheet.id, "time": sheet.created, "seats": seats})
    players = club.rules.players
    return sorted((game for game in found if len(game["seats"]) == players), key=lambda game: -game["time"])


def _online_game(connection: Connection, game: Json, names: list[str]) -> ClubGame:
    tallies, people = tally(online.record_of(connection, game["id"]).events, len(game["seats"])), iter(names)
    finishes = [
        Finish(**seat | {"name": seat["name"] if seat["is_bot"] else next(people)}, tally=counts)
        for seat, counts in zip(game["seats"], tallies, strict=True)
    ]
    return ClubGame(datetime.date.fromtimestamp(game["time"]), tuple(finishes))
