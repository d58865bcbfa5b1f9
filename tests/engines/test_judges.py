"""Outside programs and Python classes as evaluators."""

import gc
import json
import shlex
import sys
from math import inf
from pathlib import Path

import pytest

from jantaku import Game, Rules, View
from jantaku.bots import make_bot
from jantaku.bots.protocol import EvaluatorError, best_actions
from jantaku.bots.registry import BUILT_IN, Entry
from jantaku.engines.evaluators import open_evaluator
from jantaku.engines.names import is_built_in
from jantaku.engines.playable import why_unplayable
from tests.support.bots import JANTAKU, Counting, python, script
from tests.support.matches import run_match
from tests.support.tables import Stage

TENHOU = Rules.preset("tenhou")


def akochan(mode):
    double = Path(__file__).parents[1] / "support/akochan_double.py"
    return f"mjai-akochan:{shlex.join([sys.executable, '-IS', str(double), mode, '{seat}'])}"


def answering(reply):
    """A program that gives this answer to each question."""
    code = (
        f"import sys\nfor line in sys.stdin:\n if 'possible_actions' in line: print({json.dumps(reply)!r}, flush=True)"
    )
    return f"mjai-mortal-kita:{shlex.join([sys.executable, '-ISc', code])}"


def values(judge, stage, wind):
    view = stage.view(wind)
    legal = stage.game.legal_actions(view.seat)
    return dict(zip(map(str, legal), *judge.evaluate([(view, legal)]), strict=True))


def steady_turns(count, rules=TENHOU):
    game, bot = Game(rules, seed=3), make_bot("steady")
    for _ in range(count):
        seat = game.waiting[0]
        position = game.view(seat), game.legal_actions(seat)
        move = bot.act(*position)
        yield position, move
        game.act(seat, move)


def test_a_python_evaluator_sees_each_view_as_it_is_across_deals_and_copies():
    with open_evaluator(python("Counting")) as judge:
        assert judge.unit == "points"
        for (view, legal), _ in steady_turns(150):
            positions = [(view, legal), (View(view.rules, view.seat, view.events), legal[:1]), (view, legal)]
            assert judge.evaluate(positions) == Counting().evaluate(positions)


def test_its_process_forgets_the_views_that_are_gone(tmp_path):
    (tmp_path / "census.py").write_text(
        "import gc, jantaku\nclass Census:\n    def evaluate(self, positions):\n"
        "        views = sum(type(each) is jantaku.View for each in gc.get_objects())\n"
        "        return [[views] * len(legal) for _, legal in positions]\n"
    )
    with open_evaluator("census:Census", folder=str(tmp_path)) as judge:
        games = [Game(seed=seed) for seed in range(9)]
        assert judge.evaluate([(game.view(0), game.legal_actions(0)) for game in games])[0][0] == 9
        del games[1:]
        gc.collect()
        assert judge.evaluate([(games[0].view(0), games[0].legal_actions(0))])[0][0] == 1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (python("Raises"), r"Raises raised ZeroDivisionError: division by zero \(bots.py, line"),
        (python("Dies"), "Dies exited with code 7"),
        (python("Mumbles"), "chose 0, which is not a legal action"),
        (script("crash").replace("{seat}", "x"), "exited with code 1"),
        (answering({"type": "dahai", "pai": "5sr"}), "chose discard 0s, which is not legal here"),
        (answering({"type": "dahai", "pai": "1m", "meta": {"mask_bits": 3, "q_values": [1]}}), "1 q_values for 2"),
        (answering({"type": "dahai", "pai": "1m", "meta": {"q_values": "many"}}), "meta that cannot be read"),
        ("mjai-akochan:" + shlex.join([sys.executable, "-c", "print([7]); input(); input()"]), "cannot be read"),
    ],
    ids=range(8),
)
def test_a_failure_names_the_judge_and_the_cause_each_time(name, message):
    with open_evaluator(name) as judge:
        for _ in range(2):
            with pytest.raises(EvaluatorError, match=message):
                values(judge, Stage(TENHOU, east="1m"), "E")


@pytest.mark.parametrize("style", ["mjai", "mjai-events", "mjai-mortal"])
def test_a_bot_that_only_chooses_is_a_judge_too(style):
    command = [*JANTAKU, "bot", "steady", "{seat}", *["--only-decisions"] * (style == "mjai-mortal")]
    with open_evaluator(f"{style}:{shlex.join(command)}") as judge:
        asked = [(nth, turn) for nth, turn in enumerate(steady_turns(200)) if nth % 3 and turn[0][0].seat == 1
                 and best_actions(judge, [turn[0]]) != [turn[1]]]  # fmt: skip
        assert asked == [] and judge.unit == "choice"


def test_three_player_forks_have_their_own_bits():
    meta = {"mask_bits": 1 | 1 << 39 | 1 << 40, "q_values": [0.1, 0.2, 0.3]}
    with open_evaluator(answering({"type": "kita", "actor": 0, "meta": meta})) as judge:
        found = values(judge, Stage("tenhou-3p", east="1111m4z"), "E")
    assert {move: value for move, value in found.items() if value > -inf} == {
        "discard 1m": 0.1,
        "ankan 1111m": 0.2,
        "north": 0.3,
    }


def test_akochan_values_a_call_by_its_best_discard_and_then_the_discards_after_it():
    stage = Stage(TENHOU, west="1133m258p258s123z").play("E 3m")
    with open_evaluator(akochan("pipe_detailed")) as judge:
        assert values(judge, stage, "W") == {"pon 3m 33m": 20, "pass": 10}
        after = values(judge, stage.play("W pon 3m 33m"), "W")
        assert (after["discard 1m"], after["discard 2p"], after["discard 3z"]) == (20, 19, 11)
    with open_evaluator(akochan("pipe")) as judge:
        assert [move for move, value in values(judge, stage, "W").items() if value > -inf] == ["discard 1m"]


def test_akochan_plays_a_match_without_a_foul():
    result = run_match([akochan("pipe"), "novice", "novice", "novice"], 2, rules=TENHOU.replace(rounds=1), jobs=1)
    assert result.bots[0].fouls == 0 and result.bots[0].call_rate > 0


@pytest.mark.parametrize(
    ("rules", "lack"),
    [("ema2008", "open all-simples"), ("wrc", "red five"), ("tenhou-3p", "four players"), ("majsoul", "")],
)
def test_mortal_and_akochan_take_only_rules_like_tenhous(rules, lack):
    for name in (script("fair", style="mjai-mortal"), akochan("pipe")):
        reason = why_unplayable(name, Rules.preset(rules))
        assert lack in reason and bool(reason) == bool(lack)
        if lack:
            with open_evaluator(name) as judge, pytest.raises(EvaluatorError, match=lack):
                values(judge, Stage(rules), "E")
    assert why_unplayable(script("fair"), Rules.preset(rules)) == ""


def test_a_users_module_is_not_hidden_by_a_built_in_bot_of_its_name(tmp_path, monkeypatch):
    monkeypatch.setitem(BUILT_IN, "net", Entry("", ("argument",)))
    assert is_built_in("net:Bot", str(tmp_path)) and not is_built_in("expert:Bot")
    (tmp_path / "net.py").touch()
    assert is_built_in("net:best.npz", str(tmp_path)) and not is_built_in("net:Bot", str(tmp_path))
