import pickle
import tracemalloc

import numpy as np
import pytest

from jantaku import Game, IllegalAction, Rules
from jantaku.bots import make_bot
from jantaku.env import Batch, Observer, action_mask, action_number, observe
from tests.support.bots import First, Leftmost, Raises
from tests.support.tables import Stage


def at_random(batch, random):
    return (batch.masks * random.random(batch.masks.shape)).argmax(axis=1)


@pytest.mark.parametrize(("preset", "reward"), [("tenhou", "deal"), ("tenhou-3p", "result")])
def test_a_batch_shows_and_rewards_each_game_and_replaces_it(preset, reward):
    rules = Rules.preset(preset, rounds=1, extension_rounds=0)
    batch, random = Batch(3, rules, seed=1, reward=reward), np.random.default_rng(1)
    arrays, totals, finished = (batch.seats, batch.observations, batch.masks), np.zeros((3, rules.players)), []
    while len(finished) < 4:
        games = batch.games
        deals = [len(game.walls) for game in games]
        row = random.integers(3)
        game, (seat, planes, mask) = games[row], [array[row] for array in arrays]
        assert seat == game.waiting[0] and (planes == observe(game.view(seat))).all()
        assert (mask == action_mask(game.legal_actions(seat))).all()

        step = batch.step(at_random(batch, random))
        totals += step.rewards
        for row, game in enumerate(games):
            assert step.deal_over[row] == (game.is_over or len(game.walls) > deals[row])
            assert step.game_over[row] == game.is_over == (batch.games[row] is not game) == step.places[row].any()
            if game.is_over:
                points = np.array(game.scores) - rules.start_points if reward == "deal" else game.results()
                assert totals[row] * 1000 == pytest.approx(points, abs=0.1)
                assert step.places[row].tolist() == [standing.place for standing in game.standings()]
                totals[row] = 0
                finished.append(game.seed)
    assert len(set(finished)) == len(finished)
    assert (batch.hidden()[1] == Observer(batch.games[1]).hidden(batch.seats[1])).all()


def test_a_seed_repeats_each_row_at_any_size_and_a_batch_pickles():
    small, large = Batch(2, seed=5), Batch(4, seed=5)
    assert not {game.seed for game in large.games} & {game.seed for game in Batch(4, seed=6).games}
    for step in range(60):
        if step == 30:
            small = pickle.loads(pickle.dumps(small))
        small.step(small.masks.argmax(axis=1).tolist())
        large.step(large.masks.argmax(axis=1))
    assert (small.observations == large.observations[:2]).all() and (small.masks == large.masks[:2]).all()


def test_one_illegal_action_moves_no_game():
    batch = Batch(3, seed=1)
    legal = batch.masks.argmax(axis=1)
    with pytest.raises(IllegalAction, match=r"game 2: action 154 \(ron\)"):
        batch.step([*legal[:2], 154])
    with pytest.raises(IllegalAction, match="whole number"):
        batch.step(legal.astype(float))
    with pytest.raises(ValueError, match="each of 3 games"):
        batch.step(legal[:2])
    assert [len(game.events) for game in batch.games] == [2, 2, 2]


def test_a_bad_setup_is_refused():
    with pytest.raises(ValueError, match="at least one game"):
        Batch(0)
    with pytest.raises(ValueError, match="'result' or 'deal'"):
        Batch(1, reward="points")
    with pytest.raises(ValueError, match="no preset"):
        Batch(1, "tenho")


def test_a_live_game_takes_under_100_kb_to_its_end(scale):
    random = np.random.default_rng(1)
    for seed in range(scale(1, 10)):
        tracemalloc.start()
        batch = Batch(1, "tenhou", seed=seed)
        game = batch.games[0]
        observer = Observer(game)
        while not batch.step(at_random(batch, random)).game_over[0]:
            pass
        observer.observe(0)
        del batch
        with_game = tracemalloc.get_traced_memory()[0]
        del game, observer
        size = with_game - tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        assert 20_000 < size < 100_000


@pytest.mark.parametrize(("preset", "reward"), [("tenhou", "deal"), ("tenhou-3p", "result")])
def test_opponents_play_as_they_would_alone_and_the_caller_has_the_other_seats(preset, reward):
    rules, evaluator = Rules.preset(preset, rounds=1, extension_rounds=0), Leftmost()
    opponents = {0: "steady", 2: evaluator} | ({3: "novice"} if rules.players == 4 else {})
    batch, totals, finished = Batch(3, rules, seed=1, reward=reward, opponents=opponents), 0, 0
    while finished < 2:
        games = batch.games
        assert batch.seats.tolist() == [1] * 3 and (batch.observations[2] == observe(games[2].view(1))).all()
        step = batch.step(batch.masks.argmax(axis=1))
        totals += step.rewards
        for row in np.flatnonzero(step.game_over):
            twin, bots = Game(rules, seed=games[row].seed), [make_bot("steady"), None, First(), make_bot("novice")]
            while not twin.is_over:
                seat = twin.waiting[0]
                legal = twin.legal_actions(seat)
                twin.act(seat, bots[seat].act(twin.view(seat), legal) if bots[seat] else min(legal, key=action_number))
            points = np.array(twin.scores) - rules.start_points if reward == "deal" else twin.results()
            assert twin.events == games[row].events and totals[row] * 1000 == pytest.approx(points, abs=0.1)
            totals[row], finished = 0, finished + 1
    assert max(evaluator.batches) == 3


def test_random_opponents_repeat_by_row_and_pickle():
    small, large = (Batch(size, seed=5, opponents={0: "random", 1: make_bot("random", seed=1)}) for size in (1, 3))
    for step in range(40):
        if step == 20:
            small = pickle.loads(pickle.dumps(small))
        for batch in (small, large):
            batch.step(batch.masks.argmax(axis=1))
    assert small.games[0].events == large.games[0].events and set(large.seats) <= {2, 3}


def test_a_game_that_ends_before_the_callers_first_turn_is_passed_over(monkeypatch):
    rules, bots = Rules.preset("tenhou", single_deal=True), {0: "novice"}
    walls = [[Stage(rules, east="123m456p789s1122z").play("E +2z").wall], []]
    monkeypatch.setattr("jantaku.env.episode.Game", lambda rules, seed: Game(rules, seed=seed, walls=walls.pop(0)))
    assert not Batch(1, rules, seed=1, opponents=bots).games[0].is_over and not walls


@pytest.mark.parametrize(
    ("opponents", "message"),
    [
        (["steady"], "by seat"),
        ({4: "steady"}, "no seat 4"),
        ({"1": "steady"}, "no seat '1'"),
        ({1: "stedy"}, "no bot 'stedy'"),
        ({1: None}, "None is no bot"),
        (dict.fromkeys(range(4), "steady"), "leave at least one"),
    ],
)
def test_bad_opponents_are_refused(opponents, message):
    with pytest.raises(ValueError, match=message):
        Batch(1, opponents=opponents)


def test_an_opponents_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        Batch(1, opponents={0: Raises()})
