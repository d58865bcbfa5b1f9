"""One game's places and results, from its players' cells or from a paper slip."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from jantaku.club.names import MAX_NAME, spelling, tidy_name
from jantaku.club.spreadsheet.cells import is_in_full, plain, read_points, read_thousands
from jantaku.club.spreadsheet.columns import Row
from jantaku.club.spreadsheet.refusals import CsvError
from jantaku.club.spreadsheet.writing import GUARDED
from jantaku.club.standings import Finish
from jantaku.game.standings import standings
from jantaku.rules import Rules
from jantaku.scoring.payments import STICK

_MOST_LEFT_STICKS = 10
_ODD = 100  # tied leaders who share sticks may differ by so much
_YES_OR_NO = dict.fromkeys(("yes", "true", "1"), True) | dict.fromkeys(("", "no", "false", "0"), False)


class Units(NamedTuple):
    """Which of a file's columns are in thousands of points, like 61.2."""

    scores: bool = False
    results: bool = False


def read_finishes(players: Sequence[Row], rules: Rules, units: Units) -> tuple[Finish, ...]:
    """By seat. What the cells leave out is worked out under `rules`. Raises CsvError."""
    first, names = players[0].number, [_name(player) for player in players]
    has_results = any(player.get("result") for player in players)
    has_scores = not has_results or any(player.get("score") for player in players)
    scores = _points(players, "score", units.scores) if has_scores else []
    if len(players) != rules.players:
        raise CsvError("players", first, count=len(players), players=rules.players, value=", ".join(names))
    bots = [_is_bot(player) for player in players]
    people = [spelling(name) if not bot else None for name, bot in zip(names, bots, strict=True)]
    for seat, person in enumerate(people):
        if person and person in people[:seat]:
            raise CsvError("name-twice", players[seat].number, value=names[seat])
    penalties = [_penalty(player) for player in players]

    results = _points(players, "result", units.results) if has_results else []
    if not has_results and units.scores and _could_be_results(scores, penalties, rules):
        scores, results = [], scores
    if scores:
        sticks = _sticks(players)
        _check_scores(players, scores, sticks, rules, is_free=has_results and not units.scores)
        worked_out = standings(scores, sticks, penalties, rules)
        finishes = [Finish("", one.score, one.place, one.result) for one in worked_out]
    if results:
        results = _with_penalties(results, penalties, first)
        if not scores:
            before = [result + penalty for result, penalty in zip(results, penalties, strict=True)]
            finishes = [Finish("", None, 1 + sum(other > own + _ODD for other in before), 0) for own in before]
        places = _places(players, scores) or [finish.place for finish in finishes]
        stated = zip(finishes, places, results, strict=True)
        finishes = [replace(finish, place=place, result=result) for finish, place, result in stated]
    return tuple(replace(one, name=name, is_bot=bot) for one, name, bot in zip(finishes, names, bots, strict=True))


def _name(player: Row) -> str:
    name = tidy_name(player.get("player"))
    if name.startswith("'") and name[1:].startswith(GUARDED):
        name = name[1:]
    if not 0 < len(name) <= MAX_NAME:
        raise CsvError("name", player.number, most=MAX_NAME)
    return name


def _is_bot(player: Row) -> bool:
    answer = _YES_OR_NO.get(plain(player.get("bot")))
    if answer is None:
        raise CsvError("bot", player.number, value=player.get("bot"))
    return answer


def _points(players: Sequence[Row], field: str, is_in_thousands: bool) -> list[int]:
    read = read_thousands if is_in_thousands else read_points
    return [read(player.get(field), player.number) for player in players]


def _penalty(player: Row) -> int:
    """The points that it takes away, whichever its sign. A bare 1 may be a count of chombos, and is refused."""
    if not (cell := player.get("penalty")):
        return 0
    if is_in_full(cell):
        return abs(read_points(cell, player.number))
    if not -100 * STICK < (points := read_thousands(cell, player.number)) <= 0:
        raise CsvError("penalty", player.number, value=cell)
    return -points


def _sticks(players: Sequence[Row]) -> int:
    """Left on the table, as a count or in points."""
    given = {read_points(player.get("sticks"), player.number) for player in players if player.get("sticks")} - {0}
    value = max(given, default=0)
    count = value // STICK if value % STICK == 0 else value
    if len(given) > 1 or not 0 <= count <= _MOST_LEFT_STICKS:
        raise CsvError("sticks", players[0].number, value=value)
    return count


def _could_be_results(points: list[int], penalties: list[int], rules: Rules) -> bool:
    """Whether they add up to nothing, and lie as far apart as uma puts them."""
    if sum(points) == -sum(penalties):
        points = [one + penalty for one, penalty in zip(points, penalties, strict=True)]
    gaps = zip(pairwise(sorted(points, reverse=True)), pairwise(rules.uma), strict=True)
    is_apart = all(high - low <= _ODD or high - low >= more - less for (high, low), (more, less) in gaps)
    return is_apart and -_MOST_LEFT_STICKS * STICK <= sum(points) <= 0


def _check_scores(players: Sequence[Row], scores: list[int], sticks: int, rules: Rules, is_free: bool) -> None:
    """The sum is free in a game that brings its own results, since it may have had other rules."""
    first, total, expected = players[0].number, sum(scores), rules.start_points * rules.players - sticks * STICK
    for player, score in zip(players, scores, strict=True):
        if score % 100 and score < max(scores) - 1:  # only winners who share sticks have odd points
            raise CsvError("hundreds", player.number, value=score)
    left = _MOST_LEFT_STICKS if rules.leftover_sticks == "nobody" and not sticks else 0
    if total % 100 if is_free else expected - total not in range(0, left * STICK + 1, STICK):
        raise CsvError("sum" if total else "zero-sum", first, total=total, expected=expected)


def _with_penalties(results: list[int], penalties: list[int], row: int) -> list[int]:
    """Results that already have the penalties in them fall short of nothing by that much."""
    if sum(results) > 0:
        raise CsvError("results", row, total=sum(results))
    if sum(results) <= -sum(penalties):
        return results
    return [result - penalty for result, penalty in zip(results, penalties, strict=True)]


def _places(players: Sequence[Row], scores: list[int]) -> list[int]:
    """Those that the cells give, if any. Equal scores may share a place or be ranked."""
    if not any(player.get("place") for player in players):
        return []
    found = [re.fullmatch(r"([1-4])(?:st|nd|rd|th|位|着|[.,]0*)?", plain(player.get("place"))) for player in players]
    places = [int(one[1]) if one else 0 for one in found]
    ranked = [1 + sum(other < place for other in places) for place in places]
    if set(places) == set(range(1, max(places) + 1)):  # some sheets write a tie as 1, 2, 2, 3
        places = ranked
    for seat, (player, place) in enumerate(zip(players, places, strict=True)):
        best, worst = 1, len(players)
        if scores:
            own = scores[seat]
            shared = _ODD if places.count(place) > 1 else 1
            best, worst = 1 + sum(other > own + shared for other in scores), sum(other >= own - 1 for other in scores)
        if not best <= place <= worst:
            raise CsvError("places", player.number)
    for player, place, rank in zip(players, places, ranked, strict=True):
        if place != rank:
            raise CsvError("places", player.number)
    return places
