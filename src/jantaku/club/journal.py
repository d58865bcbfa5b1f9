"""Every change that was made to a scoresheet, in order, so that each can be undone."""

from collections.abc import Iterable

from jantaku.club.book import Book
from jantaku.club.entries import Change, Correction, Stop
from jantaku.club.refusals import EntryError
from jantaku.game.ledger import Position
from jantaku.rules import Rules

MAX_CHANGES = 1000  # a long game, with its riichi and some corrections, has about 60


class Journal:
    """What cannot happen raises `EntryError`, and changes nothing."""

    def __init__(self, rules: Rules, changes: Iterable[Change] = (), start: Position | None = None) -> None:
        self.rules = rules
        self.changes = list(changes)  # that were not undone
        self._start = start
        self._books = [Book()]  # before each change, and now
        for change in self.changes:
            self._books.append(self._books[-1].after(change, rules))
        self.reckoning = self._books[-1].worked_out(rules, start)

    def enter(self, change: Change) -> None:
        if len(self.changes) >= MAX_CHANGES:
            raise EntryError("full", most=MAX_CHANGES)
        if isinstance(change, Stop) and self.reckoning.is_over:
            raise EntryError("over")
        book = self._books[-1].after(change, self.rules)
        try:
            self.reckoning = book.worked_out(self.rules, self._start)
        except EntryError as error:
            if not isinstance(change, Correction) or (change.entry and error.line == change.line):
                error.line = None
            elif error.line is not None:  # number it as the sheet still stands
                error.line += len(self.reckoning.lines) - len(book.entries) + change.stop
            raise
        self._books.append(book)
        self.changes.append(change)

    def undo(self) -> None:
        if not self.changes:
            raise EntryError("nothing-to-undo")
        self.reckoning = self._books[-2].worked_out(self.rules, self._start)
        self._books.pop()
        self.changes.pop()
