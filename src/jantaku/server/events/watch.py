"""What a hall full of phones keeps asking for, worked out once for them all."""

import asyncio
import time
from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from jantaku.server.events import online
from jantaku.server.events.scene import packed_scene
from jantaku.server.refusal import Refused
from jantaku.server.rooms.registry import Rooms
from jantaku.server.storage.events import events, load
from jantaku.server.storage.store import Store

STALE_SECONDS = 0.25  # by which a polled stamp may lag
_MOST_EVENTS = 32


@dataclass
class _Seen:
    stamp: int = -1
    at: float = -STALE_SECONDS
    scene: bytes = b""
    scene_stamp: int = -1
    packing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Watch:
    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store, self._rooms = store, rooms
        self._events: dict[str, _Seen] = {}

    async def stamp(self, id: str) -> int:
        """This is also when the event hears from its online tables."""
        seen = self._events.get(id)
        if seen and time.monotonic() < seen.at + STALE_SECONDS:
            return seen.stamp
        if seen:
            seen.at = time.monotonic()  # or all who ask meanwhile would read it too
        return (await self._look(id, hears=True)).stamp

    async def scene(self, id: str, stamp: int | None) -> bytes:
        """At least as new as the stamp; with none, as it is now."""
        seen = self._events.get(id)
        if seen is None or stamp is None or stamp > seen.stamp:
            seen = await self._look(id, hears=False)
            stamp = seen.stamp
        if seen.scene_stamp < max(stamp, 0):
            async with seen.packing:
                if seen.scene_stamp < max(stamp, 0):
                    seen.scene_stamp, seen.scene = await self._store.read(lambda connection: _packed(connection, id))
        return seen.scene

    async def _look(self, id: str, hears: bool) -> _Seen:
        query = select(events.c.stamp, events.c.awaits_rooms).where(events.c.id == id)
        row = await self._store.read(lambda connection: connection.execute(query).first())
        seen = self._events.pop(id, None) or _Seen()
        if row is None:
            raise Refused("event-unknown", "there is no such event", 404)
        self._events[id] = seen
        if len(self._events) > _MOST_EVENTS:
            del self._events[next(iter(self._events))]
        seen.stamp = max(seen.stamp, row.stamp)
        if hears and row.awaits_rooms and await online.hear(self._store, self._rooms, id):
            seen.stamp = max(seen.stamp, row.stamp + 1)
        return seen


def _packed(connection: Connection, id: str) -> tuple[int, bytes]:
    saved = load(connection, id)
    return saved.stamp, packed_scene(saved)
