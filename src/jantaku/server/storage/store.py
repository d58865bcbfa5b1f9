"""The SQLite database: opening it, and transactions that are on disk when they return."""

import asyncio
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from jantaku.files import locked
from jantaku.server.refusal import Refused
from jantaku.server.storage import migrations
from jantaku.server.storage.workers import BackgroundWorkers

T = TypeVar("T")
_Write = tuple[Callable[[Connection], Any], asyncio.Future[Any]]
FILE_NAME = "jantaku.sqlite"
LOCK_NAME = "jantaku.lock"
# A quota or a network drive reports an I/O error where a local disk reports that it is full.
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


class DiskFull(Refused):
    """Nothing of the transaction was written."""

    def __init__(self) -> None:
        super().__init__("disk-full")


class Store:
    """`reading` and `writing` block, so they are for plain ``def`` routes. Coroutines await `read` and `write`."""

    def __init__(self, directory: Path) -> None:
        """A database that cannot be used raises ValueError, and is left as it was."""
        self.path = directory / FILE_NAME
        version = migrations.version_of(self.path)
        self._folder_lock = ExitStack()
        self._folder_lock.enter_context(lock_folder(directory))
        self.engine = engine_of(self.path)
        # It also keeps a checkpoint apart from the next write. Before 3.51.3, SQLite could lose data if they met.
        self._write_lock = threading.Lock()
        self._writer = ThreadPoolExecutor(1, "writer")
        self.workers = BackgroundWorkers()
        self._queue: list[_Write] = []
        self._flushing: asyncio.Task[None] | None = None
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._open(version)
            on_failure.pop_all()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Every query inside sees the same moment."""
        with self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, with no other writer between its reads and its writes. May raise `DiskFull`."""
        try:
            with self._write_lock, self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        except DBAPIError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _NO_ROOM:
                raise DiskFull from error
            raise

    @contextmanager
    def in_turn(self) -> Iterator[Connection]:
        """`writing`, for one step of many. It then rests for longer than it took, since a lock keeps no queue."""
        with self.writing() as connection:
            began = time.monotonic()
            yield connection
        time.sleep(3 * (time.monotonic() - began))

    def read_in_worker(self, work: Callable[..., T], *arguments: object) -> T:
        """Calls ``work(connection, *arguments)`` in another process, as `BackgroundWorkers.run` does."""
        return self.workers.run(partial(_read, self.path.absolute(), work), *arguments)

    async def read(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.reading() as connection:
                return work(connection)

        return await asyncio.to_thread(run)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Writes that arrive together share one wait for the disk. `work` may be rolled back and run again."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append((work, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return await done

    def close(self) -> None:
        self._writer.shutdown()
        self.workers.close()
        self.engine.dispose()
        self._folder_lock.close()

    def _open(self, version: int) -> None:
        try:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                if version < migrations.VERSION:
                    migrations.upgrade(connection)
                # Finds a read-only file now, and not at the first move.
                connection.exec_driver_sql("DELETE FROM alembic_version WHERE 0")
        except DBAPIError as error:
            raise ValueError(f"cannot use {FILE_NAME}: {error.orig}") from None

    async def _flush(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            await self._commit(batch)

    async def _commit(self, batch: list[_Write]) -> None:
        def run() -> list[Any]:
            with self.writing() as connection:
                return [work(connection) for work, _ in batch]

        try:
            results = await asyncio.get_running_loop().run_in_executor(self._writer, run)
        except Exception as error:
            if len(batch) > 1:  # the one at fault must not fail the others
                for one in batch:
                    await self._commit([one])
            elif not batch[0][1].cancelled():
                batch[0][1].set_exception(error)
        else:
            for (_, done), result in zip(batch, results, strict=True):
                with suppress(asyncio.InvalidStateError):
                    done.set_result(result)


def lock_folder(directory: Path) -> AbstractContextManager[object]:
    """Rooms live in one server's memory, so two servers would each play their own moves in one game."""
    if directory.is_file():
        raise ValueError("it is a file, not a folder")
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    return locked(directory / LOCK_NAME, "another Jantaku is using it: stop that one, or give this one another --data")


def database_in(directory: Path) -> Path:
    """One that is there, and that this Jantaku can read."""
    if not migrations.version_of(path := directory / FILE_NAME):
        raise ValueError("it has no database: give the server's folder as --data")
    return path


def engine_of(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 30},
        max_overflow=-1,  # or fifteen slow readers would leave a move no connection to be written by
        hide_parameters=True,
    )
    event.listen(engine, "connect", _configure)
    return engine


_workers_engine = cache(engine_of)


def _read(path: Path, work: Callable[..., T], *arguments: object) -> T:
    with _workers_engine(path).begin() as connection:
        connection.exec_driver_sql("BEGIN")
        return work(connection, *arguments)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # the driver would otherwise begin late, and never for a read or a new table
    connection.text_factory = partial(str, errors="replace")  # one garbled value would otherwise fail its whole query
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain flush stops at the disk's own cache
    connection.execute("PRAGMA foreign_keys = ON")
