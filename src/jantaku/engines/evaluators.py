"""Any typed name as an evaluator, for hints and reviews."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from jantaku.bots import Evaluator, make_evaluator
from jantaku.engines import names
from jantaku.engines.drivers import TimeLimits

__all__ = ["LOAD_TIME", "open_evaluator"]

LOAD_TIME = 60.0  # seconds
_POSITION_TIME = 60.0  # akochan can take many seconds


@contextmanager
def open_evaluator(
    name: str, *, objective: Sequence[float] | None = None, load_time: float = LOAD_TIME, folder: str | None = None
) -> Iterator[Evaluator]:
    """Raises ValueError if there is no such judge. Its `evaluate` raises `EvaluatorError`, and suits any thread."""
    name = name.strip()
    if names.is_built_in(name, folder):
        names.check_built_in(name)
        yield make_evaluator(names.anchored(name, folder), objective=objective)
        return
    if objective is not None:
        raise ValueError("an outside judge has its own objective, and takes no other")

    from jantaku.engines.akochan import Akochan
    from jantaku.engines.mjai_process import Program
    from jantaku.engines.mortal import Mortal
    from jantaku.engines.python_bots import PythonBot, PythonEvaluator

    limits = TimeLimits.checked(_POSITION_TIME, load_time)
    if program := Program.named(name, limits, folder):
        with closing(Akochan(program) if program.kind == names.AKOCHAN else Mortal(program)) as judge:
            yield judge
    else:
        with closing(PythonBot(name, limits, folder)) as bot:
            yield bot.evaluator or PythonEvaluator(bot)
