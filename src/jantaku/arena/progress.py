"""A match's totals on disk, from which it goes on after an interruption, in this release or a later one."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

import msgspec

import jantaku
from jantaku.arena.results import Totals
from jantaku.files import write_file
from jantaku.records.stored_rules import StoredRules
from jantaku.rules import Rules

NAME = "jantaku-progress"
VERSION = 2  # 1 had no round robin, and reads as it is
MAX_BYTES = 1 << 28  # a thousand cores, each far ahead of one slow game, take a third of this


class Setup(msgspec.Struct):
    """All that decides how a match's games go. Games of two setups are never added up."""

    bots: tuple[str, ...]
    code_hashes: dict[str, str] = msgspec.field(name="editions")  # by bot
    rules: StoredRules
    seed: int
    games: int
    move_time: float

    def difference(self, now: "Setup") -> str:
        """Why games that were saved under this setup are no part of that match, if they are not."""
        for name in ("bots", "seed", "games", "move_time"):
            if getattr(self, name) != getattr(now, name):
                return f"it has {name.replace('_', '-')} {json.dumps(getattr(self, name)):.200}"
        if now.rules.rules() not in (self.rules.rules(), _as_today(self.rules)):
            return "it has other rules"
        changed = [bot for bot in now.bots if self.code_hashes.get(bot) != now.code_hashes[bot]]
        return f"{changed[0]} has changed since" if changed else ""


def _as_today(saved: StoredRules) -> Rules:
    """The saved rules, with their preset's values for the options that came later."""
    rules = saved.rules()
    return Rules.preset(saved.preset, **{option: getattr(rules, option) for option in saved.options})


class Progress(msgspec.Struct):
    tag: str  # begins the names of the match's records
    setup: Setup
    totals: Totals

    @classmethod
    def begin(cls, setup: Setup) -> "Progress":
        return cls(digest([setup.bots, setup.code_hashes, setup.rules, setup.seed])[:8], setup, Totals(setup.games))


def load(path: Path) -> Progress | None:
    """None if the file is ours, but damaged. Raises ValueError for any other that is not ours to replace."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES)
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != NAME:
        raise ValueError(f"{path} is not a match's saved progress: delete it, or name another file")
    if (version := document.get("version")) not in range(1, VERSION + 1):
        newer = "a newer one may read it"
        raise ValueError(f"{path} is version {version!r:.20}, and this Jantaku reads version {VERSION}: {newer}")
    if document.pop("checksum", None) != digest(document):
        return None
    try:
        progress = msgspec.convert(document, Progress, str_keys=True)
        progress.setup.rules.rules()
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return progress


def save(path: Path, progress: Progress) -> None:
    """Replaces the file in one step, so that a kill leaves the old one whole."""
    header = {"format": NAME, "version": VERSION, "release": jantaku.__version__}
    document = header | msgspec.to_builtins(progress, str_keys=True)
    try:
        write_file(path, json.dumps(document | {"checksum": digest(document)}) + "\n")
    except PermissionError:
        # Windows refuses while anyone reads the old one, and the next save will do.
        if os.name != "nt":
            raise


def digest(facts: Any) -> str:
    """Files are named and checked by this, so it must never change."""
    text = json.dumps(facts, sort_keys=True, default=msgspec.structs.asdict)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
