"""Why an import refuses a file. Each reason has a key, by which pages translate it."""

PROBLEMS = {
    "size": "a file takes at most {most} MB",
    "unpacked": "a workbook takes at most {most} MB once unpacked: keep only the sheets of results",
    "rows": "a file takes at most {rows} rows and {cells} cells",
    "workbook": "this workbook cannot be read: save it as .xlsx without a password, or as CSV UTF-8",
    "encoding": "this is not UTF-8 text: in the spreadsheet, save it as CSV UTF-8",
    "quotes": "a quotation mark is not closed, or stands in the wrong place",
    "header": "no row names the columns: write date, player 1, score 1, player 2, ... or game, date, player, score",
    "column-twice": "there are two columns for {value}",
    "column-missing": "there is no column for {value}",
    "empty": "there is no game below the header",
    "cells": "there are more cells than columns: a number or a name with a separator in it needs quotes",
    "name": "a player needs a name of 1 to {most} characters",
    "name-twice": "{value} is in this game twice",
    "players": "the club's rules are for {players} players, and this game has {count} ({value})",
    "points": "{value!r} is not a number of points: write them in full, like 32400",
    "date": "{value!r} is not a date: write it like 2025-03-14",
    "date-order": "{value!r} could be read in more than one order: say which",
    "sum": "the scores add up to {total}, and under the club's rules they make {expected}",
    "hundreds": "{value} is not in hundreds of points",
    "zero-sum": "the scores add up to 0: name the column result if they include uma, or else write them in full",
    "penalty": "{value!r} is not a penalty in points: write it like -20000",
    "sticks": "{value} is not a number of riichi sticks left on the table",
    "seat": "{value!r} is not a free seat: write East, South, West and North once in each game",
    "results": "the results add up to {total}, and a game's results never make more than 0",
    "places": "the places do not follow the scores",
    "bot": "{value!r} should be yes or no",
}


class CsvError(ValueError):
    """Nothing of the file can be imported. `row` counts from 1, as a spreadsheet does; 0 means the whole file."""

    def __init__(self, reason: str, row: int = 0, **details: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.row = row
        self.sheet = ""  # of a workbook
        self.details = {name: value[:60] if isinstance(value, str) else value for name, value in details.items()}

    def __str__(self) -> str:
        where = f"{self.sheet}: " * bool(self.sheet) + f"row {self.row}: " * bool(self.row)
        return where + PROBLEMS[self.reason].format(**self.details)
