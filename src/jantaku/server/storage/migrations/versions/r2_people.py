"""A person may have several browsers, and the keys of links are stored hashed."""

from hashlib import sha256

from alembic import op
from sqlalchemy import Column, Float, String

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "browsers",
        Column("id", String, primary_key=True),
        Column("person", String, nullable=False, index=True),
    )
    link_keys = op.create_table(
        "link_keys",
        Column("hash", String, primary_key=True),
        Column("subject", String, nullable=False, index=True),
        Column("purpose", String, nullable=False),
        Column("browser", String),
        Column("salt", String),
        Column("created", Float, nullable=False),
    )
    connection = op.get_bind()
    connection.exec_driver_sql("PRAGMA secure_delete = ON")  # or the keys would stay in the file's free pages
    for table in ("clubs", "sheets"):
        rows = connection.exec_driver_sql(f"SELECT id, CAST(key AS BLOB), created FROM {table}")
        hashes = [
            {"hash": sha256(key).hexdigest()[:32], "subject": id, "purpose": "write", "created": created}
            for id, key, created in rows
        ]
        op.bulk_insert(link_keys, hashes)
        with op.batch_alter_table(table) as altered:
            altered.drop_column("key")
            altered.create_index(f"ix_{table}_owner", ["owner"])
