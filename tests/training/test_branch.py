from collections import Counter

import numpy as np
import pytest

from jantaku import Rules
from jantaku.bots.master.weights import shipped_weights
from jantaku.game.events import Called, Drew
from jantaku.training import selfplay
from jantaku.training.branch import Branch
from jantaku.training.deal import lockstep, random_start


def played(seed):
    random = np.random.default_rng(seed)
    presets = ["tenhou", "ema2008", "tenhou-3p"] * 3
    lines = [selfplay._MainLine(n, random_start(Rules.preset(name), random), "", n) for n, name in enumerate(presets)]
    player = selfplay._Player(shipped_weights(), shipped_weights(), random)
    for waiting, _ in lockstep(lines):
        if waiting:
            player.choose(waiting)
    return lines


@pytest.fixture(scope="module")
def lines():
    return played(3)


def draws(line, seat):
    return [one.tile for one in line.referee.log if type(one) is Drew and one.seat == seat and not one.replacement]


def test_a_branch_that_plays_as_the_main_line_did_finds_no_gap(lines):
    for main in lines:
        for fork in main.forks.values():
            verdicts = (step.verdict for step in main.steps[fork.seat][fork.step :])
            branch = Branch(main, fork._replace(other=next(verdicts)))
            while not branch.is_over:
                assert branch.decision[1] == fork.seat  # the others repeat their moves unasked
                branch.take(next(verdicts))
            assert branch.gap == 0
    assert sum(len(main.forks) for main in lines) > 200


def test_each_seat_draws_the_same_tiles_whoever_calls(lines):
    calls = 0
    for main in lines:
        log, scores = main.referee.log.copy(), main.referee.ledger.scores.copy()
        for fork in main.forks.values():
            branch = Branch(main, fork)
            while not branch.is_over:  # the first claim, or the first discard
                _, _, legal = branch.decision
                slot = next(slot for slot, action in enumerate(legal) if action.type != "pass")
                branch.take(fork.other._replace(slot=slot))
            calls += any(type(event) is Called for event in branch.referee.log[fork.events :])
            assert Counter(branch.referee._tiles) == Counter(main.wall.tiles)
            if branch.referee.table.live_tiles > 12:
                for seat in range(len(main.steps)):
                    assert all(a == b for a, b in zip(draws(branch, seat), draws(main, seat), strict=False))
        assert (main.referee.log, main.referee.ledger.scores) == (log, scores)
    assert calls > 30


def test_a_discards_luck_is_nothing_on_average():
    """If the risk and the cost were read rightly."""
    main, seat = next(
        (main, win.source)
        for seed in range(20)  # which deals end in a ron changes with the weights
        for main in played(seed)
        for win in main.ending().wins
        if win.source != win.seat and not main.referee.table.players[win.source].riichi
    )
    steps, risk = main.steps[seat], 0.1
    fatal = steps[-1]
    steps[-1] = fatal._replace(verdict=fatal.verdict._replace(risk=risk, cost=-risk * main.reward(seat)))
    dealt_in, passed = main.luck(seat, steps[-1]), main.luck(seat, steps[-1]._replace(discards=0))
    steps[-1] = fatal
    assert dealt_in < 0 < passed and risk * dealt_in + (1 - risk) * passed == pytest.approx(0)
