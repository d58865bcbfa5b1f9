import json
from collections import Counter
from itertools import combinations
from math import comb, log
from random import Random

import pytest

from jantaku import Rules
from jantaku.arena.match import Match, SeatResult
from jantaku.arena.results import Totals
from jantaku.arena.round_robin import games_to_seat_all
from jantaku.game.tally import Tally
from tests.support.bots import Leftmost
from tests.support.matches import records, run_match, untimed

ONE_DEAL = Rules.preset("tenhou", single_deal=True)


def match_of(bots, rules=ONE_DEAL):
    return Match(tuple(bots), rules, 0, 1.0, "", None)


@pytest.mark.parametrize(("bots", "preset"), [(5, "tenhou"), (8, "tenhou"), (11, "tenhou"), (4, "tenhou-3p")])
def test_every_table_meets_once_in_a_cycle_and_a_short_match_is_even(bots, preset):
    match = match_of(map(str, range(bots)), Rules.preset(preset))
    players = match.rules.players
    seatings = [match.seating(number) for number in range(players * comb(bots, players))]
    assert Counter(tuple(sorted(seating)) for seating in seatings) == dict.fromkeys(
        combinations(range(bots), players), players
    )
    assert len({bot for seating in seatings[: games_to_seat_all(bots, players)] for bot in seating}) == bots
    by_seat = Counter(pair for seating in seatings[: players * bots] for pair in enumerate(seating))
    assert set(by_seat.values()) == {players}


@pytest.mark.parametrize("bots", ["ABCDE", "AAAAB", "ABABAB"])
def test_no_seating_plays_the_same_walls_twice(bots):
    match = match_of(bots)
    games = [(match.walls(number), *(bots[bot] for bot in match.seating(number))) for number in range(200)]
    assert len(set(games)) == len(games)


def simulated(match, games, strengths, random):
    """Finishing orders in which the odds of each pair are exactly those of their ratings."""
    totals = Totals(games)
    for number in range(games):
        luck = [strengths[bot] * log(10) / 400 - log(-log(random.random())) for bot in match.seating(number)]
        places = [1 + sum(other > own for other in luck) for own in luck]
        totals.add(match, number, [SeatResult(place, 1, 0, Tally(1), 0, 1, 0) for place in places])
    return totals.result(match)


def test_intervals_hold_the_true_ratings_about_95_times_in_100():
    strengths, match, random = [1700, 1550, 1500, 1500, 1400, 1350], match_of("ABCDEF"), Random(1)
    found = [
        bot for _ in range(120) for bot in zip(strengths, simulated(match, 98, strengths, random).bots, strict=True)
    ]
    held = sum(bot.rating_interval[0] <= true <= bot.rating_interval[1] for true, bot in found) / len(found)
    assert 0.93 <= held <= 0.985
    assert sum(bot.rating for true, bot in found if true == 1700) / 120 == pytest.approx(1700, abs=10)


def test_a_bot_that_is_always_last_has_a_finite_rating():
    result = simulated(match_of("ABCDE"), 80, [0, 0, 0, 0, -1e6], Random(1))
    assert -500 < result.bots[-1].rating < result.bots[-1].rating_interval[1] < 1000
    assert sum(bot.rating for bot in result.bots) == pytest.approx(5 * 1500)


def test_the_figures_are_those_of_the_records(tmp_path):
    bots = ["random", "novice", "steady", Leftmost(), "novice", Leftmost(-1)]
    result = run_match(bots, 30, rules=ONE_DEAL, jobs=1, logs=tmp_path)
    games = records(tmp_path)
    for bot in result.bots:
        results = [game.final.results[seat] for game in games for seat in range(4) if game.names[seat] == bot.name]
        assert bot.mean_points == pytest.approx(sum(results) / len(results))
        assert bot.games == sum(bot.name in game.names for game in games)
        assert bot.rating_interval[0] < bot.rating < bot.rating_interval[1]
    assert max(result.bots, key=lambda bot: bot.rating).name in ("novice", "steady")


def test_the_command_ranks_the_bots_alike_at_any_jobs(cli, tmp_path):
    (tmp_path / "rules.toml").write_text('preset = "tenhou-3p"\nsingle_deal = true\n')
    command = ["arena", "random", "novice", "steady", "random", "--games=18", "--rules", tmp_path / "rules.toml"]
    code, out, _ = cli(*command, "--jobs=1")
    assert code == 0 and out.splitlines()[2].split()[:2] == ["Rating", "Games"]
    assert out.splitlines()[-1].startswith("random")
    one, two = (json.loads(cli(*command, "--json", f"--jobs={jobs}")[1]) for jobs in (1, 2))
    assert untimed(one) == untimed(two)
