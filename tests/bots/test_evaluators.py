"""Built-in bots as evaluators."""

import gc
import pickle

import numpy as np
import pytest

from jantaku import Game, Position
from jantaku.bots import BOT_NAMES, make_bot, make_evaluator
from jantaku.bots.assessment import assess, expected_results
from jantaku.bots.expert import Expert
from jantaku.bots.expert.models import load
from jantaku.bots.protocol import EvaluatorBot, EvaluatorError, checked_values
from jantaku.tiles import parse_tile

LADDER = [90, 45, 0, -165]


@pytest.fixture(scope="module")
def positions():
    """Every seventh decision of a deal or two, each with a view of its own."""
    game, bot, found = Game("tenhou", seed=5), make_bot("steady"), []
    for step in range(140):
        seat = game.waiting[0]
        view, legal = game.view(seat), game.legal_actions(seat)
        if step % 7 == 0 or legal[-1].type == "pass":
            found.append((pickle.loads(pickle.dumps(view)), legal))
        game.act(seat, bot.act(view, legal))
    return found


@pytest.mark.parametrize("name", BOT_NAMES[1:])
def test_an_evaluators_highest_value_is_its_bots_choice(name, positions):
    bot, as_bot = make_bot(name), EvaluatorBot(make_evaluator(name))
    assert [as_bot.act(*position) for position in positions] == [bot.act(*position) for position in positions]


@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_bot_takes_a_pickled_list_of_actions(name, positions):
    for view, legal in positions:
        assert make_bot(name, seed=1).act(view, pickle.loads(pickle.dumps(legal))) == make_bot(name, seed=1).act(
            view, legal
        )


def test_a_pickled_expert_keeps_its_models_and_objective(positions):
    models = load(4)
    models.style.caution = 9.0
    expert = Expert(models, LADDER)
    values = expert.evaluate(positions)
    assert pickle.loads(pickle.dumps(expert)).evaluate(positions) == values
    assert values != Expert(None, LADDER).evaluate(positions)


def test_the_expert_assesses_each_action_and_opponent(positions):
    expert = make_evaluator("expert")
    assert expert.unit == "points"
    for (view, legal), values, found in zip(
        positions, expert.evaluate(positions), assess(expert, positions), strict=True
    ):
        assert [(each.action, each.value) for each in found.actions] == list(zip(legal, values, strict=True))
        assert [each.seat for each in found.opponents] == [(view.seat + turn) % 4 for turn in (1, 2, 3)]
        for each in found.actions:
            assert 0 <= each.win_chance <= 1 and 0 <= each.deal_in_chance <= 1 and each.error >= 0
            if each.action.type in ("discard", "chi", "pon"):
                assert each.discard in view.hand()


def test_an_evaluator_with_only_values_leaves_the_rest_unknown(positions):
    steady = make_evaluator("steady")
    found = assess(steady, positions[:1])[0]
    assert sum(each.value for each in found.actions) == 1
    assert found.opponents is found.actions[0].win_chance is None
    assert expected_results(steady, Game().rules, Game().position) is None


def test_an_objective_counts_only_places():
    rules, ladder = Game("tenhou").rules, make_evaluator("expert", objective=LADDER)
    last_deal = Position(parse_tile("2z"), 3, scores=(70_000, 20_000, 9_000, 1_000))
    results = expected_results(ladder, rules, last_deal)
    assert results[0] == pytest.approx(90, abs=0.5) and results == sorted(results, reverse=True)
    assert sum(results) == pytest.approx(sum(LADDER), abs=3)
    game = Game("tenhou", seed=1, start=last_deal)
    assert all(-165 < value < 0 for value in ladder.evaluate([(game.view(3), game.legal_actions(3))])[0])


@pytest.mark.parametrize(
    ("name", "objective", "message"),
    [
        ("steady", LADDER, "does not count points"),
        ("expert", [1, 2, 3, 4], "go down"),
        ("expert", "9045", "for each place"),
        ("expert:fast", None, "takes no argument"),
        ("nobody", None, "choose from"),
    ],
)
def test_an_evaluator_that_cannot_be_made_says_why(name, objective, message):
    with pytest.raises(ValueError, match=message):
        make_evaluator(name, objective=objective)


def test_the_expert_keeps_what_it_knows_of_a_game_no_longer_than_the_game():
    expert, games = Expert(), [Game(seed=seed) for seed in range(20)]
    expert.evaluate([(game.view(0), game.legal_actions(0)) for game in games])
    assert len(expert._memories) == 20
    del games
    gc.collect()
    assert not expert._memories


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "not a list"),
        ([], "0 lists"),
        ([[1.0]], "1 values"),
        (np.full((1, 2), np.nan), "NaN"),
        ([1], "not a list"),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(answer, message, positions):
    class Broken:
        def evaluate(self, positions):
            return answer

    view, legal = positions[0]
    with pytest.raises(EvaluatorError, match=message):
        checked_values(Broken(), [(view, legal[:2])])
