import gc
import io
import json
import pickle
import tracemalloc
import zipfile
from itertools import islice

import numpy as np
import pytest

from jantaku import Game, Rules
from jantaku.bots import make_bot, make_evaluator
from jantaku.bots.master import weights
from jantaku.bots.protocol import best_actions
from jantaku.game import View
from jantaku.rules.presets import PRESETS
from jantaku.tiles import parse_tile
from tests.game.scenes import PINFU, at
from tests.support.tables import Stage


def choices_in(rules, seed=2):
    """Each decision of a game that `steady` plays."""
    game, bot = Game(rules, seed=seed), make_bot("steady")
    while not game.is_over:
        seat = game.waiting[0]
        view, legal = game.view(seat), game.legal_actions(seat)
        if len(legal) > 1:
            yield game, View(view.rules, seat, view.events), legal
        game.act(seat, bot.act(view, legal))


def assessed(table, wind):
    position = table.view(wind), table.game.legal_actions(table.seat(wind))
    found = make_evaluator("master").assess([position])[0]
    return {str(each.action): each for each in sorted(found.actions, key=lambda each: -each.value)}, found.opponents


def test_hidden_tiles_change_no_value():
    master = make_evaluator("master")
    for game, view, legal in islice(choices_in("tenhou"), 5, 110, 13):
        other = game.reshuffled(view.seat, seed=1)
        assert other.walls[-1] != game.walls[-1]
        assert master.assess([(other.view(view.seat), legal)]) == master.assess([(view, legal)])


def test_a_position_has_the_same_values_alone_and_among_others_of_any_rules():
    positions = [each[1:] for rules in ("tenhou", "tenhou-3p") for each in islice(choices_in(rules), 0, 60, 10)]
    positions = positions[::2] + positions[1::2]
    master = make_evaluator("master", objective=None)
    for evaluator, within in ((master, 2), (master.fast_policy, 1)):
        for position, values in zip(positions, evaluator.evaluate(positions), strict=True):
            assert evaluator.evaluate([position])[0] == pytest.approx(values, abs=within)
    assert [[each.value for each in one.actions] for one in master.assess(positions)] == master.evaluate(positions)
    assert pickle.loads(pickle.dumps(master)).evaluate(positions) == master.evaluate(positions)


def test_the_fast_policy_plays_whole_games_under_every_preset_and_wins_hands():
    games = [Game(Rules.preset(name, rounds=1), seed=3) for name in PRESETS]
    policy = make_evaluator("master").fast_policy
    while playing := [game for game in games if not game.is_over]:
        positions = [(game.view(game.waiting[0]), game.legal_actions(game.waiting[0])) for game in playing]
        for game, (view, _), action in zip(playing, positions, best_actions(policy, positions), strict=True):
            game.act(view.seat, action)
    endings = [bool(event.wins) for game in games for event in game.events if hasattr(event, "wins")]
    assert np.mean(endings) > 0.6


def test_it_calls_for_all_simples_only_where_that_is_a_yaku():
    def answer(rules):
        table = Stage(rules, south="34m406p40s66788s8p", indicators="7s").play("until 34, E 2m")
        return next(iter(assessed(table, "S")[0]))

    assert (answer("tenhou"), answer("ema2008")) == ("chi 2m 34m", "pass")


def test_it_stays_silent_when_any_win_ends_the_game_in_first_place():
    def answer(start):
        return next(iter(assessed(Stage("tenhou", south=PINFU, start=start).play("later, S +4z"), "S")[0]))

    assert answer(at()) == "riichi 4z"
    assert answer(at("South 4", scores=[31_000, 30_500, 20_000, 18_500])) == "discard 4z"


def test_against_a_riichi_genbutsu_is_safe_and_suji_is_safer_than_a_five():
    table = Stage(east=PINFU, south="2457m13468p2568s").play("later, E +4p riichi 4p, S +9m")
    actions, opponents = assessed(table, "S")
    dealer = opponents[-1]
    assert dealer.ready > 0.9 > 0.2 > opponents[0].ready and 4000 < dealer.points < 12_000
    assert dealer.waits[parse_tile("4p")] == 0 < dealer.waits[parse_tile("1p")] < dealer.waits[parse_tile("5s")] / 2
    assert actions["discard 4p"].deal_in_chance < 0.01 < 0.05 < actions["discard 5s"].deal_in_chance
    assert actions["discard 4p"].value > actions["discard 5s"].value + actions["discard 5s"].error


