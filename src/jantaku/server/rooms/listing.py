"""The rooms that a person's home page leads back to."""

from sqlalchemy import Connection, func, select

from jantaku.server.messages import RoomLink, Seated
from jantaku.server.refusal import Refused
from jantaku.server.rooms.lobby import Lobby
from jantaku.server.storage.rooms import rooms_to_return_to
from jantaku.server.storage.tables import games, rooms, seats


def room_path(id: str) -> str:
    return f"/room/{id}"


def links_of(connection: Connection, player: str) -> list[RoomLink]:
    """The latest first."""
    links = [link_to(connection, id, player) for id in rooms_to_return_to(connection, player)]
    return sorted(links, key=lambda link: -link.updated)


def link_to(connection: Connection, id: str, player: str) -> RoomLink:
    is_running = (games.c.id == rooms.c.game) & games.c.finished.is_(None)
    about = select(games.c.id, games.c.preset, func.coalesce(games.c.updated, rooms.c.used))
    game, preset, updated = connection.execute(
        about.select_from(rooms.outerjoin(games, is_running)).where(rooms.c.id == id)
    ).one()
    seated = connection.execute(select(seats.c.player, seats.c.name).where(seats.c.game == game).order_by(seats.c.seat))
    named = [(row.player, row.name) for row in seated]
    try:
        lobby = Lobby.load(connection, id)
    except Refused:  # damaged, or stored by a newer Jantaku: opening it says which
        can_abandon = can_leave = False
    else:
        preset, named = preset or lobby.rules.name, named or [*lobby.members.items()]
        can_abandon = game is not None and lobby.may_be_deleted_by(connection, player)
        can_leave = lobby.is_open and not can_abandon
    return RoomLink(
        id=id,
        path=room_path(id),
        preset=preset,
        players=[Seated(name=name, is_bot=one is None) for one, name in named],
        is_playing=game is not None,
        updated=updated,
        can_abandon=can_abandon,
        can_leave=can_leave,
    )
