"""Values that are stored as JSON, and come back as they were put in."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import msgspec
from pydantic import TypeAdapter
from sqlalchemy import Dialect, String, TypeDecorator

from jantaku.records import Record, read_record
from jantaku.records.model import NewerRecord
from jantaku.records.stored_rules import StoredRules
from jantaku.rules import Rules
from jantaku.server.refusal import Refused


class JsonOf(TypeDecorator[Any]):
    """The type's field names are thereby stored: renaming one takes a migration, and a new one needs a default."""

    impl = String
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return _adapter(self.kind).dump_json(value).decode()

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return _adapter(self.kind).validate_json("null" if value is None else value)


class EveryOption(TypeDecorator[Rules]):
    """Rules as a record holds them, so that no later preset or option alters them."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return msgspec.json.encode(StoredRules.of(value)).decode()

    def process_result_value(self, value: Any, dialect: Dialect) -> Rules:
        with _refusing_the_newer():
            return msgspec.json.decode(value, type=StoredRules).rules()


def stored_record(data: bytes) -> Record:
    with _refusing_the_newer():
        return read_record(data)


@contextmanager
def _refusing_the_newer() -> Iterator[None]:
    """A newer Jantaku can store a new rule option or version of the record without changing any table."""
    try:
        yield
    except NewerRecord as error:
        raise Refused("too-new", f"this cannot be opened: {error}", 409) from None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
