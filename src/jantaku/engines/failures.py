"""A bot's exception, in words that follow the bot's name."""

import inspect
import traceback
from pathlib import Path

from jantaku.bots.protocol import EvaluatorError
from jantaku.engines.child import Fault
from jantaku.text import printable


class EngineError(EvaluatorError):
    """An outside evaluator's fault, with its name."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name, self.reason = name, reason

    def __str__(self) -> str:
        return f"{self.name} {self.reason}"


def describe(error: BaseException) -> str:
    """The error, and the last line that it passed through outside Jantaku and Python's own library."""
    if isinstance(error, EngineError):
        return error.reason
    if isinstance(error, Fault):
        return str(error)
    if isinstance(error, EvaluatorError):
        return printable(f"answered badly: {error}")
    ours = (str(Path(__file__).parents[1]), str(Path(inspect.__file__).parent), "<")
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f" ({Path(at.filename).name}, line {at.lineno})" for at in frames if not at.filename.startswith(ours)]
    return printable(f"raised {type(error).__name__}: {error!s:.300}".rstrip(": ") + "".join(lines[-1:]))
