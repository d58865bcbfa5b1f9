"""Who takes part: adding, changing and removing players, and reading a pasted list."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from jantaku.club.events.event import Event, Player, Status
from jantaku.club.events.refusals import EventError
from jantaku.club.names import MAX_NAME, name_key, tidy_name
from jantaku.club.seating.plans import MAX_PLAYERS
from jantaku.club.spreadsheet.grid import read_grids

_DETAILS = ("country", "federation_number", "team")
_HEADINGS = {
    "name": r"(player|full)?name|players?|名前|氏名|選手名?|姓名|名字|选手|玩家",
    "first": r"(first|given)name|forename",
    "last": r"(last|family)name|surname",
    "country": r"country|nationality|nation|国|国籍|国家",
    "federation_number": r"(ema|federation|member)(number|no|nr|id)?|number|会員番号|登録番号|会员号|注册号",
    "team": r"team(name)?|チーム名?|队伍|队名|团队",
}


class Listed(NamedTuple):
    players: list[Player]
    ignored: list[str]  # the headings of other columns


def enrolled(event: Event, players: Iterable[Player]) -> Event:
    """A name that is already on the roster keeps its number and status, and takes any details that are given."""
    numbers = {name_key(player.name): number for number, player in event.players.items()}
    changed: dict[int, Player] = {}
    last = event.last_player
    for player in map(_checked, players):
        if (number := numbers.get(name_key(player.name))) is None:
            last += 1
            numbers[name_key(player.name)], changed[last] = last, player
        else:
            given = {detail: value for detail in _DETAILS if (value := getattr(player, detail))}
            changed[number] = replace(changed.get(number) or event.players[number], **given)
    if len(numbers) > MAX_PLAYERS:
        raise EventError("full", most=MAX_PLAYERS)
    return event.with_players(changed)


def with_player(event: Event, number: int | None, player: Player) -> Event:
    """Changes a player, or with no number adds one."""
    player = _checked(player)
    if any(name_key(other.name) == name_key(player.name) for one, other in event.players.items() if one != number):
        raise EventError("name-taken", name=player.name)
    if number is None:
        return enrolled(event, [player])
    event.player(number)
    return event.with_players({number: player})


def with_status(event: Event, numbers: Iterable[int], status: Status) -> Event:
    return event.with_players({number: replace(event.player(number), status=status) for number in numbers})


def without_player(event: Event, number: int) -> Event:
    name = event.player(number).name
    has_seat = any(
        number in (*round.seated, *round.byes, *(round.cut.finalists if round.cut else ())) for round in event.rounds
    )
    if has_seat or any(penalty.player == number for penalty in event.penalties.values()):
        raise EventError("has-seat", name=name)
    return replace(event, players={one: player for one, player in event.players.items() if one != number})


def read_roster(text: str) -> Listed:
    """One name to a row, or columns under headings. Titles above the headings are passed over. May raise CsvError."""
    lines = read_grids(text.encode(errors="replace"), _column)[0].lines
    filled = [(number, row) for number, cells in lines if any(row := [*map(tidy_name, cells)])]
    filled = [(number, row) for number, row in filled if not row[0].startswith("```")]  # pasted from a chat
    start = next((nth for nth, (_, row) in enumerate(filled) if _is_headings(row)), None)
    if start is None:
        for number, row in filled:
            if sum(map(bool, row)) > 1 or re.search("[,;|]", max(row)):
                raise EventError("roster-headings", row=number)
        headings, filled = ["name"], [(number, [max(row)]) for number, row in filled]
    else:
        headings = filled[start][1]
        filled = [(number, row) for number, row in filled[start:] if row != headings]
    columns = [_column(heading) for heading in headings]
    for nth, column in enumerate(columns):
        if column and column in columns[:nth]:
            raise EventError("roster-column-twice", value=headings[nth][:60])
    players: dict[str, Player] = {}
    for number, row in filled:
        if any(row[len(columns) :]):
            raise EventError("roster-cells", row=number)
        player = _listed(dict(zip(columns, row, strict=False)), number)
        if players.setdefault(name_key(player.name), player) is not player:
            raise EventError("roster-twice", row=number, name=player.name)
    if not players:
        raise EventError("roster-empty")
    return Listed([*players.values()], [heading for heading in headings if heading and not _column(heading)])


def _listed(cells: dict[str, str], row: int) -> Player:
    given = cells.get("first") or cells.get("name", "")  # "Name" beside "Surname" is the first name
    family = cells.get("last") or (cells.get("name", "") if cells.get("first") else "")
    name = f"{given} {family}".strip()
    if not 0 < len(name) <= MAX_NAME:
        raise EventError("roster-name", row=row, most=MAX_NAME)
    country, number, team = (cells.get(detail, "") for detail in _DETAILS)
    return Player(name, country, number, team)


def _column(heading: str) -> str:
    word = re.sub(r"[\W_]", "", name_key(heading))
    return next((column for column, words in _HEADINGS.items() if re.fullmatch(words, word)), "")


def _is_headings(row: Sequence[str]) -> bool:
    return any(_column(cell) in ("name", "last") for cell in row)


def _checked(player: Player) -> Player:
    name, country, number, team = (tidy_name(getattr(player, field)) for field in ("name", *_DETAILS))
    if not 0 < len(name) <= MAX_NAME:
        raise EventError("name", most=MAX_NAME)
    if max(len(country), len(number), len(team)) > MAX_NAME:
        raise EventError("detail", most=MAX_NAME)
    return replace(player, name=name, country=country, federation_number=number, team=team)
