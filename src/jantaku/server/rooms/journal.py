"""A game's referee together with what is saved of it. Each change is on the disk before it is made."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from jantaku.game import Game
from jantaku.records import Record
from jantaku.server.rooms.resume import make_move, resume
from jantaku.server.storage import games
from jantaku.server.storage.games import Move, SavedGame, Seating
from jantaku.server.storage.store import DiskFull, Store

RETRY_SECONDS = 2.0  # between attempts to write to a full disk


class Journal:
    def __init__(self, saved: SavedGame, game: Game | None, store: Store, on_pause: Callable[[], None]) -> None:
        """`game` is the referee of a new game. Without it, an unfinished game is taken up where it was."""
        self.saved = saved
        self.moves = saved.moves.copy()  # of the deal in play
        self.is_paused = False  # by a full disk; `on_pause` hears each change
        self._store = store
        self._on_pause = on_pause
        if game is None and not saved.is_over:
            game, self.moves = resume(saved)
        self._game = game

    @property
    def game(self) -> Game:
        assert self._game, "a game that was loaded after its end has no referee"
        return self._game

    async def drop_fallen_moves(self) -> None:
        """Those that a corrected rule no longer allows."""
        if self.moves != self.saved.moves:
            await self._save(partial(games.replace_moves, game=self.saved.id, made=self.moves))

    async def make(self, moves: list[Move]) -> None:
        await self._save(partial(games.add_moves, game=self.saved.id, first=len(self.moves), made=moves))
        self.moves += moves
        for move in moves:
            make_move(self.game, *move)

    async def record_deal(self, is_last: bool) -> None:
        """Moves the deal that has just ended into the record. After a restart the referee knows only later deals."""
        record, latest = self.saved.record, Record.from_game(self.game)
        ended, *begun = latest.deals[-1 if latest.final else -2 :]
        await self._advance(
            replace(record, deals=[*record.deals[:-1], ended, *([] if is_last else begun)], final=latest.final), is_last
        )

    async def stop_without_this_deal(self) -> None:
        record = self.saved.record
        await self._advance(replace(record, deals=record.deals[:-1]), is_last=True)

    async def reseat(self, seating: Seating) -> None:
        seats = [seating if one.seat == seating.seat else one for one in self.saved.seats]
        record = replace(self.saved.record, names=tuple(one.name for one in seats))
        saved = replace(self.saved, seats=seats, record=record)
        await self._save(partial(games.reseat, game=saved, seat=seating.seat))
        self.saved = saved

    async def retry(self, write: Callable[[], Awaitable[None]]) -> None:
        """Until the disk has room."""
        while True:
            try:
                await write()
                break
            except DiskFull:
                self._set_paused(True)
                await asyncio.sleep(RETRY_SECONDS)
        self._set_paused(False)

    async def _advance(self, record: Record, is_last: bool) -> None:
        advanced = replace(self.saved, record=record, moves=[], was_stopped=is_last and record.final is None)
        await self._save(partial(games.advance, game=advanced))
        self.saved, self.moves = advanced, []

    async def _save(self, work: Callable[[Connection], None]) -> None:
        await self.retry(partial(self._store.write, work))

    def _set_paused(self, is_paused: bool) -> None:
        if is_paused != self.is_paused:
            self.is_paused = is_paused
            self._on_pause()
