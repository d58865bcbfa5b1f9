"""A room in memory: its lobby, one game after another, and what its pages ask."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Connection

from jantaku.game import Game
from jantaku.game.events import Event
from jantaku.records import Record
from jantaku.server import limits, messages, rights
from jantaku.server.links import new_id
from jantaku.server.refusal import Refused
from jantaku.server.rooms.bot_runner import check_room_for
from jantaku.server.rooms.broadcast import send_room, send_table
from jantaku.server.rooms.channel import TRY_AGAIN, Channel
from jantaku.server.rooms.lobby import Lobby, SavedRoom
from jantaku.server.rooms.match import Match
from jantaku.server.rooms.presence import Presence
from jantaku.server.rooms.seats import GRACE, PersonSeat
from jantaku.server.site import Site
from jantaku.server.storage import games, rooms, take_overs
from jantaku.server.storage.games import Opening, SavedGame
from jantaku.server.storage.store import Store

_log = logging.getLogger(__name__)
_AT_THE_TABLE = ("act", "toggles", "back", "end", "play-on")


class Room:
    """Everything that must last is saved before it is shown, so a room can leave memory at any moment.

    The lobby is open whenever no game is in play. Those who saw the last game stay at its standings until they move on.
    """

    def __init__(self, saved: SavedRoom, site: Site, store: Store, forget: Callable[["Room"], None]) -> None:
        self.lobby = saved.lobby
        self.match: Match | None = None
        self.finishes = saved.finishes
        self.presence = Presence()
        self.ready: set[str] = set()  # for another game
        self.at_table: set[str] = set()
        self._site = site
        self._store = store
        self._forget = forget
        self._is_closed = False
        self._changing = asyncio.Lock()  # held from reading the lobby until its change is saved
        self._tasks: set[asyncio.Task[None]] = set()
        if game := saved.game:
            check_room_for([one.name for one in game.seats if one.is_bot and not game.is_over], site)
            self._play(game, None, saved.toggles)
        self._idle = asyncio.get_running_loop().call_later(limits.IDLE_SECONDS, self.close)
        self._spawn(self._after_grace())

    @property
    def is_playing(self) -> bool:
        return self.match is not None and not self.match.is_over

    @property
    def host(self) -> str:
        """Whoever opened the room or, while they are absent, the first player who is not."""
        return next((one for one in (self.lobby.host, *self.lobby.members) if one and not self._is_absent(one)), "")

    @property
    def players(self) -> set[str]:
        """All who are not spectators."""
        seated = self.match.people if self.match and self.is_playing else []
        return {*self.lobby.members, *(person.player for person in seated)}

    def may(self, player: str, action: str) -> bool:
        return rights.allows("rooms", action, rights.room_role(player, self.host, self.players))

    def is_online(self, player: str) -> bool:
        return self.presence.is_online(player)

    def shows_table_to(self, player: str) -> bool:
        return self.is_playing or (self.match is not None and (player in self.at_table or not self.lobby.is_open))

    def enter(self, channel: Channel) -> None:
        self.presence.add(channel, {*self.players, self.lobby.host})
        self._idle.cancel()
        if self.match and (person := self.match.person(channel.player)):
            self.match.set_online(person, True)
        if self.is_playing:
            self._join_table(channel.player)
        self.show_room()
        if self.match and self.shows_table_to(channel.player):
            send_table(self.match, [channel], self.match.opening())
        if self.ready:
            self._spawn(self._review())

    def leave(self, channel: Channel) -> None:
        if channel not in self.presence.channels:
            return
        self.presence.remove(channel)
        if not self.presence.is_online(channel.player):
            if self.match and (person := self.match.person(channel.player)):
                self.match.set_online(person, False)
            else:
                self.at_table.discard(channel.player)
            if channel.player in (self.lobby.host, *self.lobby.members):
                self._spawn(self._after_grace())
        self.show_room()
        if not self.presence.channels:
            self._idle = asyncio.get_running_loop().call_later(limits.IDLE_SECONDS, self.close)

    def close(self) -> list[asyncio.Task[None]]:
        """Leaves memory. Returns the tasks that are winding up."""
        self._is_closed = True
        self._idle.cancel()
        for channel in self.presence.channels:
            channel.close(TRY_AGAIN)
        self.presence.channels = []
        for task in self._tasks:
            task.cancel()
        if self.match:
            self.match.close()
        self._forget(self)
        return list(self._tasks)

    async def handle(self, channel: Channel, message: messages.FromPage) -> None:
        """Raises `Refused`, having changed nothing, if the message cannot be obeyed."""
        if message.type == "ping":
            channel.send(messages.Pong().model_dump_json())
            return
        if self.match and (person := self.match.person(channel.player)) and person.is_away:
            self.match.set_online(person, True)
            self.show_room()
        if message.type in _AT_THE_TABLE:
            await self._handle_at_table(channel.player, message)
        else:
            async with self._changing:
                await self._handle_in_lobby(channel.player, message)
                await self._start_if_ready()
                self.show_room()

    async def begin(self, opening: Opening | None = None) -> None:
        """Starts the first game of a room that has no lobby, unless it has begun."""
        async with self._changing:
            if self.match is None:
                await self._start(opening)

    async def change(self, changed: Callable[[Lobby], Lobby]) -> None:
        """For what is asked from outside the room's own pages."""
        async with self._changing:
            await self._save(changed(self.lobby))
            if self.match:
                self.match.last_deal = self.lobby.last_deal
        await self._review()

    def show_room(self) -> None:
        send_room(self)

    def show_table(self, happened: Sequence[Event] = (), only: PersonSeat | None = None) -> None:
        pages = self.presence.pages_of(only.player) if only else self.presence.channels
        if self.match:
            send_table(self.match, [one for one in pages if self.shows_table_to(one.player)], happened)

    async def count_game(self) -> None:
        self.finishes = await self._store.read(partial(rooms.finishes_in, room=self.lobby.id))

    async def drop_game(self) -> None:
        """It was ended before any deal was, so there is nothing to keep."""
        async with self._changing:
            game, lobby = self.lobby.game, replace(self.lobby, game=None)

            def write(connection: Connection) -> None:
                lobby.save(connection)
                games.remove(connection, game or "")

            await self._store.write(write)
            self.lobby, self.match = lobby, None
        self.show_room()

    async def _handle_at_table(self, player: str, message: messages.FromPage) -> None:
        match = self.match
        if match is None or (person := match.person(player)) is None:
            raise Refused("stale" if match is None and self.may(player, "play") else "not-seated")
        if isinstance(message, messages.Act):
            person.answer(message.prompt, message.action)
        elif isinstance(message, messages.SetToggles):
            await match.set_toggles(person, message.toggles)
        elif message.type == "back":
            self.show_table(only=person)
        elif not self.lobby.is_open:
            raise Refused("forbidden", "only a game in a room for friends is ended by agreement")
        else:
            match.vote(person, to_end=message.type == "end")
            self.show_room()
        match.wake()

    async def _handle_in_lobby(self, player: str, message: messages.FromPage) -> None:
        lobby = self.lobby
        if self.is_playing:
            raise Refused("stale" if message.type in ("rematch", "not-ready", "lobby") else "already-started")
        if message.type == "rematch":
            return await self._get_ready(player)
        if not lobby.is_open:
            raise Refused("already-started")
        if isinstance(message, messages.Join):
            # With nobody here to free a seat, those who have all gone would keep a full room shut.
            is_deserted = not self.host and player not in lobby.members
            kept = lobby.without(*list(lobby.members)[lobby.rules.players - 1 :]) if is_deserted else lobby
            await self._save(kept.joined(player, message.name))
        elif message.type == "leave":
            await self._save(lobby.without(player))
        elif message.type in ("lobby", "not-ready"):
            self.ready.discard(player)
        elif not self.may(player, "configure"):
            raise Refused("not-host")
        elif isinstance(message, messages.Configure):
            await self._save(lobby.configured(message.settings, self._site))
            self.ready.clear()  # they were ready for another game than this
        elif isinstance(message, messages.Remove):
            if not 0 <= message.member < len(lobby.members):
                raise Refused("stale")
            await self._save(lobby.without(list(lobby.members)[message.member]))
            self.ready.discard(player)  # or the game could start before the seat is filled
        else:
            return await self._start()
        self.at_table.discard(player)
        return None

    async def _get_ready(self, player: str) -> None:
        if self.lobby.back is not None or not self.finishes:
            raise Refused("stale")
        if player not in self.lobby.members:
            if self.match is None or (person := self.match.person(player)) is None:
                raise Refused("not-seated")
            await self._save(self.lobby.joined(player, person.name))
        self.ready.add(player)
        self.at_table.discard(player)

    async def _save(self, lobby: Lobby) -> None:
        await self._store.write(lobby.save)
        self.lobby = lobby
        self.ready &= lobby.members.keys()

    async def _start_if_ready(self) -> None:
        present = {player for player in self.lobby.members if not self._is_absent(player)}
        if self.is_playing or not present <= self.ready or not any(map(self.presence.is_online, present)):
            return
        try:
            await self._start()
        except Refused as refused:  # such as a full disk: they are told, and can ask again
            self.ready.clear()
            for channel in self.presence.channels:
                if channel.player in present:
                    channel.send(refused.as_json())

    async def _start(self, opening: Opening | None = None) -> None:
        """Draws the seats and deals, or takes up the opening. Bots stand in for members who have gone."""
        lobby = self.lobby
        playing = lobby.without(*filter(self.presence.is_gone, lobby.members)) if lobby.is_open else lobby
        if not playing.members:
            raise Refused("not-seated")
        seating = playing.draw_seats(self._site, opening.seat if opening else None)
        check_room_for([one.name for one in seating if one.is_bot], self._site)
        if opening:
            game, record, moves = None, opening.record, opening.moves
        else:
            game = self._site.new_game(lobby.rules)
            record, moves = Record.from_game(game), []
        record = replace(record, names=tuple(one.name for one in seating))
        saved = SavedGame(new_id(), secrets.token_hex(32), seating, record, moves)
        lobby = replace(lobby, game=saved.id)

        def write(connection: Connection) -> None:
            games.add(connection, saved, opening is not None)
            lobby.save(connection)
            rooms.add_game(connection, lobby.id, saved.id)
            if opening:
                take_overs.add(connection, saved.id, opening.step)

        await self._store.write(write)
        if self._is_closed:  # the room that is loaded in its place plays the game
            return
        self.lobby, self.ready = lobby, set()
        self._play(saved, game, {})
        self.show_room()

    def _play(self, saved: SavedGame, game: Game | None, toggles: rooms.SavedToggles) -> None:
        match = self.match = Match(saved, game, toggles, self.lobby.settings, self._site, self._store, self)
        match.last_deal = self.lobby.last_deal
        self.at_table = {person.player for person in match.people}
        for player in dict.fromkeys(channel.player for channel in self.presence.channels):
            self._join_table(player)
            if person := match.person(player):
                match.set_online(person, True)
        self._spawn(match.run())

    def _join_table(self, player: str) -> None:
        self.at_table.add(player)
        if self.match and player in self.lobby.members and not self.match.person(player):
            self.match.give_bot_seat_to(player, self.lobby.members[player])

    def _is_absent(self, player: str) -> bool:
        """Gone, or with a page open but not heard from since their clock ran out."""
        person = self.match and self.match.person(player)
        return self.presence.is_gone(player) or bool(person and person.has_lapsed)

    async def _after_grace(self) -> None:
        await asyncio.sleep(GRACE + 0.1)
        await self._review()

    async def _review(self) -> None:
        """Who is here has changed, and so perhaps the host, or who is waited for."""
        async with self._changing:
            await self._start_if_ready()
        self.show_room()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        """After a failure the pages reconnect, and the room is loaded afresh from what was saved."""
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _log.error("a room failed", exc_info=error)
            for channel in self.presence.channels:
                channel.send(Refused("broken").as_json())
            self.close()
