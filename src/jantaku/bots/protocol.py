"""What it takes to be a bot or an evaluator, and each as the other."""

from collections.abc import Sequence
from inspect import signature
from math import isnan
from typing import Any, Protocol

from jantaku.game import Action, View

Positions = Sequence[tuple[View, list[Action]]]
BATCH_SIZE = 64
MAX_BATCH_SIZE = 4096


class Bot(Protocol):
    """Any class with this method. One object plays one seat for one game."""

    def act(self, view: View, legal: list[Action]) -> Action:
        """Returns one of `legal`, which is never empty."""
        ...


class Evaluator(Protocol):
    """Any class with this method. One object may serve many seats and games, and as a bot it plays its highest value.

    Its values are preferences, such as logits, unless it sets ``unit = "points"``.
    """

    def evaluate(self, positions: Positions) -> Sequence[Sequence[float]]:
        """For each ``(view, legal)``, a value for each action of `legal`. Higher is better."""
        ...


class EvaluatorError(ValueError):
    """An evaluator could not answer, or its answer does not fit the positions."""


def is_evaluator(player: object) -> bool:
    """Of an object or a class. A bot with `act` may have an `evaluate` of its own, which takes no ``positions``."""
    evaluate = getattr(player, "evaluate", None)
    return callable(evaluate) and (not hasattr(player, "act") or "positions" in signature(evaluate).parameters)


def check_player(player: Any) -> Any:
    """Raises ValueError unless it is a bot or an evaluator."""
    if isinstance(player, type):
        raise ValueError(f"give an object, as in {player.__name__}(), not its class")
    if not is_evaluator(player) and not callable(getattr(player, "act", None)):
        raise ValueError(f"{player!r:.60} is no bot: it needs a method act(view, legal) or evaluate(positions)")
    return player


def batch_size(evaluator: Evaluator) -> int:
    """The games that the arena plays at once for it."""
    size = getattr(evaluator, "batch_size", None)
    return min(max(size, 1), MAX_BATCH_SIZE) if isinstance(size, int) else BATCH_SIZE


def counts_points(evaluator: Evaluator) -> bool:
    return getattr(evaluator, "unit", None) == "points"


def checked_values(evaluator: Evaluator, positions: Positions) -> list[list[float]]:
    """Its answer as plain lists, whatever arrays or tensors it gave."""
    answer: Any = evaluator.evaluate(positions)
    try:
        rows = [list(map(float, row.tolist() if hasattr(row, "tolist") else row)) for row in answer]
    except (TypeError, ValueError, OverflowError):
        raise EvaluatorError(f"evaluate returned {answer!r:.60}, not a list of numbers for each position") from None
    if len(rows) != len(positions):
        raise EvaluatorError(f"evaluate returned {len(rows)} lists of values for {len(positions)} positions")
    for row, (_, legal) in zip(rows, positions, strict=True):
        if len(row) != len(legal):
            raise EvaluatorError(f"evaluate returned {len(row)} values for {len(legal)} legal actions")
        if any(map(isnan, row)):
            raise EvaluatorError("evaluate returned NaN")
    return rows


def best_actions(evaluator: Evaluator, positions: Positions) -> list[Action]:
    """Of equal values, the first action's wins."""
    rows = checked_values(evaluator, positions)
    return [legal[row.index(max(row))] for row, (_, legal) in zip(rows, positions, strict=True)]


class EvaluatorBot:
    """Plays an evaluator's highest value."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator

    def act(self, view: View, legal: list[Action]) -> Action:
        return legal[0] if len(legal) == 1 else best_actions(self.evaluator, [(view, legal)])[0]


class BotEvaluator:
    """Gives 1 to the action that a bot chooses, and 0 to the others."""

    unit = "choice"

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def evaluate(self, positions: Positions) -> list[list[float]]:
        return [values_of_choice(self.bot.act(view, legal), legal) for view, legal in positions]


def values_of_choice(choice: object, legal: list[Action]) -> list[float]:
    if isinstance(choice, Action) and choice.held:
        choice = Action(choice.type, choice.tile)
    if choice not in legal:
        raise EvaluatorError(f"the bot chose {choice!r:.60}, which is not a legal action")
    return [float(action == choice) for action in legal]
