"""Carries messages between a WebSocket and its room."""

import asyncio
from contextlib import suppress
from functools import cache

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from jantaku.server import limits
from jantaku.server.messages import FromPage
from jantaku.server.refusal import Refused
from jantaku.server.rooms.channel import REFUSED, TRY_AGAIN, Channel
from jantaku.server.rooms.registry import Rooms
from jantaku.server.rooms.room import Room


@cache
def _reader() -> TypeAdapter[FromPage]:
    return TypeAdapter(FromPage)


def parse_message(text: str | bytes) -> FromPage:
    try:
        return _reader().validate_json(text)
    except ValidationError as error:
        raise Refused.invalid(error.errors()) from None


async def attend(socket: WebSocket, rooms: Rooms, id: str, channel: Channel) -> None:
    await socket.accept()
    writer = asyncio.create_task(_write(socket, channel))
    room = None
    rooms.sockets += 1
    try:
        if socket.state.is_new:
            raise Refused("forbidden", "the browser sent no cookie")
        if rooms.sockets > limits.MAX_CONNECTIONS:
            raise Refused("too-many-connections")
        room = await rooms.find(id)
        room.enter(channel)
        await _read(socket, room, channel)
    except Refused as refused:
        channel.send(refused.as_json())
        channel.close(TRY_AGAIN if refused.code == "too-fast" else REFUSED)
        await asyncio.wait([writer], timeout=5)
    finally:
        rooms.sockets -= 1
        writer.cancel()
        if room:
            room.leave(channel)


async def _read(socket: WebSocket, room: Room, channel: Channel) -> None:
    allowance = limits.TokenBucket(*limits.MESSAGE_RATE)
    while (received := await socket.receive())["type"] == "websocket.receive" and channel in room.presence.channels:
        if not allowance.take():
            raise Refused("too-fast")
        try:
            message = parse_message(received.get("text") or received.get("bytes") or "")
            await room.handle(channel, message)
        except Refused as refused:
            channel.send(refused.as_json())
        else:
            if message.type == "act":  # the game itself limits these
                allowance.give_back()


async def _write(socket: WebSocket, channel: Channel) -> None:
    # Either error means that the page has gone, which the reader is about to learn.
    with suppress(WebSocketDisconnect, RuntimeError):
        while isinstance(item := await channel.outbox.get(), str):
            await socket.send_text(item)
        await socket.close(item)
