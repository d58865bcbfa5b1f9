"""The routes of the home page and the rooms. `messages` lists them."""

from dataclasses import Field
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response, WebSocket
from fastapi.requests import HTTPConnection

from jantaku.bots import BOT_NAMES
from jantaku.engines.playable import assumed_options
from jantaku.rules import Rules
from jantaku.rules.options import OPTIONS
from jantaku.rules.presets import GROUPS
from jantaku.rules.validation import choices_of
from jantaku.server import limits
from jantaku.server.links import qr_code
from jantaku.server.messages import Config, NewRoom, Option, Preset, RoomLink, RulesChoice
from jantaku.server.rooms.channel import Channel
from jantaku.server.rooms.listing import link_to, links_of, room_path
from jantaku.server.rooms.lobby import Lobby
from jantaku.server.rooms.registry import Rooms
from jantaku.server.rooms.sockets import attend
from jantaku.server.site import Caller, TheSite, TheStore
from jantaku.server.storage import games
from jantaku.server.storage.store import Store

router = APIRouter()


async def _rooms(request: HTTPConnection) -> Any:
    return request.app.state.rooms


TheRooms = Annotated[Rooms, Depends(_rooms)]


@router.get("/api/config")
async def config(site: TheSite) -> Config:
    return Config(
        rules=RulesChoice.of(site.rules),
        presets=[
            Preset(name=name, group=group, options=Rules.preset(name).options())
            for group in GROUPS
            for name in GROUPS[group]
        ],
        options=[_described(option) for option in OPTIONS.values()],
        bots=[*BOT_NAMES, *site.outside_bots],
        bot_needs={name: needs for name, bot in site.outside_bots.items() if (needs := assumed_options(bot))},
        pace=site.pace,
        max_name=limits.MAX_NAME,
    )


@router.get("/api/rooms")
def own_rooms(player: Caller, store: TheStore) -> list[RoomLink]:
    with store.reading() as connection:
        return links_of(connection, player)


@router.post("/api/rooms")
async def open_room(asked: NewRoom, player: Caller, request: Request) -> RoomLink:
    return await opened(request, player, asked)


@router.delete("/api/rooms/{id}", status_code=204)
async def abandon(id: str, player: Caller, rooms: TheRooms) -> None:
    await rooms.abandon(id, player)


@router.post("/api/rooms/{id}/leave", status_code=204)
async def leave(id: str, player: Caller, rooms: TheRooms) -> None:
    await rooms.leave(id, player)


@router.get("/api/rooms/{id}/qr.svg")
def room_code(id: str, site: TheSite, store: TheStore, request: Request) -> Response:
    with store.reading() as connection:
        Lobby.load(connection, id)
    return qr_code(site.link(request, room_path(id)))


@router.websocket("/api/rooms/{id}/socket")
async def room_socket(socket: WebSocket, id: str, player: Caller, site: TheSite, rooms: TheRooms) -> None:
    await attend(socket, rooms, id, Channel(player, site.link(socket, room_path(id))))


async def opened(request: Request, host: str, asked: NewRoom, opening: games.Opening | None = None) -> RoomLink:
    request.app.state.site.spend("new rooms", request)
    id = (await request.app.state.rooms.open(host, asked, opening)).lobby.id
    store: Store = request.app.state.store
    return await store.read(lambda connection: link_to(connection, id, host))


def _described(option: "Field[Any]") -> Option:
    choices = list(choices_of(option))
    kind = "choice" if choices else {bool: "bool", int: "number"}.get(type(option.default), "numbers")
    about = {key: option.metadata[key] for key in ("meaning", "within")}
    return Option.model_validate({"name": option.name, "kind": kind, "choices": choices, **about})
