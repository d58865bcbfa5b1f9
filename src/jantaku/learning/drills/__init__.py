"""Endless drills. A seed gives a question, and the engine gives its answer."""

from collections.abc import Callable
from random import Random

from jantaku.learning.drills import counting, efficiency, last_deal, safety, waits
from jantaku.learning.drills.question import Question
from jantaku.rules import Rules

_TRIES = 100  # most questions take a few

# Each gives None where its dice made no good question.
DRILLS: dict[str, Callable[[Rules, Random], Question | None]] = {
    "efficiency": efficiency.question,
    "waits": waits.question,
    "safety": safety.question,
    "counting": counting.question,
    "last-deal": last_deal.question,
}


def question(drill: str, rules: Rules, seed: int) -> Question:
    """Raises ValueError under house rules that leave no such question."""
    random = Random(seed)
    for _ in range(_TRIES):
        if found := DRILLS[drill](rules, random):
            return found
    raise ValueError(f"these rules leave no question for the {drill} drill")
