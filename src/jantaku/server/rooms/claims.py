"""The three seconds: what time adds to the referee's order of claims.

A pon or kan beats a chi if it comes within the room's window, whoever clicked first. After the window the earlier
of the two stands. A ron beats both for as long as that player's clock runs.
"""

import math

from jantaku.game import Action, Game
from jantaku.game.actions import RON
from jantaku.game.internal import deal_of
from jantaku.server.rooms.seats import Question


def settled_at(game: Game, unanswered: dict[int, Question]) -> float:
    """From when the claims already made beat whatever these seats could answer.

    Their questions are withdrawn together, since one withdrawn early would tell of another's claim.
    """
    settled = -math.inf
    for seat, question in unanswered.items():
        if question.kind != "claim":
            return math.inf
        if not game.is_moot(seat):
            if question.priority_ends is None or RON in question.legal or not _chi_is_claimed(game):
                return math.inf
            settled = question.priority_ends
    return settled


def is_too_late(game: Game, question: Question, action: Action) -> bool:
    """Whether this is a pon or kan that an earlier chi now beats."""
    is_late = question.priority_ends is not None and question.answered > question.priority_ends
    return is_late and action.type in ("pon", "daiminkan") and _chi_is_claimed(game)


def _chi_is_claimed(game: Game) -> bool:
    return any(claim.type == "chi" for claim in deal_of(game).answers.values())
