"""Folders of records to compressed shards, on all cores. Memory holds one shard for each worker."""

import json
import logging
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jantaku.encoding import layout
from jantaku.env.recorded import record_columns
from jantaku.files import write_file
from jantaku.records import Failure, Record
from jantaku.records.files import RecordFile, record_files
from jantaku.rules import Rules, given_rules
from jantaku.runner.workers import ThisProcess, Workers, checked_jobs, cores, results_in_order
from jantaku.text import printable

NAME = "jantaku-dataset"
VERSION = 1
MANIFEST = "dataset.json"
_SHARDS = "shard-*.npz"
_FILES = 16  # in a task: about 10,000 rows, or 50 MB before compression
_MAX_ROWS = 16_384  # a file may hold many games, so a task may make several shards
_COMPRESSION = 3  # zlib's level: higher ones are much slower on planes
_log = logging.getLogger("jantaku.env")


@dataclass(frozen=True, slots=True)
class DatasetSummary:
    """What `write_dataset` wrote."""

    games: int
    rows: int
    shards: list[str]  # their paths, in order
    skipped: list[tuple[str, str]]  # the name of each record that was left out, and why


class _Shard(NamedTuple):
    """One that still lacks `games`: a game's number depends on all the shards before it."""

    path: Path
    games: list[tuple[str, int]]  # each one's name and rows


class _Done(NamedTuple):
    files: int
    shards: list[_Shard]
    skipped: list[tuple[str, str]]


class _Encoder:
    def __init__(self, drafts: Path, rules: Rules | None, hidden: bool) -> None:
        self._drafts, self._rules, self._hidden = drafts, rules, hidden

    def run(self, task: tuple[int, list[RecordFile]]) -> _Done:
        first, files = task
        done = _Done(len(files), [], [])
        games: list[tuple[str, dict[str, NDArray[Any]]]] = []

        def flush() -> None:
            path = self._drafts / f"{first}-{len(done.shards)}"
            _write(path, "w", {column: [arrays[column] for _, arrays in games] for column in games[0][1]})
            done.shards.append(_Shard(path, [(name, len(arrays["actions"])) for name, arrays in games]))
            games.clear()

        for name, record in (found for file in files for found in file.games(self._rules)):
            arrays = self._columns(record) if isinstance(record, Record) else str(record)
            if isinstance(arrays, str):
                done.skipped.append((name, arrays))
                continue
            games.append((name, arrays))
            if sum(len(arrays["actions"]) for _, arrays in games) >= _MAX_ROWS:
                flush()
        if games:
            flush()
        return done

    def close(self) -> None:
        """It holds nothing."""

    def _columns(self, record: Record) -> dict[str, NDArray[Any]] | str:
        try:
            arrays = record_columns(record, hidden=self._hidden)
        except Failure as failure:
            return str(failure)
        return arrays if len(arrays["actions"]) else "it has no decision"


def write_dataset(
    paths: Iterable[str | PathLike[str]] | str | PathLike[str],
    folder: str | PathLike[str],
    *,
    hidden: bool = False,
    rules: Rules | str | None = None,
    jobs: int | None = None,
    overwrite: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> DatasetSummary:
    """Writes ``.npz`` shards with a row for each decision in these records, as ``jantaku dataset`` does.

    A record that cannot be read or does not verify is skipped, with a warning of the ``jantaku.env`` logger.
    `on_progress` is given the files done and the files in all. Raises ValueError for unusable input.
    """
    folder, jobs, rules = Path(folder), checked_jobs(jobs), None if rules is None else given_rules(rules)
    old = [*folder.glob(_SHARDS), *folder.glob(MANIFEST)]
    if old and not overwrite:
        raise ValueError(f"{folder} holds a dataset already: overwrite it, or name another folder")
    own = {path.resolve() for path in old}
    files = record_files([paths] if isinstance(paths, str | PathLike) else paths)
    files = [file for file in files if not (own and isinstance(file.source, Path) and file.source.resolve() in own)]
    if not files:
        raise ValueError("there are no files to read")

    folder.mkdir(parents=True, exist_ok=True)
    # Nothing is replaced until all is written.
    with TemporaryDirectory(prefix=".jantaku-", dir=folder) as drafts:
        tasks = [(first, files[first : first + _FILES]) for first in range(0, len(files), _FILES)]
        make, width = partial(_Encoder, Path(drafts).resolve(), rules, hidden), min(jobs or cores(), len(tasks))
        with closing(ThisProcess(make()) if width == 1 else Workers(make, width)) as pool:
            shards, skipped = _gather(results_in_order(pool, tasks), len(files), on_progress or (lambda *_: None))
        if not shards:
            raise ValueError("none of the files holds a record to learn from")
        for path in old:
            path.unlink()
        names = [_SHARDS.replace("*", f"{number:05}") for number in range(len(shards))]
        for shard, name in zip(shards, names, strict=True):
            shard.path.replace(folder / name)

    games = [game for shard in shards for game in shard.games]
    summary = DatasetSummary(len(games), sum(rows for _, rows in games), [str(folder / n) for n in names], skipped)
    header = {"format": NAME, "version": VERSION, "planes": layout.VERSION}
    contents = asdict(summary) | {"shards": names, "names": [name for name, _ in games]}
    write_file(folder / MANIFEST, json.dumps(header | contents, indent=1) + "\n")
    return summary


def _gather(
    results: Iterator[_Done], total: int, on_progress: Callable[[int, int], None]
) -> tuple[list[_Shard], list[tuple[str, str]]]:
    shards, skipped, files, games = [], [], 0, 0
    on_progress(files, total)
    for done in results:
        for shard in done.shards:
            numbers = [np.full(rows, number, np.int64) for number, (_, rows) in enumerate(shard.games, games)]
            _write(shard.path, "a", {"games": numbers})
            games += len(numbers)
        for name, reason in done.skipped:
            _log.warning("Skipped %s", printable(f"{name}: {reason}"))
        shards += done.shards
        skipped += done.skipped
        files += done.files
        on_progress(files, total)
    return shards, skipped


def _write(path: Path, mode: Any, columns: dict[str, list[NDArray[Any]]]) -> None:
    """As `np.savez_compressed` would write each column's parts joined, but with no copy and no time stamp."""
    with zipfile.ZipFile(path, mode, zipfile.ZIP_DEFLATED, compresslevel=_COMPRESSION) as archive:
        for column, parts in columns.items():
            header = np.lib.format.header_data_from_array_1_0(parts[0])
            header["shape"] = (sum(map(len, parts)), *parts[0].shape[1:])
            with archive.open(f"{column}.npy", "w") as member:
                np.lib.format.write_array_header_1_0(member, header)
                for part in parts:
                    member.write(part.data.cast("B"))
