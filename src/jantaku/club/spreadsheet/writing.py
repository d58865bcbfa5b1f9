"""Standings and games as CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from jantaku.club.roster import Member
from jantaku.club.standings import ClubGame, PlayerRecord

# A spreadsheet runs a cell that begins with one of these, unless an apostrophe comes first.
# The apostrophe itself is guarded too, so that the import can take exactly one off again.
GUARDED = tuple("=+-@＝＋－＠'")
GAME_COLUMNS = ("game", "date", "player", "score", "place", "result", "bot")
_PLACES = ("firsts", "seconds", "thirds", "fourths")


def standings_csv(records: Iterable[PlayerRecord], players: int, members: Mapping[int, Member]) -> bytes:
    rows: list[Sequence[object]] = [
        (
            *("rank", "player", "games", "total", "mean result", "mean place", *_PLACES[:players]),
            *("deals", "win rate", "deal-in rate", "riichi rate", "rating", "country", "number", "team"),
        )
    ]
    for one in records:
        member = members.get(one.member or 0) or Member(0, one.name)
        rows.append(
            (
                *(one.rank, as_text(one.name), one.games, one.total, one.mean_result, str(one.mean_place)),
                *(*one.places[:players], one.tally.deals, *([f"{rate}%" for rate in one.percentages] or [""] * 3)),
                *(one.rating, *map(as_text, (member.country, member.number, member.team))),
            )
        )
    return csv_file(rows)


def games_csv(games: Iterable[ClubGame]) -> bytes:
    """A row for each player of each game, in the form that the import reads."""
    rows: list[Sequence[object]] = [GAME_COLUMNS]
    for number, game in enumerate(games, 1):
        rows += [
            (number, game.date, as_text(finish.name), finish.score, finish.place, finish.result, "yes" * finish.is_bot)
            for finish in game.finishes
        ]
    return csv_file(rows)


def as_text(typed: str) -> str:
    """For every cell that holds what a user typed."""
    return "'" + typed if typed.startswith(GUARDED) else typed


def csv_file(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons finds no formula inside a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file without the mark for a local code page
