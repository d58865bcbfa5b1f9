"""Rows that cannot be read. Each is named in the log and to whoever asks for it, and is left as it is."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from sqlalchemy import Column, Connection, Select, type_coerce
from sqlalchemy.types import NullType

from jantaku.server.refusal import Refused

_log = logging.getLogger(__name__)


class Damaged(Refused):
    """Raising one logs it, once for each row and cause."""

    def __init__(self, table: str, id: object, cause: object) -> None:
        row = f"{table}/{id}"
        super().__init__("damaged", f"{row} is damaged, and was left as it is", 409, row=row)
        _log_once(row, " ".join(str(cause).split())[:200])


@contextmanager
def decoding(table: str, id: object) -> Iterator[None]:
    """Around the reading of one row: a value that does not decode raises `Damaged`."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise Damaged(table, id, error) from None


def readable_rows(
    connection: Connection, query: Select[*tuple[Any, ...]], id: Column[Any], check: Callable[[Any], object] = bool
) -> tuple[list[Any], list[Any]]:
    """The rows that decode, with their columns as attributes, and the ids of the others. The query selects `id`.

    `check` raises ValueError for a row that decodes, and yet makes no sense.
    """
    columns, dialect = query.selected_columns, connection.dialect
    decoders = {name: one.type.dialect_impl(dialect).result_processor(dialect, None) for name, one in columns.items()}
    raw = query.with_only_columns(*(type_coerce(one, NullType()) for one in columns), maintain_column_froms=True)
    rows, unreadable = [], []
    for stored in connection.execute(raw):
        values = dict(zip(decoders, stored, strict=True))
        try:
            with decoding(id.table.name, values[id.name]):
                decoded = {name: decode(values[name]) for name, decode in decoders.items() if decode}
                check(row := SimpleNamespace(**values | decoded))
        except Refused:  # damaged, or stored by a newer Jantaku
            unreadable.append(values[id.name])
        else:
            rows.append(row)
    return rows, unreadable


@lru_cache(10_000)
def _log_once(row: str, cause: str) -> None:
    _log.warning("the database's row %s is damaged, and was left as it is: %r", row, cause)
