"""Which of a file's games a club already has, as they are or before a correction."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jantaku.club.spreadsheet.reading import Ignored, Listed
from jantaku.club.standings import ClubGame

_MOST_COMPARED = 200  # games of one day between the same players


class Held(NamedTuple):
    """A game that the club has."""

    id: int
    game: ClubGame
    batch: int | None  # the import that brought it
    label: str
    is_removed: bool


@dataclass
class Comparison:
    new: list[Listed] = field(default_factory=list)
    known: list[Listed] = field(default_factory=list)
    changed: list[tuple[Held, Listed]] = field(default_factory=list)
    ignored: list[Ignored] = field(default_factory=list)


def compare(listed: Sequence[Listed], held: Sequence[Held]) -> Comparison:
    """Each held game answers for at most one of the file's. Players must have their `member` on both sides."""
    matcher = _Matcher(listed, held)
    matcher.pair(lambda game: (game.date, _scores(game)))
    matcher.pair(lambda game: (game.date, _results(game)))
    # Four friends often play again on one night, so a game between them is a correction only on more evidence.
    imported_before = {old.batch for old, _ in matcher.pairs} - {None}
    matcher.pair(_table, lambda old, one: len((_scores(old.game) or set()) & (_scores(one.game) or set())) >= 2)
    matcher.pair(_table, lambda old, one: old.batch in imported_before and old.label == one.label)
    matcher.pair(lambda game: (_scores(game),), lambda old, _: old.batch in imported_before)  # another date
    matcher.pair(_numbers, lambda old, one: len(_table(old.game)[1] - _table(one.game)[1]) == 1)  # another name

    comparison = Comparison(new=matcher.unpaired, ignored=matcher.repeats)
    for old, one in sorted(matcher.pairs, key=lambda pair: (pair[1].sheet, pair[1].row)):
        if old.is_removed:
            comparison.ignored.append(Ignored("taken-out", one.sheet, one.row))
        elif _is_same(old.game, one):
            comparison.known.append(one)
        else:
            comparison.changed.append((old, one))
    return comparison


class _Matcher:
    def __init__(self, listed: Sequence[Listed], held: Sequence[Held]) -> None:
        self.pairs: list[tuple[Held, Listed]] = []
        self.unpaired: list[Listed] = []
        self.repeats: list[Ignored] = []
        self._free = {old.id: old for old in sorted(held, key=lambda old: old.is_removed)}
        seen = set()
        for one in listed:
            key = one.game.date, one.label, _scores(one.game) or _results(one.game)
            if key in seen:
                self.repeats.append(Ignored("repeat", one.sheet, one.row))
            else:
                seen.add(key)
                self.unpaired.append(one)

    def pair(
        self, key: Callable[[ClubGame], tuple[Hashable, ...]], fits: Callable[[Held, Listed], bool] = lambda *_: True
    ) -> None:
        """Pairs games that have equal keys and fit. A key that ends in None is unknown."""
        if not self._free or not self.unpaired:
            return
        alike = defaultdict(list)
        for old in self._free.values():
            alike[key(old.game)].append(old)
        waiting, self.unpaired = self.unpaired, []
        for one in waiting:
            others = [] if (own := key(one.game))[-1] is None else alike.get(own, [])
            nth = next((nth for nth, old in enumerate(others[:_MOST_COMPARED]) if fits(old, one)), None)
            if nth is None:
                self.unpaired.append(one)
            else:
                self.pairs.append((self._free.pop(others.pop(nth).id), one))


def _scores(game: ClubGame) -> frozenset[tuple[int | str, int | None]] | None:
    return None if game.finishes[0].score is None else frozenset((one.player, one.score) for one in game.finishes)


def _results(game: ClubGame) -> frozenset[tuple[int | str, int]]:
    return frozenset((one.player, one.result) for one in game.finishes)


def _table(game: ClubGame) -> tuple[Hashable, frozenset[int | str]]:
    return game.date, frozenset(one.player for one in game.finishes)


def _numbers(game: ClubGame) -> tuple[Hashable, ...]:
    return game.date, *sorted(one.result if one.score is None else one.score for one in game.finishes)


def _is_same(old: ClubGame, one: Listed) -> bool:
    """Results that were only worked out may differ, as after a change of the club's rules."""
    new = one.game
    if old.date != new.date or ((one.states_results or not _scores(new)) and _results(old) != _results(new)):
        return False
    return not _scores(new) or _scores(old) == _scores(new)
