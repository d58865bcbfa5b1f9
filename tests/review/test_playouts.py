"""Play it out: plausible hidden hands, and paired playouts that use nothing hidden."""

from itertools import islice, takewhile
from random import Random
from statistics import mean, stdev

import pytest

from jantaku import Action, Game, Rules
from jantaku.bots import make_bot, make_evaluator
from jantaku.bots.assessment import OpponentEstimate, assess
from jantaku.game.events import DealEnded, Drew
from jantaku.game.internal import deal_of, reshuffled_with
from jantaku.review import make_judge, playout
from jantaku.review.playout import Tally, play_out
from jantaku.review.resampling import HandSampler
from jantaku.tiles import parse_tile
from tests.game.scenes import PINFU
from tests.review.games import positions
from tests.support.tables import Stage


def sampler_for(game, seat, stock=4):
    view = game.view(seat)
    (assessment,) = assess(make_judge().evaluator, [(view, game.legal_actions(seat))])
    return HandSampler(view, assessment.opponents, stock)


@pytest.mark.parametrize("preset", ["tenhou", "ema2008", "tenhou-3p"])
def test_a_guess_looks_the_same_to_its_seat_and_no_riichi_is_furiten(preset, scale):
    for nth, (game, seat, legal) in enumerate(positions(preset, 4, scale(25, 300))):
        guess = reshuffled_with(game, seat, nth, sampler_for(game, seat))
        assert guess.view(seat).events == game.view(seat).events and guess.legal_actions(seat) == legal
        for other in range(game.rules.players):
            if other != seat and (view := guess.view(other)).in_riichi():
                thrown = {one.tile for one in view.discards()}
                assert view.waits() and not thrown & {wait.tile for wait in view.waits()}


def test_guessed_hands_are_as_far_along_as_real_ones(scale):
    real, guessed, blind = [], [], []
    for seed in range(scale(40, 200)):
        game, bot = Game(Rules.preset("tenhou"), seed=seed), make_bot("steady")
        left = Random(seed).randrange(30, 56)
        while len(game.walls) == 1 and game.view(None).tiles_left > left:
            game.act(seat := game.waiting[0], bot.act(game.view(seat), game.legal_actions(seat)))
        seat = game.waiting[0]
        twins = game, reshuffled_with(game, seat, seed, sampler_for(game, seat)), game.reshuffled(seat, seed=seed)
        for shantens, twin in zip((real, guessed, blind), twins, strict=True):
            shantens += [twin.view(other).shanten() for other in range(4) if other != seat]
    assert abs(mean(guessed) - mean(real)) < 0.4 and mean(blind) > mean(real) + 1


def test_hidden_tiles_change_no_playout():
    game, seat, legal = next(islice(positions("tenhou", 3, 6), 5, None))
    twin, judge = game.reshuffled(seat, seed=5), make_judge()
    assert twin.walls[-1].tiles != game.walls[-1].tiles
    tallies = [play_out(one, seat, legal[0], legal[-1], judge, range(12)) for one in (game, twin)]
    assert tallies[0] == tallies[1] and tallies[0].squares > 0


def test_a_move_ties_with_itself_and_a_win_beats_passing_it():
    game = Stage("tenhou", south="234567m234p2355s", indicators="4s").play("later, until 12, E 4s").game
    ron, passing, judge = Action("ron"), Action("pass"), make_judge()
    assert play_out(game, 1, passing, passing, judge, range(4)).squares == 0
    tally = play_out(game, 1, ron, passing, judge, range(24))
    assert tally.gap > tally.margin > 0 and tally.wins[0] > 20 > tally.wins[1]


def test_the_interval_is_that_of_the_paired_differences():
    differences = [0, 0, 8000, -1000, 300]
    tally = sum((Tally(1, one, one**2) for one in differences), Tally())
    assert (tally.gap, tally.margin) == pytest.approx((mean(differences), 1.96 * stdev(differences) / 5**0.5))


def test_a_call_in_one_playout_shifts_nobodys_draws():
    game = Stage("tenhou", south="34m406p40s66788s8p", indicators="7s").play("until 60, E 2m").game
    pair = playout._pair(game.reshuffled(1, seed=1), 1, Action.parse("chi 2m 34m"), Action("pass"))
    deals = [deal_of(one.game) for one in pair]
    playout._finish_deals(pair, make_evaluator("novice"))
    logs = [takewhile(lambda event: not isinstance(event, DealEnded), deal.log) for deal in deals]
    draws = [[event for event in log if isinstance(event, Drew)] for log in logs]
    assert min(map(len, draws)) > 30 and draws[0][:30] != draws[1][:30]
    for seat in range(4):
        called, passed = ([one.tile for one in each if one.seat == seat][:7] for each in draws)
        assert called == passed


def test_a_riichis_guessed_waits_follow_the_judges_reading():
    game = Stage("tenhou", east=PINFU, south="2457m13468p2568s").play("later, E +4p riichi 4p, S +9m").game
    liked, doubted = parse_tile("6m"), parse_tile("6s")
    waits = [0.5 if kind == liked else 0.0 if kind == doubted else 0.04 for kind in range(34)]

    def shares(stock):
        sampler = HandSampler(game.view(1), [OpponentEstimate(0, 1.0, waits, 5000)], stock)
        guesses = [reshuffled_with(game, 1, seed, sampler).view(0).waits() for seed in range(100)]
        return [mean(any(wait.tile == kind for wait in one) for one in guesses) for kind in (liked, doubted)]

    plain, fitted = shares(0), shares(120)
    assert fitted[0] > 2 * plain[0] and fitted[1] < plain[1] / 2
