"""Machine learning: observation planes, numbered actions, a batch of games and a PettingZoo environment."""

from typing import TYPE_CHECKING

from jantaku.encoding.actions import ACTIONS, action_mask, action_number, numbered_action
from jantaku.encoding.layout import VERSION
from jantaku.encoding.planes import HIDDEN_PLANES, PLANES, Observer, observe
from jantaku.env.batch import Batch, Step
from jantaku.env.dataset import DatasetSummary, write_dataset
from jantaku.env.episode import Reward
from jantaku.env.recorded import RecordArrays, record_arrays
from jantaku.rules import Rules

if TYPE_CHECKING:
    from jantaku.env.aec import MahjongEnv

__all__ = [
    "ACTIONS",
    "HIDDEN_PLANES",
    "PLANES",
    "VERSION",
    "Batch",
    "DatasetSummary",
    "Observer",
    "RecordArrays",
    "Step",
    "action_mask",
    "action_number",
    "env",
    "numbered_action",
    "observe",
    "record_arrays",
    "write_dataset",
]


def env(
    rules: Rules | str = "ema2008",
    *,
    reward: Reward = "result",
    illegal_reward: float | None = None,
    render_mode: str | None = None,
) -> "MahjongEnv":
    """A PettingZoo AEC environment, whose `game` is the one in play.

    Rewards are in thousands of points: the final `result`, or each `deal`'s.
    An illegal action raises `IllegalAction` and changes nothing. Given an `illegal_reward`, it ends the
    episode instead, with that reward for the offender and none for the others.
    """
    try:
        from jantaku.env.aec import MahjongEnv
    except ModuleNotFoundError as error:
        fix = 'in Jantaku\'s source folder, run pip install ".[rl]"'
        raise ModuleNotFoundError(f"env() needs the rl extra ({error}): {fix}", name=error.name) from None
    return MahjongEnv(rules, reward, illegal_reward, render_mode)
