"""A judge: an evaluator, with its name, the scale of its values, and the default judge's figures where it has none."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

from jantaku import __version__
from jantaku.bots import BOT_NAMES, Evaluator, make_evaluator
from jantaku.bots.assessment import Assessment, assess
from jantaku.bots.protocol import Positions, counts_points
from jantaku.bots.registry import checked_objective, split_name
from jantaku.game import View
from jantaku.review.scale import Scale

DEFAULT_JUDGE = "master"
_AKOCHAN_POINTS = (90.0, 45.0, 0.0, -135.0)  # by place, in its usual tactics file
_CHOICE_TEMPERATURE = 0.01  # shows a bot's one choice as 100%


class Opinions(NamedTuple):
    own: Assessment
    figures: Assessment  # in points: the judge's own, or else its second's


@dataclass(frozen=True)
class Judge:
    name: str
    evaluator: Evaluator
    scale: Scale
    second: "Judge | None" = None  # gives the chances and dangers, and a second opinion

    @property
    def in_points(self) -> "Judge":
        return self.second or self

    @property
    def only_chooses(self) -> bool:
        return getattr(self.evaluator, "unit", None) == "choice"

    @property
    def version(self) -> str:
        """It changes with the release, the judge, its weights if it has a ``fingerprint``, and the objective."""
        parts = [__version__, self.name, getattr(self.evaluator, "fingerprint", ""), self.scale.objective or ""]
        return " ".join(map(str, filter(None, [*parts, self.second and self.second.version])))

    def has_verdict(self, view: View) -> bool:
        """A report's judge knows only some positions."""
        knows = getattr(self.evaluator, "has_verdict", None)
        return knows is None or bool(knows(view))

    def opinions(self, positions: Positions) -> list[Opinions]:
        own = assess(self.evaluator, positions)
        return list(map(Opinions, own, assess(self.second.evaluator, positions) if self.second else own))


def make_judge(
    judge: str | Evaluator | None = None, objective: Sequence[float] | None = None, name: str | None = None
) -> Judge:
    """From a built-in bot's name or an evaluator. The `objective` of an evaluator is the one that it was made with."""
    places = None if objective is None else checked_objective(objective)
    if judge is None or isinstance(judge, str):
        typed = judge or DEFAULT_JUDGE
        judge, name = make_evaluator(typed, objective=places), name or split_name(typed)[0]
    name, unit = name or type(judge).__name__, getattr(judge, "unit", None)
    if unit == "placement":
        return Judge(name, judge, Scale("points", _AKOCHAN_POINTS), make_judge(None, _AKOCHAN_POINTS))
    if counts_points(judge):
        is_whole = hasattr(judge, "assess") and hasattr(judge, "expected_results")
        places = places or getattr(judge, "objective", None)
        return Judge(name, judge, Scale("points", places), None if is_whole else make_judge(None, places))
    temperature = _CHOICE_TEMPERATURE if unit == "choice" else float(getattr(judge, "temperature", 1))
    if not temperature > 0:
        raise ValueError(f"{name}'s temperature must be above 0")
    return Judge(name, judge, Scale("percent", temperature=temperature), make_judge(None, places))


@contextmanager
def open_judge(
    typed: str | None = None, objective: Sequence[float] | None = None, name: str | None = None, load_time: float = 60
) -> Iterator[Judge]:
    """Whatever ``--judge`` takes. An outside engine runs until the block ends."""
    from jantaku.engines.evaluators import open_evaluator  # here, to keep it out of the server's start

    typed = typed or DEFAULT_JUDGE
    with open_evaluator(typed, objective=objective, load_time=load_time) as evaluator:
        yield make_judge(evaluator, objective, name or _short_name(typed))


def _short_name(typed: str) -> str:
    base, rest = split_name(typed)
    if base in BOT_NAMES or not rest:
        return base
    return {"mjai-mortal": "Mortal", "mjai-akochan": "akochan"}.get(base, "MJAI" if base.startswith("mjai") else rest)


def parse_objective(typed: str | None) -> tuple[float, ...] | None:
    """``90/45/0/-165``, with commas or spaces as well. Nothing, or ``result``, is the game's final result."""
    text = normalize("NFKC", typed or "").strip().lower().translate(str.maketrans("−–▲", "---", "+±"))
    if text in ("", "result"):
        return None
    points = checked_objective(re.split(r"\s*[/,;、]\s*|\s+", text.strip("[]() ")))  # type: ignore[arg-type]
    if not 1e-3 <= points[0] - points[-1] <= 1e9:
        raise ValueError("an objective's first and last places are from 0.001 to 1,000,000,000 points apart")
    return points
