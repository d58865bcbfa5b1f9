"""A club's members, and which of them a typed name means."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from jantaku.club.names import name_key, spelling


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str
    country: str = ""
    number: str = ""  # in a federation
    team: str = ""
    is_active: bool = True  # offered for new games


class Roster:
    def __init__(self, names: Iterable[tuple[str, Member]] = ()) -> None:
        """Each member comes with every name that they have had."""
        self._by_spelling: dict[str, Member] = {}
        self._by_key: dict[str, Member] = {}
        for name, member in names:
            self.add(name, member)

    def add(self, name: str, member: Member) -> None:
        self._by_spelling[spelling(name)] = member
        self._by_key.setdefault(name_key(name), member)

    def find(self, name: str) -> Member | None:
        return self._by_spelling.get(spelling(name)) or self._by_key.get(name_key(name))

    def nearest(self, name: str) -> str:
        """The member whose name this may be a slip for, or nothing."""
        close = get_close_matches(name_key(name), self._by_key, 1, 0.65)
        return self._by_key[close[0]].name if close else ""
