"""All that a run needs to go on: a NumPy archive with a JSON header, like the weights file."""

import zlib
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import BadZipFile

import msgspec
import numpy as np
from numpy.lib.npyio import NpzFile

from jantaku.bots.master.network import SHAPES, Array
from jantaku.bots.master.weights import Header, fingerprint, load_weights
from jantaku.files import locked, replacing
from jantaku.rules import Rules

VERSION = 1
_GROUPS = ("current", "average", "promoted", "demonstrations")


@dataclass
class Progress:
    rules: list[str]  # the mix that it trains under
    origin: str  # the fingerprint of the weights that it began from, or nothing
    seed: int
    version: int = VERSION
    rounds: int = 0
    decisions: int = 0  # with those that the first weights had learned from
    matched_at: int = 0  # the decisions at the last match
    core_hours: float = 0.0
    curve: list[dict[str, float]] = field(default_factory=list)


@dataclass
class Checkpoint:
    progress: Progress
    current: dict[str, Array] = field(default_factory=dict)  # the weights that learn
    average: dict[str, Array] = field(default_factory=dict)  # of the recent ones, which is steadier
    promoted: dict[str, Array] = field(default_factory=dict)
    demonstrations: dict[str, Array] = field(default_factory=dict)  # by number, until they have been copied

    def save(self, path: Path) -> None:
        arrays = {f"{group}/{name}": array for group in _GROUPS for name, array in getattr(self, group).items()}
        with replacing(path) as file:
            np.savez(file, header=np.array(msgspec.json.encode(self.progress).decode()), **arrays)


def load_checkpoint(path: Path) -> Checkpoint:
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as archive:
            checkpoint = Checkpoint(msgspec.json.decode(str(archive["header"]), type=Progress))
            if checkpoint.progress.version != VERSION:
                raise ValueError
            for key in archive.files[1:]:
                group, name = key.split("/")
                vars(checkpoint)[group][name] = archive[key]
        for weights in (checkpoint.current, checkpoint.average, checkpoint.promoted):
            if {name: array.shape for name, array in weights.items()} != (SHAPES if checkpoint.current else {}):
                raise ValueError
    except (ValueError, LookupError, TypeError, EOFError, BadZipFile, zlib.error):
        raise ValueError(f"{path} is damaged, or is from a newer Jantaku: --restart begins again") from None
    return checkpoint


def checkpoint_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.checkpoint")


def sole_run(output: Path) -> AbstractContextManager[object]:
    """Two runs would each write over the other's work."""
    output.parent.stat()  # or the lock would make a folder whose name was mistyped
    refusal = "another run is training it: stop that one, or choose another file"
    return locked(output.with_name(f"{output.name}.lock"), refusal)


def open_checkpoint(output: Path, mix: Sequence[Rules], origin: Path | None, seed: int, restart: bool) -> Checkpoint:
    """The run that was writing to `output`, or a new one. Raises ValueError rather than write over another's work."""
    weights, header = load_weights(origin) if origin else ({}, Header())
    progress = Progress(list(map(repr, mix)), fingerprint(weights) if origin else "", seed)
    if not restart and checkpoint_path(output).exists():
        saved = load_checkpoint(checkpoint_path(output))
        is_own = origin is not None and output.exists() and origin.samefile(output)
        for name, flag in (("rules", "--rules"), ("seed", "--seed"), *[("origin", "--from")] * (not is_own)):
            if getattr(saved.progress, name) != getattr(progress, name):
                raise ValueError(f"{output} was begun with another {flag}: choose another file, or --restart")
        return saved
    if not restart and output.exists() and not (origin and origin.samefile(output)):
        raise ValueError(f"{output} exists: go on from it with --from, or write over it with --restart")
    progress.decisions = progress.matched_at = header.decisions
    progress.core_hours = header.core_hours
    return Checkpoint(progress, weights, weights, weights)
