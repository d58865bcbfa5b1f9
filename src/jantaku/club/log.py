"""What a log keeps of a penalty or a correction. A `Note` is stored as JSON: a new field needs a default."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

import msgspec

from jantaku.club.book import Line, Reckoning

SheetKind = Literal["penalty", "chombo", "correction", "undo"]
DeskKind = Literal[
    "referee-penalty", "pardon", "slip", "slip-dropped", "lock", "unlock", "replacement", "more-deals", "settings"
]
MAX_REASON = 200  # characters


@dataclass(frozen=True, slots=True, kw_only=True)
class Note:
    kind: SheetKind | DeskKind
    round: int = 0  # in an event
    tables: tuple[int, ...] = ()
    names: tuple[str, ...] = ()  # a table's, by seat; or those whom it is about
    points: int = 0
    removed: tuple[Line, ...] = ()  # from a sheet
    added: tuple[Line, ...] = ()
    before: tuple[int, ...] = ()  # the final results by seat, where the game was over
    after: tuple[int, ...] = ()


def sheet_note(kind: SheetKind, names: list[str], old: Reckoning, new: Reckoning) -> Note:
    before, after = (tuple(one.result for one in side.standings if side.is_over) for side in (old, new))
    removed: list[Line] = []
    added: list[Line] = []
    # In JSON, since a stored entry has lists where a new one has tuples.
    was, now = ([msgspec.json.encode(line.entry) for line in side.lines] for side in (old, new))
    for how, *ends in SequenceMatcher(None, was, now).get_opcodes():
        if how != "equal":
            removed += old.lines[ends[0] : ends[1]]
            added += new.lines[ends[2] : ends[3]]
    return Note(kind=kind, names=tuple(names), removed=tuple(removed), added=tuple(added), before=before, after=after)
