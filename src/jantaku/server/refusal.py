"""How the server says no: a code that the page translates, and an HTTP status."""

from collections.abc import Sequence
from typing import Any

from jantaku.server.messages import Problem

_STATUSES = {
    "forbidden": 403,
    "not-seated": 403,
    "not-found": 404,
    "no-such-room": 404,
    "stale": 409,
    "too-large": 413,
    "too-fast": 429,
    "too-many-rooms": 429,
    "broken": 500,
    "disk-full": 507,
}


class Refused(Exception):
    """Raise this in any route or message handler, and the caller is sent a `Problem`."""

    def __init__(self, code: str, detail: str = "", status: int | None = None, /, **values: object) -> None:
        """`values` fill the slots of the page's translation."""
        super().__init__(code, detail)
        self.code = code
        self.detail = detail.encode(errors="replace").decode()  # it may quote a lone surrogate
        self.values = values
        self.status = status or _STATUSES.get(code, 400)

    def __reduce__(self) -> tuple[Any, ...]:
        """A refusal comes back from a worker process whole."""
        return Refused, (self.code,), vars(self)

    @classmethod
    def invalid(cls, errors: Sequence[Any]) -> "Refused":
        """Names the first of Pydantic's errors."""
        where = ".".join(map(str, errors[0]["loc"]))
        return cls("bad-request", f"{where}: {errors[0]['msg']}".lstrip(": ")[:200])

    def as_json(self) -> str:
        return Problem.model_validate(self.values | {"code": self.code, "detail": self.detail}).model_dump_json()
