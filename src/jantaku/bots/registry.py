"""The built-in bots by name. A bot's module is loaded only when that bot is asked for."""

from collections.abc import Sequence
from math import isfinite
from pkgutil import resolve_name
from typing import Any, NamedTuple

from jantaku.bots.protocol import Bot, BotEvaluator, Evaluator, EvaluatorBot, is_evaluator


class Entry(NamedTuple):
    factory: str
    # The keywords that the factory is given, where they have a value: seed, objective, and argument (NAME:ARGUMENT)
    takes: tuple[str, ...] = ()


# Weakest first
BUILT_IN = {
    "random": Entry("jantaku.bots.random_bot:RandomBot", ("seed",)),
    "novice": Entry("jantaku.bots.novice:Novice"),
    "steady": Entry("jantaku.bots.steady:Steady"),
    "expert": Entry("jantaku.bots.expert:Expert", ("objective",)),
    "master": Entry("jantaku.bots.master:Master", ("objective", "argument")),
}
BOT_NAMES = tuple(BUILT_IN)


def make_bot(name: str, *, seed: int | None = None) -> Bot:
    """A built-in bot. Only ``random`` uses the seed: the others are deterministic."""
    player = make_player(name, seed=seed)
    bot: Bot = player if hasattr(player, "act") else EvaluatorBot(player)
    return bot


def make_evaluator(name: str, *, objective: Sequence[float] | None = None) -> Evaluator:
    """A built-in bot as an evaluator. A bot that computes no values gives its choice 1, and the rest 0.

    An `objective` is what each place is worth, such as a ladder's ``[90, 45, 0, -165]``. An evaluator that counts
    points then values each action in that unit, rather than by the final score with uma and oka.
    """
    player = make_player(name, seed=0, objective=None if objective is None else checked_objective(objective))
    evaluator: Evaluator = player if is_evaluator(player) else BotEvaluator(player)
    return evaluator


def make_player(name: str, *, seed: int | None = None, objective: tuple[float, ...] | None = None) -> Any:
    """The bot or evaluator as its own class has it."""
    base, argument = split_name(name)
    if base not in BUILT_IN:
        raise ValueError(f"there is no bot {name!r}: choose from {', '.join(BOT_NAMES)}")
    factory, takes = BUILT_IN[base]
    if argument is not None and "argument" not in takes:
        raise ValueError(f"{base} takes no argument: write just {base}")
    if objective is not None and "objective" not in takes:
        raise ValueError(f"{base} does not count points, so it takes no objective")
    given = {"seed": seed, "objective": objective, "argument": argument}
    return resolve_name(factory)(**{key: given[key] for key in takes if given[key] is not None})


def split_name(name: str) -> tuple[str, str | None]:
    """``Master: a.npz`` is ``master`` and ``a.npz``."""
    base, colon, argument = name.partition(":")
    return base.strip().lower(), argument.strip() if colon else None


def checked_objective(objective: Sequence[float]) -> tuple[float, ...]:
    try:
        points = () if isinstance(objective, str) else tuple(map(float, objective))
    except (TypeError, ValueError):
        points = ()
    if len(points) not in (3, 4) or not all(map(isfinite, points)):
        raise ValueError("an objective has a number of points for each place, such as 90, 45, 0, -165")
    if list(points) != sorted(points, reverse=True) or points[0] == points[-1]:
        raise ValueError("an objective's points go down from first place to last")
    return points
