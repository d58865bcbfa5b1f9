"""Long runs, with the invariants checked after every action."""

from random import Random

import pytest

from jantaku import Game, Rules, format_rules, parse_rules
from jantaku.bots import make_bot
from jantaku.game.events import DealEnded, DealStarted
from jantaku.game.items import deal_items
from jantaku.game.ledger import changes_of
from jantaku.rules.presets import PRESETS
from tests.support.house_rules import random_rules
from tests.support.invariants import Invariants
from tests.support.play import play
from tests.support.seekers import Seeker, rich_wall


def check_standings(game):
    rules = game.rules
    assert [standing.score for standing in game.events[-1].standings] == game.scores
    assert sum(game.results()) == -1000 * game.sticks
    assert game.sticks == 0 or rules.leftover_sticks == "nobody"
    for it in game.standings():
        assert it.result == it.score - it.return_points + it.rounding + it.oka + it.uma - it.penalty


@pytest.mark.parametrize("batch", range(20))
def test_games_of_mixed_bots_keep_the_invariants(batch, scale):
    games = scale(1, 500)
    for seed in range(batch * games, (batch + 1) * games):
        random = Random(seed)
        bots = [make_bot(random.choice(("random", "novice", "steady")), seed=4 * seed + seat) for seat in range(4)]
        check_standings(play(Game(Rules(), seed=seed), bots, Invariants(idle_views=seed % 10 == 0)))


@pytest.mark.parametrize("preset", PRESETS)
def test_games_full_of_calls_kans_and_riichi_keep_the_invariants(preset, scale):
    rules = Rules.preset(preset)
    for seed in range(scale(1, 100)):
        random = Random(f"{preset} {seed}")
        game = Game(rules, seed=seed, walls=[rich_wall(rules, random) for _ in range(12)])
        check_standings(play(game, [Seeker(random) for _ in range(rules.players)], Invariants()))


@pytest.mark.parametrize("batch", range(24))
def test_random_house_rules_keep_the_invariants(batch, scale):
    games = scale(1, 100)
    for seed in range(batch * games, (batch + 1) * games):
        random = Random(seed)
        rules = random_rules(random)
        assert parse_rules(format_rules(rules)) == rules
        game = Game(rules, seed=seed, walls=[rich_wall(rules, random) for _ in range(12)])
        check_standings(play(game, [Seeker(random) for _ in range(rules.players)], Invariants(idle_views=False)))
        starts, ends = ([event for event in game.events if type(event) is kind] for kind in (DealStarted, DealEnded))
        for start, ended in zip(starts, ends, strict=True):
            assert all(change % 100 == 0 for change in ended.changes)
            items = deal_items(rules, start.position, ended)
            assert changes_of([item[:3] for item in items], rules.players) == ended.changes
            for win in ended.wins:
                assert sum(it.points for it in items if (it.payee, it.reason) == (win.seat, "hand")) == win.score.points
