"""Reads a list of players that was pasted from a spreadsheet or a message."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from jantaku.club.events.event import Player
from jantaku.club.events.refusals import EventError
from jantaku.club.events.roster import DETAILS
from jantaku.club.names import MAX_NAME, name_key, tidy_name
from jantaku.club.spreadsheet.grid import read_grids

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
    country, number, team = (cells.get(detail, "") for detail in DETAILS)
    return Player(name, country, number, team)


def _column(heading: str) -> str:
    word = re.sub(r"[\W_]", "", name_key(heading))
    return next((column for column, words in _HEADINGS.items() if re.fullmatch(words, word)), "")


def _is_headings(row: Sequence[str]) -> bool:
    return any(_column(cell) in ("name", "last") for cell in row)
