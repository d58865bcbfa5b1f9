from pathlib import Path

import pytest

from jantaku import Game, Rules
from jantaku.bots import make_evaluator
from jantaku.training import teacher
from jantaku.training.checkpoint import load_checkpoint

STORED = Path(__file__).parent


def test_weights_of_version_1_give_the_values_that_they_gave():
    game = Game("tenhou", seed=1)
    policy = make_evaluator(f"master:{STORED / 'weights-v1.npz'}").fast_policy
    then = [-964, -3663, -3512, -1079, -1995, -1087, -937, -1274, -2513, -3300, -198, -198, -9, 0]
    assert policy.evaluate([(game.view(0), game.legal_actions(0))])[0] == pytest.approx(then, abs=1)


def test_a_checkpoint_of_version_1_replays_the_experts_game_to_its_end():
    saved, rules = load_checkpoint(STORED / "checkpoint-v1.npz"), Rules.preset("tenhou-3p", rounds=1)
    assert (saved.progress.rules, saved.progress.core_hours) == ([repr(rules)], 0.001)
    decisions = list(teacher._replay(teacher.Demonstration(rules, 1 << 40, saved.demonstrations["0"])))
    assert len(decisions) > 100 and all(values.max() == 0 for _, values in decisions)
