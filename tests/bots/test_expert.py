import pickle
from random import Random

import pytest

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.bots.expert import Expert
from jantaku.bots.expert.models import fitted
from jantaku.bots.expert.placement import expected_result
from jantaku.game.ledger import Ledger
from jantaku.rules.presets import PRESETS
from jantaku.tiles import parse_tile
from tests.game.scenes import NINE, PINFU, at
from tests.support.seekers import Seeker, rich_wall
from tests.support.tables import Stage


def judge(table, wind):
    return Expert().judge(table.view(wind), table.game.legal_actions(table.seat(wind)))


def best(table, wind):
    return str(judge(table, wind).options[0].action)


def values(judgement):
    return [(option.action, option.value) for option in judgement.options]


def test_it_calls_for_all_simples_only_where_that_is_a_yaku():
    def answer(rules):
        table = Stage(rules, south="34m406p40s66788s8p", indicators="7s").play("until 34, E 2m")
        return best(table, "S")

    assert (answer("tenhou"), answer("ema2008")) == ("chi 2m 34m", "pass")


def test_it_knows_that_five_counters_need_two_han():
    def chance(counters):
        table = Stage(south="234m567p78s99s77z1z", start=at(counters=counters)).play("later, E 7z")
        judgement = judge(table, "S")
        return judgement.chances(next(option for option in judgement.options if option.action.type == "pon"))[0]

    assert chance(4) > 0.5 and chance(5) < chance(4) / 2


def test_a_hand_that_is_not_ready_is_never_shown_as_a_sure_win():
    judgement = judge(Stage("tenhou", east="22334m5566z777z9p").play("later, E +1s"), "E")
    assert 0.5 < max(judgement.chances(option)[0] for option in judgement.options) < 0.8


def test_it_stays_silent_when_any_win_ends_the_game_in_first_place():
    def answer(start):
        return best(Stage("tenhou", south=PINFU, start=start).play("later, S +4z"), "S")

    assert answer(at()) == "riichi 4z"
    assert answer(at("South 4", scores=[31_000, 30_500, 20_000, 18_500])) == "discard 4z"


def test_it_declines_an_early_win_that_would_end_the_game_in_last_place():
    def answer(start):
        table = Stage("tenhou", south=PINFU, start=start).play("later, E 4s")
        return best(table, "S")

    assert answer(at()) == "ron"
    assert answer(at("South 4", scores=[19_000, 27_000, 31_500, 22_500])) == "pass"


def test_a_strong_ready_hand_pushes_against_a_riichi():
    table = Stage("tenhou", west=PINFU, south="234067m340p5567s").play("later, W riichi, S +8p")
    assert best(table, "S").endswith("8p")


def test_discarded_tiles_are_safe_and_suji_is_safer_than_the_rest():
    def danger(thrown, tile):
        table = Stage(east=PINFU, south="1p").play(f"until 38, E {thrown}, E +4z riichi 4z, S +9m")
        return judge(table, "S").outlook.opponents[-1].waits[parse_tile(tile)]

    assert danger("4p", "4p") == 0 < danger("4p", "1p") < 0.7 * danger("3z", "1p")


def test_an_open_hand_counts_as_a_threat():
    table = Stage("tenhou", south="1368p22m556677z9s")
    table.play("later, E 5z, S pon 5z 55z, S discard 1p, E 6z, S pon 6z 66z, S discard 3p")
    opponents = judge(table.play("E 2m, S pon 2m 22m, S discard 9s, until 40"), "ESWN"[table.game.waiting[0]]).outlook
    ready = {opponent.seat: opponent.ready for opponent in opponents.opponents}
    assert ready[1] > 0.3 and ready[1] == max(ready.values())


def test_it_aborts_on_nine_terminals_and_sets_a_north_aside():
    assert best(Stage("tenhou", east=NINE), "E") == "nine-terminals"
    assert best(Stage("tenhou-3p", east="123567p2378s99s4z"), "E") == "north"


def test_a_lead_is_worth_more_the_fewer_deals_are_left():
    def worth(deal, seat):
        return expected_result(Ledger(Rules(), at(deal, scores=[45_000, 25_000, 25_000, 25_000])), seat, fitted(4))

    assert 15_000 < worth("East 2", 0) < worth("South 4", 0) < 24_000
    assert abs(sum(worth("East 2", seat) for seat in range(4))) < 50


@pytest.mark.parametrize("preset", PRESETS)
def test_every_legal_action_gets_a_value_that_no_hidden_tile_and_no_earlier_thought_changes(preset, scale):
    rules, random, expert, compared = Rules.preset(preset, rounds=1), Random(preset), Expert(), 0
    game = Game(rules, seed=1, walls=[rich_wall(rules, random) for _ in range(8)])
    players = [Seeker(random) for _ in range(rules.players)]
    while not game.is_over:
        seat = game.waiting[0]
        view, legal = game.view(seat), game.legal_actions(seat)
        is_rare = any(action.type not in ("discard", "chi", "pon", "pass") for action in legal)
        if random.random() < scale(0.02, 0.5) * (5 if is_rare else 1):
            judgement, twin = expert.judge(view, legal), game.reshuffled(seat, seed=compared)
            assert sorted(str(option.action) for option in judgement.options) == sorted(map(str, legal))
            assert all(0 <= judgement.chances(option)[0] <= 1 for option in judgement.options)
            assert values(judgement) == values(Expert().judge(twin.view(seat), twin.legal_actions(seat)))
            compared += 1
        game.act(seat, players[seat].act(view, legal))
    assert compared


def test_it_pickles_after_thinking():
    game, expert = Game(seed=1), make_bot("expert")
    move = expert.act(game.view(0), game.legal_actions(0))
    assert pickle.loads(pickle.dumps(expert)).act(game.view(0), game.legal_actions(0)) == move


def test_a_double_riichi_counts_two_han():
    def riichi(script, counters=0):
        judgement = judge(Stage(east="123m456p46789s22z", start=at(counters=counters)).play(script), "E")
        option = next(option for option in judgement.options if option.action.type == "riichi")
        return judgement.chances(option)[1], option is judgement.options[0]

    assert riichi("E +3z")[0] == pytest.approx(2 * riichi("later, E +3z")[0], rel=0.05)
    # With five counters a win needs two han, which only the double riichi gives by itself
    assert riichi("E +3z", counters=5)[1] and not riichi("later, E +3z", counters=5)[1]
