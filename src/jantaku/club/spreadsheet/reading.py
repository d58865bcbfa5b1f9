"""Past results from a spreadsheet: a row for each game, or a row for each player of each game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from jantaku.club.spreadsheet.cells import DateOrder, date_order, is_in_full, plain, read_date, read_points
from jantaku.club.spreadsheet.columns import OF_A_GAME, SEATS, Listing, Row, column_of, read_listing
from jantaku.club.spreadsheet.finishes import Units, read_finishes
from jantaku.club.spreadsheet.grid import read_grids
from jantaku.club.spreadsheet.refusals import CsvError
from jantaku.club.standings import ClubGame
from jantaku.rules import Rules
from jantaku.scoring.payments import STICK

_TOTALS = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt|average|mean|[合总總小]?[計计]|平均|累計)\W*")
_SEAT_OF = {label: seat for seat, labels in enumerate(SEATS) for label in labels}


class Listed(NamedTuple):
    """A game, and where the file has it."""

    game: ClubGame
    sheet: str
    row: int
    label: str  # that tells it from the day's other games, if the file has one
    states_results: bool  # or a penalty, so that the scores are not all that it says


class Ignored(NamedTuple):
    reason: str  # sheet, column, totals, no-players, repeat or taken-out
    sheet: str = ""
    row: int = 0
    value: str = ""


@dataclass
class Reading:
    games: list[Listed] = field(default_factory=list)
    ignored: list[Ignored] = field(default_factory=list)


def read_games(data: bytes, rules: Rules, order: DateOrder | None = None) -> Reading:
    """All the file's games and all that was passed over, or a CsvError that names the first bad row."""
    reading, listings, errors = Reading(), {}, []
    for grid in read_grids(data, column_of):
        try:
            listings[grid.name] = read_listing(grid)
        except CsvError as error:
            error.sheet = grid.name
            errors.append(error)
            if grid.lines:
                reading.ignored.append(Ignored("sheet", grid.name))
    if errors and not listings:
        raise max(errors, key=lambda error: error.reason != "header")
    order = order or date_order(row.get("date") for listing in listings.values() for row in listing.rows)
    for sheet, listing in listings.items():
        try:
            _SheetReader(sheet, listing, order, reading).read(rules)
        except CsvError as error:
            error.sheet = sheet
            raise
    if not reading.games:
        raise CsvError("empty")
    return reading


class _SheetReader:
    def __init__(self, sheet: str, listing: Listing, order: DateOrder | None, reading: Reading) -> None:
        self._sheet, self._listing, self._order, self._reading = sheet, listing, order, reading

    def read(self, rules: Rules) -> None:
        self._reading.ignored += [Ignored("column", self._sheet, value=one[:60]) for one in self._listing.unread]
        games = list(self._row_a_player() if ("player", 0) in self._listing.columns else self._row_a_game())
        units = _units([players for _, _, players in games])
        for day, label, players in games:
            game = ClubGame(day, read_finishes(players, rules, units))
            states_results = any(player.get("result") or player.get("penalty") for player in players)
            self._reading.games.append(Listed(game, self._sheet, players[0].number, label, states_results))

    def _dated_rows(self) -> Iterator[tuple[date, str, Row]]:
        above: dict[str, str] = {}
        for row in self._listing.rows:
            if reason := _why_no_game(row):
                self._reading.ignored.append(Ignored(reason, self._sheet, row.number))
                continue
            # A merged cell is saved in its first row alone.
            above = {name: row.get(name) or above.get(name, "") for name in ("date", "round", "table", "game")}
            label = " ".join(filter(None, (plain(above[name]) for name in ("round", "table", "game"))))
            yield read_date(above["date"], row.number, self._order), label[:60], row

    def _row_a_game(self) -> Iterator[tuple[date, str, list[Row]]]:
        for day, label, row in self._dated_rows():
            seats = [{(name, 0): cell for (name, of), cell in row.cells.items() if of == seat} for seat in range(1, 5)]
            shared = {("sticks", 0): row.get("sticks")}
            yield day, label, [Row(row.number, cells | shared) for cells in seats if any(cells.values())] or [row]

    def _row_a_player(self) -> Iterator[tuple[date, str, list[Row]]]:
        games: dict[tuple[date, str], list[Row]] = {}
        seen = set()
        for day, label, row in self._dated_rows():
            own = day, label, *(cell for (name, _), cell in row.cells.items() if cell and name not in OF_A_GAME)
            if own in seen and not row.get("bot"):
                self._reading.ignored.append(Ignored("repeat", self._sheet, row.number))
            else:
                seen.add(own)
                games.setdefault((day, label), []).append(row)
        return ((day, label, _in_seat_order(players)) for (day, label), players in games.items())


def _why_no_game(row: Row) -> str | None:
    names = [cell for (name, _), cell in row.cells.items() if cell and name == "player"]
    has_date = any(character.isdigit() for character in row.get("date"))
    labels = [row.get(name) for name in OF_A_GAME] + names * (not has_date and len(names) == 1)
    if any(_TOTALS.fullmatch(plain(label)) for label in labels if label):
        return "totals"
    has_points = any(cell for (name, _), cell in row.cells.items() if name in ("score", "result"))
    return None if names or (has_date and has_points) else "no-players"


def _in_seat_order(players: list[Row]) -> list[Row]:
    if not any(player.get("seat") for player in players):
        return players
    seats: dict[int, Row] = {}
    for player in players:
        seat = _SEAT_OF.get(plain(player.get("seat")))
        if seat is None or seat in seats:
            raise CsvError("seat", player.number, value=player.get("seat"))
        seats[seat] = player
    return [seats[seat] for seat in sorted(seats)]


def _units(games: list[list[Row]]) -> Units:
    """A column is in thousands if none of its values would be a thousand points in full."""
    rows = [row for players in games for row in players]
    scores, results = (not any(is_in_full(row.get(name)) for row in rows) for name in ("score", "result"))
    if results and not scores and all(re.fullmatch(r"-?\d*", row.get("result")) for row in rows):
        # Without uma, close scores do give results of a few hundred points.
        points = [read_points(row.get("score"), row.number) for row in rows if row.get("score")]
        results = max(points) - min(points) >= 2 * STICK
    return Units(scores, results)