def test_a_ready_hand_is_likelier_to_win_than_one_that_steps_back():
    actions, _ = assessed(Stage("tenhou", south=PINFU).play("later, S +4z"), "S")
    riichi, worst = actions["riichi 4z"], list(actions.values())[-1]
    assert 0.5 < riichi.win_chance < 0.95 and worst.win_chance < riichi.win_chance
    assert riichi.win_points > actions["discard 4z"].win_points


def rewritten(**changes):
    """`out` is the policy's last layer."""
    arrays = dict(np.load(weights.SHIPPED)) | {
        name.replace("out", "policy.out"): each for name, each in changes.items()
    }
    file = io.BytesIO()
    np.savez(file, **{name: array for name, array in arrays.items() if array is not None})
    return file.getvalue()


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.npy", bytes(weights.MAX_BYTES + 1))
    return file.getvalue()


class Trap:
    def __reduce__(self):
        return pytest.fail, ("loading the weights ran their code",)


DAMAGED = {
    "empty": lambda: b"",
    "text": lambda: b"weights",
    "cut short": lambda: weights.SHIPPED.read_bytes()[:-3000],
    "a changed byte": lambda: (
        weights.SHIPPED.read_bytes()[:50_000] + b"changed!" + weights.SHIPPED.read_bytes()[50_008:]
    ),
    "a pickle": lambda: pickle.dumps(Trap()),
    "a pickle inside": lambda: rewritten(out=np.array([Trap()])),
    "no header": lambda: rewritten(header=None),
    "another's": lambda: rewritten(header=np.array(json.dumps({"format": "other", "version": 1}))),
    "a missing layer": lambda: rewritten(out=None),
    "another shape": lambda: rewritten(out=np.zeros((2, 2), np.float32)),
    "not a number": lambda: rewritten(out=np.full(weights.SHAPES["policy.out"], np.nan, np.float32)),
    "too large": bomb,
}


@pytest.mark.parametrize("kind", DAMAGED)
def test_a_damaged_or_foreign_file_is_refused(kind, tmp_path):
    (tmp_path / "w.npz").write_bytes(DAMAGED[kind]())
    with pytest.raises(ValueError, match="is damaged, or is not a weights file"):
        make_bot(f"master:{tmp_path / 'w.npz'}")


def test_a_missing_or_newer_file_says_so(tmp_path):
    with pytest.raises(ValueError, match="No such file"):
        make_bot("master:~nobody-at-all/w.npz")
    with pytest.raises(ValueError, match="No such file"):
        make_bot(f"master:{tmp_path / 'w.npz'}")
    (tmp_path / "w.npz").write_bytes(rewritten(header=np.array(json.dumps({"format": weights.FORMAT, "version": 2}))))
    with pytest.raises(ValueError, match="newer Jantaku"):
        make_bot(f"master:{tmp_path / 'w.npz'}")


def test_a_files_weights_are_the_ones_that_play(tmp_path):
    (tmp_path / "w.npz").write_bytes(rewritten(out=-weights.shipped_weights()["policy.out"]))
    position = next(choices_in("tenhou"))[1:]
    own, contrary = make_evaluator("master"), make_evaluator(f"Master: {tmp_path / 'w.npz'}")
    assert np.argmax(own.fast_policy.evaluate([position])) == np.argmin(contrary.fast_policy.evaluate([position]))
    assert np.argmax(own.evaluate([position])) != np.argmax(contrary.evaluate([position]))
    assert own.fingerprint != contrary.fingerprint


def test_the_shipped_weights_are_small():
    assert weights.SHIPPED.stat().st_size < 5_000_000


def test_it_declares_a_double_riichi_rather_than_wait_without_a_yaku():
    table = Stage("tenhou", east="123m456p46789s22z").play("E +3z")
    assert next(iter(assessed(table, "E")[0])) == "riichi 3z"


def test_it_declares_riichi_on_a_ryanmen_that_has_no_yaku():
    table = Stage("tenhou", south="123m456p45789s22z").play("until 46, S +3z")
    assert next(iter(assessed(table, "S")[0])) == "riichi 3z"


def test_it_takes_a_win_and_values_every_other_move_too():
    table = Stage("tenhou", south="123m456p46789s22z").play("later, S +5s")
    actions, _ = assessed(table, "S")
    assert next(iter(actions)) == "tsumo" and len(actions) == len(table.game.legal_actions(table.seat("S")))


def test_its_memory_does_not_grow_with_the_positions_that_it_has_judged():
    positions, master = [each[1:] for each in islice(choices_in("tenhou"), 12)], make_evaluator("master")
    master.assess(positions)
    tracemalloc.start()
    for _ in range(10):
        master.assess(positions)
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 100_000  # one batch's reading of the opponents is 20 kB
