"""The rooms that are in memory. Any other is loaded when a page asks for it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from jantaku.rules import Rules
from jantaku.server import limits, rights
from jantaku.server.messages import NewRoom, RoomSettings, RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.rooms.lobby import Lobby, SavedRoom
from jantaku.server.rooms.room import Room
from jantaku.server.site import Site
from jantaku.server.storage import games
from jantaku.server.storage.games import Opening
from jantaku.server.storage.store import Store


class Rooms:
    def __init__(self, site: Site, store: Store) -> None:
        self.in_memory: dict[str, Room] = {}
        self.sockets = 0
        self._site = site
        self._store = store

    async def open(self, host: str, asked: NewRoom, opening: Opening | None = None) -> Room:
        lobby = Lobby.opened(host, asked, self._site)
        self._make_space()
        await self._store.write(lobby.add)
        room = self._keep(SavedRoom(lobby))
        if asked.solo:
            await room.begin(opening)
        return room

    async def open_fixed(self, id: str, rules: Rules, seats: Sequence[tuple[str, str]], back: str) -> None:
        """Starts one game for these people and names, from East on. Asking again changes nothing.

        Its standings link to the path `back`.
        """
        if len(members := dict(seats)) != rules.players or len(seats) != rules.players:
            raise Refused("bad-request", f"a table needs {rules.players} different people")
        settings = RoomSettings(rules=RulesChoice.of(rules))
        await self._store.write(Lobby(id, "", False, rules, settings, members, back=back).add)
        await (await self.find(id)).begin()

    async def stop_after(self, id: str, deals: int) -> None:
        """Ends the game once the deal in play and so many more are finished. Asking again never puts that off."""
        room = await self.find(id)
        if room.match and room.is_playing:
            last = room.match.deal + deals
            await room.change(
                lambda lobby: replace(lobby, last_deal=last if lobby.last_deal is None else min(last, lobby.last_deal))
            )

    async def find(self, id: str) -> Room:
        if id not in self.in_memory:
            saved = await self._store.read(partial(SavedRoom.load, id=id))
            if id not in self.in_memory:  # another page may have loaded it meanwhile
                self._make_space()
                self._keep(saved)
        return self.in_memory[id]

    async def leave(self, id: str, player: str) -> None:
        """Takes a room off the player's home page. A game in play goes on, and its link still gives them their seat."""

        def left(lobby: Lobby) -> Lobby:
            if not lobby.is_open or rights.room_role(player, lobby.host, lobby.members) == rights.VISITOR:
                raise Refused("not-seated")
            return lobby.left_by(player)

        if room := self.in_memory.get(id):
            await room.change(left)
        else:  # without loading its game, which may be damaged
            await self._store.write(lambda connection: left(Lobby.load(connection, id)).save(connection))
            self._put_away(id)  # a page may have loaded it meanwhile

    async def abandon(self, id: str, player: str) -> None:
        """Deletes a room and its unfinished game."""

        def game_of(connection: Connection) -> str:
            lobby = Lobby.load(connection, id)
            if lobby.game is None or not lobby.may_be_deleted_by(connection, player):
                raise Refused("forbidden", "only an unfinished game of your own against bots can be abandoned")
            return lobby.game

        await self._store.read(game_of)
        self._put_away(id)  # so that no move is saved after the game has gone
        await self._store.write(lambda connection: games.remove(connection, game_of(connection)))
        self._put_away(id)  # a page may have come back meanwhile

    def reload_rooms_of(self, player: str) -> None:
        """After the person has been joined to another. The pages reconnect, and each room is loaded afresh."""
        for room in list(self.in_memory.values()):
            if player in (room.lobby.host, *room.players, *room.at_table, *room.finishes) or room.is_online(player):
                room.close()

    async def close(self) -> None:
        winding_up = [task for room in list(self.in_memory.values()) for task in room.close()]
        await asyncio.gather(*winding_up, return_exceptions=True)

    def _keep(self, saved: SavedRoom) -> Room:
        room = self.in_memory[saved.lobby.id] = Room(saved, self._site, self._store, self._forget)
        return room

    def _put_away(self, id: str) -> None:
        if room := self.in_memory.get(id):
            room.close()

    def _forget(self, room: Room) -> None:
        if self.in_memory.get(room.lobby.id) is room:
            del self.in_memory[room.lobby.id]

    def _make_space(self) -> None:
        if len(self.in_memory) >= limits.MAX_ROOMS:
            empty = next((room for room in self.in_memory.values() if not room.presence.channels), None)
            if empty is None:
                raise Refused("too-many-rooms", f"the server holds {limits.MAX_ROOMS} rooms at once")
            empty.close()
