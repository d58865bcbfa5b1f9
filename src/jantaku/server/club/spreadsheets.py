"""A club's results as CSV.

GET  /club/ID/standings.csv?since=&until=     and games.csv. These two addresses are public
POST /api/clubs/ID/upload?order=              a CSV file -> {added, known}
"""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response

from jantaku.club.spreadsheet.cells import DateOrder
from jantaku.club.spreadsheet.reading import read_games
from jantaku.club.spreadsheet.refusals import CsvError
from jantaku.club.spreadsheet.writing import games_csv, standings_csv
from jantaku.club.standings import club_standings
from jantaku.server.club import store as db
from jantaku.server.club.scene import Json
from jantaku.server.club.store import Season
from jantaku.server.refusal import Refused
from jantaku.server.site import Caller, TheSite, TheStore
from jantaku.server.storage.tables import clubs

router = APIRouter()


async def _body(request: Request) -> bytes:
    return await request.body()


@router.get("/club/{id}/{name}.csv")
def export(
    id: str, name: Literal["standings", "games"], period: Season, request: Request, store: TheStore, site: TheSite
) -> Response:
    site.spend("standings", request)
    with store.reading() as connection:
        players = db.find(connection, clubs, id).rules.players
        games = [game for _, game in db.games_of(connection, id, period)]
    data = games_csv(games) if name == "games" else standings_csv(club_standings(games), players)
    return Response(data, media_type="text/csv", headers={"content-disposition": f'attachment; filename="{name}.csv"'})


@router.post("/api/clubs/{club}/upload")
def upload(
    club: str, data: Annotated[bytes, Depends(_body)], store: TheStore, caller: Caller, order: DateOrder | None = None
) -> Json:
    with store.reading() as connection:
        rules = db.find_to_write(connection, clubs, club, caller).rules
    try:
        games = read_games(data, rules, order)
    except CsvError as error:
        raise Refused(f"csv-{error.reason}", str(error), 422, **error.details, row=error.row) from None
    with store.writing() as connection:
        db.find_to_write(connection, clubs, club, caller)  # which may have gone while the file was read
        days = [game.date for game in games]
        known = {game.fingerprint for _, game in db.games_of(connection, club, (min(days), max(days)))}
        new = [game for game in games if game.fingerprint not in known]
        db.add_games(connection, club, new, "import")
    return {"added": len(new), "known": len(games) - len(new)}
