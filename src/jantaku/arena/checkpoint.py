"""Keeps what a match has played: its records, and the progress that the same command goes on from."""

import logging
from itertools import chain
from pathlib import Path
from time import monotonic

from msgspec.structs import replace

from jantaku.arena.match import Match, Played
from jantaku.arena.progress import Progress, Setup, digest, load, save
from jantaku.files import write_file
from jantaku.records.formats import SUFFIXES
from jantaku.records.stored_rules import StoredRules

_SAVE_SECONDS = 1.0
_log = logging.getLogger("jantaku.arena")


class Checkpoint:
    """Writes nothing until `open` has found what there is to go on from."""

    def __init__(self, match: Match, games: int, code_hashes: dict[str, str], logs: Path | None) -> None:
        self.match, self._logs = match, logs
        self._setup = Setup(match.bots, code_hashes, StoredRules.of(match.rules), match.seed, games, match.move_time)
        self.progress = Progress.begin(self._setup)
        self._file: Path | None = None
        self._saved_at = -_SAVE_SECONDS

    def open(self, place: Path | None, restart: bool) -> None:
        """`place` is a file, or a folder with a file for each match. Raises ValueError if it cannot be used."""
        if place and place.is_dir():
            self._search(place, restart)
        elif place:
            if not place.parent.is_dir():
                raise ValueError(f"there is no folder {place.parent} to save progress in")
            if place.exists() and (obstacle := self._take(place, restart)):
                raise ValueError(f"cannot go on from {place}, as {obstacle}: restart, or name another file")
            self._file = place
        if self._logs:
            self._logs.mkdir(parents=True, exist_ok=True)

    def add(self, played: Played) -> None:
        if self._logs:
            write_file(self._log_path(self.progress, played.number), played.record.encode())
        self.progress.totals.add(self.match, played.number, played.seats)
        # Saved only here, between games: an interruption in the middle of adding one is then harmless.
        if self._file and monotonic() - self._saved_at >= _SAVE_SECONDS:
            save(self._file, self.progress)
            self._saved_at = monotonic()

    def finish(self) -> None:
        if self._file:
            self._file.unlink(missing_ok=True)

    def _search(self, folder: Path, restart: bool) -> None:
        """Files are named by the command alone, so that a later release finds them too."""
        match, setup = self.match, self._setup
        rules, logs = [match.rules.name, match.rules.changes()], [str(self._logs), match.log_format]
        command = digest([match.bots, rules, match.seed, setup.games, match.move_time, match.folder, logs])
        self._file = folder / f"{command}-{self.progress.tag}.json"
        note = ""
        for path in sorted(folder.glob(f"{command}-*.json")):
            if not (obstacle := self._take(path, restart)):
                self._file = path
                return
            note = f"Beginning anew: cannot go on from {path}, as {obstacle}."
        if note:
            _log.warning(note)

    def _take(self, path: Path, restart: bool) -> str:
        """Goes on from this file, or says why not. A file that is not ours is refused even on a restart."""
        saved = load(path)
        if restart:
            return ""
        if saved is None:
            return "it is damaged"
        if difference := saved.setup.difference(self._setup):
            return difference
        numbers = chain(range(saved.totals.added), saved.totals.ahead)
        if self._logs and not all(self._log_path(saved, number).exists() for number in numbers):
            return f"some of its games have no record in {self._logs}"
        # A preset may have gained an option since, and the match ends under the rules that it began with.
        self.progress, self.match = saved, replace(self.match, rules=saved.setup.rules.rules())
        return ""

    def _log_path(self, progress: Progress, number: int) -> Path:
        assert self._logs and self.match.log_format
        return self._logs / f"{progress.tag}-{number + 1:06}{SUFFIXES[self.match.log_format]}"
