"""Making a club, and what only its owner may do to it.

POST   /api/clubs                  Settings -> {id}
PUT    /api/clubs/ID               Settings. Past games keep their results
DELETE /api/clubs/ID               its sheets are kept
POST   /api/clubs/ID/seasons       SeasonTerms -> {id}: a new season, or a change to one
DELETE /api/clubs/ID/seasons/ID
"""

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import Connection, delete, insert, select, update

from jantaku.server import rights
from jantaku.server.club import games, members
from jantaku.server.club import store as db
from jantaku.server.club.scene import Json
from jantaku.server.league.queries import checked_date
from jantaku.server.league.scenes import SeasonScene
from jantaku.server.links import new_id
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheSite, TheStore, spending
from jantaku.server.storage.damage import readable_rows
from jantaku.server.storage.tables import club_games, club_seasons, clubs, sheets

MAX_SEASONS = 200
router = APIRouter(prefix="/api/clubs")


class Settings(Model):
    name: str
    rules: RulesChoice | None = None


class SeasonTerms(Model):
    id: str | None = None
    name: str
    since: str = ""
    until: str = ""
    min_games: int = Field(default=0, ge=0, le=games.MAX_GAMES)
    best: int | None = Field(default=None, ge=1, le=games.MAX_GAMES)


@router.post("", dependencies=[spending("new sheets and clubs")])
def create(new: Settings, store: TheStore, site: TheSite, caller: Caller) -> Json:
    name, rules = members.checked_name(new.name), site.rules_of(new.rules)
    with store.writing() as connection:
        return {"id": rights.create(connection, "clubs", caller, rules=rules, name=name)}


@router.put("/{club}")
def change(club: str, new: Settings, store: TheStore, site: TheSite, caller: Caller) -> None:
    with store.writing() as connection:
        rights.require(connection, "clubs", club, caller, "configure")
        old = db.find(connection, clubs, club).rules
        rules = site.rules_of(new.rules) if new.rules else old
        has_sheets = connection.scalar(select(sheets.c.id).where(sheets.c.club == club).limit(1))
        if rules.players != old.players and (has_sheets or games.count(connection, games.held(club))):
            raise Refused("club-size", f"the club has games of {old.players} players", count=old.players)
        if rules != old:
            unmarked = update(club_games).where(club_games.c.club == club, club_games.c.rules.is_(None))
            connection.execute(unmarked.values(rules=games.stored_rules(old)))
        connection.execute(
            update(clubs).where(clubs.c.id == club).values(name=members.checked_name(new.name), rules=rules)
        )
        members.touch(connection, club)


@router.delete("/{club}")
def remove(club: str, store: TheStore, caller: Caller) -> None:
    with store.reading() as connection:
        rights.require(connection, "clubs", club, caller, "delete")
    games.delete_in_steps(store, club_games.c.club == club)
    with store.writing() as connection:
        rights.require(connection, "clubs", club, caller, "delete")
        connection.execute(update(sheets).where(sheets.c.club == club).values(club=None, stamp=sheets.c.stamp + 1))
        rights.forget(connection, club)
        connection.execute(delete(clubs).where(clubs.c.id == club))


@router.post("/{club}/seasons")
def save_season(club: str, terms: SeasonTerms, store: TheStore, caller: Caller) -> Json:
    since, until = (checked_date(day) if day.strip() else None for day in (terms.since, terms.until))
    if since and until and since > until:
        raise Refused("club-season-days", "a season cannot end before it begins")
    values = terms.model_dump() | {
        "name": members.checked_name(terms.name),
        "since": since,
        "until": until,
        "club": club,
    }
    with store.writing() as connection:
        rights.require(connection, "clubs", club, caller, "configure")
        ids = connection.scalars(select(club_seasons.c.id).where(club_seasons.c.club == club)).all()
        if terms.id in ids:
            connection.execute(update(club_seasons).where(club_seasons.c.id == terms.id).values(values))
        elif terms.id:
            raise Refused("club-no-season", "there is no such season", 404)
        elif len(ids) >= MAX_SEASONS:
            raise Refused("club-many-seasons", f"a club has at most {MAX_SEASONS} seasons", most=MAX_SEASONS)
        else:
            values["id"] = new_id()
            connection.execute(insert(club_seasons).values(values))
    return {"id": values["id"]}


@router.delete("/{club}/seasons/{season}")
def remove_season(club: str, season: str, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        rights.require(connection, "clubs", club, caller, "configure")
        connection.execute(delete(club_seasons).where(club_seasons.c.club == club, club_seasons.c.id == season))


def seasons_of(connection: Connection, club: str) -> list[SeasonScene]:
    """The latest first."""
    terms = select(*(club_seasons.c[name] for name in SeasonTerms.model_fields)).where(club_seasons.c.club == club)
    rows, _ = readable_rows(connection, terms.order_by(club_seasons.c.since.desc()), club_seasons.c.id)
    return [SeasonScene(**vars(row)) for row in rows]
