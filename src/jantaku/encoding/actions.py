"""Actions as the numbers and masks that a policy works with."""

from collections.abc import Iterable
from operator import index
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from jantaku.encoding import numbering
from jantaku.game import Action, IllegalAction

ACTIONS: tuple[str, ...] = numbering.NAMES


def action_number(action: Action) -> int:
    """The action's place in `ACTIONS`."""
    return numbering.number_of(action)


def action_mask(legal: Iterable[Action]) -> NDArray[np.bool_]:
    """True at the number of each of these actions."""
    return np.frombuffer(numbering.mask_of(list(legal)), np.bool_)


def numbered_action(number: SupportsIndex, legal: Iterable[Action]) -> Action:
    """The one of `legal` that has this number. Raises `IllegalAction` if none has."""
    legal = list(legal)
    try:
        wanted = index(number)
    except TypeError:
        raise IllegalAction(f"an action is a whole number, not {number!r:.60}") from None
    action = numbering.find(wanted, legal)
    if action is not None:
        return action
    if not 0 <= wanted < len(ACTIONS):
        raise IllegalAction(f"there is no action {wanted}: actions are 0 to {len(ACTIONS) - 1}")
    allowed = sorted(map(action_number, legal))
    raise IllegalAction(f"action {wanted} ({ACTIONS[wanted]}) is not legal now: the mask allows {allowed}")
