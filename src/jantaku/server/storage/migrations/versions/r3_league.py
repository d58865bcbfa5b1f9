"""A club has members, seasons and imports that can be undone. Each name in its games becomes a member."""

import json
import re
import secrets
import unicodedata
from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Connection, Date, Float, ForeignKey, Integer, String

revision = "3"
down_revision = "2"

_CJK = "[\u3005-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U0003ffff]"


def upgrade() -> None:
    op.create_table(
        "club_members",
        Column("id", Integer, primary_key=True),
        _club_of("club_members"),
        *(Column(name, String, nullable=False) for name in ("name", "country", "number", "team")),
        Column("is_active", Boolean, nullable=False),
        Column("merged_into", Integer, index=True),
    )
    member = ForeignKey("club_members.id", ondelete="CASCADE", name="fk_member_names_member")
    op.create_table(
        "member_names",
        Column("club", String, primary_key=True),
        Column("spelling", String, primary_key=True),
        Column("key", String, nullable=False, index=True),
        Column("member", Integer, member, nullable=False, index=True),
    )
    op.create_table(
        "club_seasons",
        Column("id", String, primary_key=True),
        _club_of("club_seasons"),
        Column("name", String, nullable=False),
        Column("since", Date),
        Column("until", Date),
        Column("min_games", Integer, nullable=False),
        Column("best", Integer),
    )
    op.create_table(
        "club_imports",
        Column("id", Integer, primary_key=True),
        _club_of("club_imports"),
        Column("name", String, nullable=False),
        Column("created", Float, nullable=False),
        Column("is_in_force", Boolean, nullable=False, server_default="0"),
        Column("added", Integer, nullable=False),
        Column("changed", Integer, nullable=False),
        Column("newcomers", String, nullable=False),
        Column("replacements", String, nullable=False),
        sqlite_autoincrement=True,
    )
    op.add_column("clubs", Column("stamp", Integer, nullable=False, server_default="0"))
    op.add_column("club_games", Column("rules", String))
    op.add_column("club_games", Column("batch", Integer))
    op.add_column("club_games", Column("label", String, nullable=False, server_default=""))
    op.add_column("club_games", Column("is_removed", Boolean, nullable=False, server_default="0"))
    op.create_index("ix_club_games_batch", "club_games", ["batch"])
    op.create_index("ix_club_games_in_order", "club_games", ["club", "is_removed", "date", "id", "batch"])

    connection = op.get_bind()
    for (club,) in connection.exec_driver_sql("SELECT id FROM clubs").all():
        _enrol_players(connection, club)
    _mark_other_presets(connection)


def _club_of(table: str) -> Column[str]:
    key = ForeignKey("clubs.id", ondelete="CASCADE", name=f"fk_{table}_club")
    return Column("club", String, key, nullable=False, index=True)


def _enrol_players(connection: Connection, club: str) -> None:
    """Names are one player's exactly where they were before, so the standings stay. Damaged rows are left alone."""
    ids: dict[str, int] = {}

    def member(name: str) -> int:
        spelling = unicodedata.normalize("NFKC", name).casefold()
        if spelling not in ids:
            id = ids[spelling] = 1 + secrets.randbits(52)
            key = re.sub(f"(?<={_CJK}) (?={_CJK})", "", spelling)
            connection.exec_driver_sql(
                "INSERT INTO club_members VALUES (?, ?, ?, '', '', '', 1, NULL)", (id, club, name)
            )
            connection.exec_driver_sql("INSERT INTO member_names VALUES (?, ?, ?, ?)", (club, spelling, key, id))
        return ids[spelling]

    games = "SELECT id, CAST(finishes AS BLOB) FROM club_games WHERE club = ? ORDER BY date, id"
    for id, text in connection.exec_driver_sql(games, (club,)).all():
        try:
            finishes: list[dict[str, Any]] = [
                one | {"member": None if one.get("is_bot") else member(one["name"])} for one in json.loads(text)
            ]
        except (ValueError, TypeError, KeyError, AttributeError):
            continue
        connection.exec_driver_sql("UPDATE club_games SET finishes = ? WHERE id = ?", (json.dumps(finishes), id))
    playing = "SELECT CAST(names AS BLOB) FROM sheets WHERE club = ? AND NOT is_over"
    for (text,) in connection.exec_driver_sql(playing, (club,)).all():
        try:
            for name in json.loads(text):
                member(name)
        except (ValueError, TypeError):
            continue


def _mark_other_presets(connection: Connection) -> None:
    preset_of = "SELECT json_extract(rules, '$.preset') FROM {} WHERE id = {} AND json_valid(rules)"
    played = f"coalesce(({preset_of.format('sheets', 'reference')}), (SELECT preset FROM games WHERE id = reference))"
    connection.exec_driver_sql(
        f"UPDATE club_games SET rules = json_object('preset', {played}, 'changes', json('{{}}')) "
        f"WHERE {played} != ({preset_of.format('clubs', 'club_games.club')})"
    )
