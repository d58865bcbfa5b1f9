"""What an event's pages draw."""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection, select

from jantaku.club.events.event import Clock, Penalty, Player, Round, Settings
from jantaku.club.events.planning import mates_meeting, repeats_by_round
from jantaku.club.events.standings import Standing, Team, rank_points, standings, team_standings
from jantaku.server.club.scene import offers_of, position_scene
from jantaku.server.club.wire import NoteScene, PositionScene
from jantaku.server.messages import RulesChoice
from jantaku.server.storage.damage import readable_rows
from jantaku.server.storage.events import Saved, event_seats
from jantaku.server.storage.tables import sheets


@dataclass
class Scene:
    """The same for everybody."""

    id: str
    stamp: int
    rules: RulesChoice
    seats: int
    chombo_penalty: int  # where a chombo comes off the final result
    settings: Settings
    players: Mapping[int, Player]  # by start number
    rounds: tuple[Round, ...]
    begun: int
    clock: Clock | None
    standings: list[Standing]
    rank_points: list[int]  # of each standing
    teams: list[Team]


@dataclass
class DeskScene:
    """What only the referees see. The counts are of pairs who meet, by round."""

    stamp: int
    penalties: Mapping[int, Penalty]
    repeats: list[int]
    teammates: list[int]
    compatriots: list[int]


@dataclass
class Progress:
    """Of an unfinished table. An online one has only those who have sat down, and a damaged sheet nothing."""

    position: PositionScene | None = None
    deals_left: int = 0  # once time is up
    seated: int = 0


@dataclass
class Enrolment:
    """What a pasted list of players would change."""

    new: list[Player]
    changed: list[Player]
    known: int
    ignored: list[str]  # the headings of other columns


@dataclass
class LogPage:
    notes: list[NoteScene]
    has_more: bool


def packed_scene(saved: Saved) -> bytes:
    """Gzipped JSON."""
    return gzip.compress(msgspec.json.encode(_scene(saved), enc_hook=RulesChoice.model_dump), 4)


def _scene(saved: Saved) -> Scene:
    event, rules = saved.event, saved.rules
    rows = standings(event)
    return Scene(
        id=saved.id,
        stamp=saved.stamp,
        rules=RulesChoice.of(rules),
        seats=rules.players,
        chombo_penalty=offers_of(rules).chombo_penalty,
        settings=event.settings,
        players=event.players,
        rounds=event.rounds,
        begun=event.begun,
        clock=event.clock,
        standings=rows,
        rank_points=[rank_points(row.rank, len(rows)) for row in rows],
        teams=team_standings(event, rows),
    )


def desk_scene(saved: Saved) -> DeskScene:
    event = saved.event
    teammates = [mates_meeting(event, round, "team") for round in event.rounds]
    compatriots = [mates_meeting(event, round, "country") for round in event.rounds]
    return DeskScene(saved.stamp, event.penalties, repeats_by_round(event), teammates, compatriots)


def progress_scene(connection: Connection, saved: Saved, round: int) -> dict[str, Progress]:
    """By sheet or room."""
    playing = {table.game: table for table in saved.event.round(round).tables if table.game and not table.scores}
    found = {game: Progress() for game in playing}
    query = select(sheets.c.id, sheets.c.reckoning, sheets.c.last_deal).where(sheets.c.id.in_(playing))
    for row in readable_rows(connection, query, sheets.c.id)[0]:
        left = row.last_deal - row.reckoning.deals if row.last_deal else 1 + saved.event.settings.extra_deals
        found[row.id] = Progress(position_scene(row.reckoning.position, saved.rules), left)
    for seat in connection.execute(select(event_seats).where(event_seats.c.room.in_(playing))):
        found[seat.room].seated += seat.number in playing[seat.room].players
    return found
