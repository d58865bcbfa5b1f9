"""A room in memory: its pages, what they ask, and what each is told."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from jantaku.game import Game
from jantaku.game.events import Event
from jantaku.records import Record
from jantaku.server import limits, messages
from jantaku.server.links import new_id
from jantaku.server.messages import Member, RoomMessage
from jantaku.server.refusal import Refused
from jantaku.server.rooms import seats
from jantaku.server.rooms.brains import check_room_for
from jantaku.server.rooms.channel import REFUSED, TRY_AGAIN, Channel
from jantaku.server.rooms.lobby import Lobby
from jantaku.server.rooms.match import Match
from jantaku.server.rooms.seats import Person, Seat
from jantaku.server.site import Site
from jantaku.server.storage import games
from jantaku.server.storage.games import Opening, SavedGame
from jantaku.server.storage.store import Store

_log = logging.getLogger(__name__)


class Room:
    """Everything that must last is saved before it is shown, so a room can leave memory at any moment."""

    def __init__(
        self, lobby: Lobby, saved: SavedGame | None, site: Site, store: Store, forget: Callable[["Room"], None]
    ) -> None:
        self.lobby = lobby
        self.match: Match | None = None
        self.channels: list[Channel] = []
        self._site = site
        self._store = store
        self._forget = forget
        self._changing = asyncio.Lock()  # held from reading the lobby until its change is saved
        self._rematch: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        if saved:
            check_room_for([one.name for one in saved.seats if one.is_bot and not saved.is_over], site)
            self._play(saved, None)
        self._idle = asyncio.get_running_loop().call_later(limits.IDLE_SECONDS, self.close)

    def enter(self, channel: Channel) -> None:
        own = [other for other in self.channels if other.player == channel.player]
        if not self._belongs(channel.player) and len(self._spectators()) >= limits.MAX_SPECTATORS:
            raise Refused("too-many-connections", f"a room takes {limits.MAX_SPECTATORS} spectators")
        self._idle.cancel()
        self.channels.append(channel)
        if len(own) >= limits.MAX_TABS:
            own[0].send(Refused("too-many-connections").as_json())
            own[0].close(REFUSED)
            self.channels.remove(own[0])
        if self.match and (person := self._person(channel.player)):
            self.match.set_online(person, True)
        self.show_room()
        self._send_table([channel], self.match.opening() if self.match else [])

    def leave(self, channel: Channel) -> None:
        if channel not in self.channels:
            return
        self.channels.remove(channel)
        if self.match and (person := self._person(channel.player)) and not self._is_online(channel.player):
            self.match.set_online(person, False)
            if self.match.is_over:
                self._spawn(self._rematch_without_leavers())
        self.show_room()
        if not self.channels:
            self._idle = asyncio.get_running_loop().call_later(limits.IDLE_SECONDS, self.close)

    def close(self) -> list[asyncio.Task[None]]:
        """Leaves memory. Returns the tasks that are winding up."""
        self._idle.cancel()
        for channel in self.channels:
            channel.close(TRY_AGAIN)
        self.channels = []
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
        elif message.type in ("act", "toggles", "back", "rematch"):
            await self._handle_at_table(channel.player, message)
        else:
            async with self._changing:
                await self._handle_in_lobby(channel.player, message)

    async def _handle_at_table(self, player: str, message: messages.FromPage) -> None:
        match, person = self.match, self._person(player)
        if match is None or person is None:
            raise Refused("not-seated")
        if person.is_away:
            match.set_online(person, True)
            self.show_room()
        if isinstance(message, messages.Act):
            person.answer(message.prompt, message.action)
        elif isinstance(message, messages.SetToggles):
            person.toggles = message.toggles
            self.show_table(only=person)
        elif message.type == "back":
            self.show_table(only=person)
        elif not match.is_over:
            raise Refused("stale")
        else:
            self._rematch.add(player)
            self.show_room()
            await self._rematch_if_agreed()
        match.wake()

    async def _handle_in_lobby(self, player: str, message: messages.FromPage) -> None:
        lobby = self.lobby
        if self.match:
            raise Refused("already-started")
        if isinstance(message, messages.Join):
            lobby = lobby.joined(player, message.name)
        elif message.type == "leave":
            lobby = lobby.without(player)
        elif player != lobby.host:
            raise Refused("not-host")
        elif isinstance(message, messages.Configure):
            lobby = lobby.configured(message.settings, self._site)
        elif isinstance(message, messages.Remove):
            if not 0 <= message.member < len(lobby.members):
                raise Refused("stale")
            lobby = lobby.without(list(lobby.members)[message.member])
        else:
            await self.start(lobby)
            return
        await self._store.write(lobby.save)
        self.lobby = lobby
        self.show_room()

    async def start(self, lobby: Lobby, opening: Opening | None = None) -> None:
        """Draws the seats and deals, or takes up the opening."""
        if not lobby.members:
            raise Refused("not-seated")
        seating = lobby.draw_seats(self._site, opening.seat if opening else None)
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

        await self._store.write(write)
        self.lobby, self._rematch = lobby, set()
        self._play(saved, game)
        self.show_room()

    def show_room(self) -> None:
        lobby, match = self.lobby, self.match
        if match:
            players = [seat.player if isinstance(seat, Person) else None for seat in match.seats]
            members = [self._member(one, seat.name, seat) for one, seat in zip(players, match.seats, strict=True)]
        else:
            players = [*lobby.members]
            members = [self._member(player, name) for player, name in lobby.members.items()]
        seat_count, spectators = len(members) if match else lobby.rules.players, len(self._spectators())
        for channel in self.channels:
            text = RoomMessage(
                id=lobby.id,
                link=channel.link,
                phase="lobby" if match is None else "over" if match.is_over else "playing",
                solo=lobby.solo,
                settings=lobby.settings,
                players=seat_count,
                members=members,
                you=players.index(channel.player) if channel.player in players else None,
                is_host=channel.player == lobby.host,
                spectators=spectators,
                game=lobby.game,
                paused="disk-full" if match and match.is_paused else None,
            ).model_dump_json()
            if text != channel.room_text:
                channel.room_text = text
                channel.send(text)

    def show_table(self, happened: Sequence[Event] = (), only: Person | None = None) -> None:
        self._send_table([one for one in self.channels if only is None or one.player == only.player], happened)

    def _send_table(self, channels: list[Channel], happened: Sequence[Event]) -> None:
        if self.match is None or not channels:
            return
        public = self.match.public_snapshot(happened)
        texts: dict[Person | None, str] = {}
        for channel in channels:
            person = self._person(channel.player)
            if person not in texts:
                texts[person] = self.match.message(person, public, happened).model_dump_json()
            channel.send(texts[person])

    def _play(self, saved: SavedGame, game: Game | None) -> None:
        match = self.match = Match(saved, game, self.lobby.settings, self._site, self._store, self)
        for person in match.people:
            if self._is_online(person.player):
                match.set_online(person, True)
        self._spawn(match.run())

    async def _rematch_if_agreed(self) -> None:
        """Bots take the seats of those who have left."""
        async with self._changing:
            if self.match and self._rematch:
                gone = [one.player for one in self.match.people if one.is_away and not one.is_online]
                staying = self.lobby.without(*gone)
                if staying.members and self._rematch.issuperset(staying.members):
                    await self.start(staying)

    async def _rematch_without_leavers(self) -> None:
        await asyncio.sleep(seats.GRACE + 0.1)
        with suppress(Refused):  # they are told why when they ask again
            await self._rematch_if_agreed()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        """After a failure the pages reconnect, and the room is loaded afresh from what was saved."""
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _log.error("a room failed", exc_info=error)
            for channel in self.channels:
                channel.send(Refused("broken").as_json())
            self.close()

    def _member(self, player: str | None, name: str, seat: Seat | None = None) -> Member:
        return Member(
            name=name,
            is_bot=player is None,
            is_host=player == self.lobby.host,
            is_online=player is None or self._is_online(player),
            is_away=isinstance(seat, Person) and seat.is_away,
            wants_rematch=player in self._rematch,
        )

    def _person(self, player: str) -> Person | None:
        return next((one for one in self.match.people if one.player == player), None) if self.match else None

    def _is_online(self, player: str) -> bool:
        return any(channel.player == player for channel in self.channels)

    def _belongs(self, player: str) -> bool:
        return player in self.lobby.members or player == self.lobby.host

    def _spectators(self) -> list[Channel]:
        return [channel for channel in self.channels if channel.player not in self.lobby.members]
