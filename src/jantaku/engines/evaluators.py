"""Any typed name as an evaluator, for hints and reviews."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from jantaku.bots import Evaluator, make_evaluator
from jantaku.rules import Rules

LOAD_TIME = 60.0  # seconds


@contextmanager
def open_evaluator(
    name: str, *, objective: Sequence[float] | None = None, load_time: float = LOAD_TIME, folder: str | None = None
) -> Iterator[Evaluator]:
    yield make_evaluator(name, objective=objective)


def why_unplayable(name: str, rules: Rules) -> str:
    return ""
