"""Matches with evaluators, objects and arguments."""

import subprocess
import sys
import threading

import pytest

from jantaku import Rules
from jantaku.arena.lineup import read_lineup
from jantaku.bots import make_bot, make_evaluator
from tests.support.bots import AfraidOfSouth, First, Leftmost, OneAtATime, OwnEvaluate, python
from tests.support.matches import records, run_match, untimed

OTHERS = ["random"] * 3


def figures(result):
    return [bot | {"name": ""} for bot in untimed(result)[1]]


@pytest.fixture(scope="module")
def first(east):
    return figures(run_match([python("First"), *OTHERS], 4, rules=east, jobs=1))


@pytest.mark.parametrize(
    "bot", [Leftmost(), python("Leftmost"), First(), OwnEvaluate(), python("OwnEvaluate")], ids=range(5)
)
def test_the_same_moves_give_the_same_match_however_the_bot_is_given(east, first, bot):
    assert figures(run_match([bot, *OTHERS], 4, rules=east, jobs=1)) == first


def test_an_evaluator_is_asked_about_all_its_games_at_once(east):
    evaluator = Leftmost()
    result = run_match([evaluator, "random", evaluator, make_bot("random", seed=1)], 8, rules=east, jobs=1)
    assert [(bot.name, bot.seats) for bot in result.bots] == [("Leftmost", 2), ("random", 1), ("RandomBot", 1)]
    assert evaluator.batches[0] == 8 and sum(evaluator.batches) > 6 * len(evaluator.batches)


def test_a_named_evaluator_is_made_once_for_all_its_seats(east, tmp_path):
    run_match([python(f"Leftmost(notes={str(tmp_path / 'notes')!r})")] * 4, 3, rules=east, jobs=1)
    notes = [line.split() for line in (tmp_path / "notes").read_text().splitlines()]
    assert len({(process, made) for process, made, _ in notes}) == 1 and notes[0][2] == "3"


def test_a_named_bot_takes_text_or_literals(east):
    names = [python("Leftmost:-1"), python("Leftmost(sign=-1)"), Leftmost(-1), Leftmost()]
    text, literal, made, other = (figures(run_match([name, *OTHERS], 1, rules=east)) for name in names)
    assert text == literal == made != other


def test_an_evaluator_that_uses_chance_repeats_at_any_jobs_and_after_an_interruption(one_deal, tmp_path, monkeypatch):
    def play(**options):
        return untimed(run_match([python("Whim"), *OTHERS], 4, rules=one_deal, **{"jobs": 1} | options))

    def stop(played):
        if played == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr("jantaku.arena.checkpoint._SAVE_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        play(progress=tmp_path / "saved", on_progress=stop)
    counts = []
    assert play() == play(jobs=2) == play(progress=tmp_path / "saved", on_progress=counts.append) and counts == [3, 4]


def test_an_object_from_a_script_is_copied_to_the_workers(first):
    code = """from jantaku import Rules, arena
class Mine:
    batch_size = 2
    def evaluate(self, positions):
        return [[0] * len(legal) for _, legal in positions]
east = Rules.preset("ema2008", rounds=1)
print(arena.run_match([Mine(), *["random"] * 3], 4, rules=east, jobs=2).bots[0].mean_points)
"""
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert float(printed) == first[0]["mean_points"]


def test_equal_objects_are_one_bot_so_that_no_game_is_played_twice(east, tmp_path):
    result = run_match([Leftmost(), Leftmost(-1), Leftmost(), Leftmost(-1)], 4, rules=east, jobs=1, logs=tmp_path)
    assert [(bot.name, bot.seats) for bot in result.bots] == [("Leftmost", 2), ("Leftmost 2", 2)]
    assert len({repr(game.events) for game in records(tmp_path)}) == 4


def holding(part):
    bot = First()
    bot.part = part
    return bot


@pytest.mark.parametrize(
    ("one", "other", "name"),
    [
        (lambda values: min(values), lambda values: max(values), "First 2"),
        (lambda value: value * 0.5, lambda value: value * 1.5, "First 2"),
        (lambda *, rate=1: rate, lambda *, rate=2: rate, "First 2"),
        (lambda: lambda: 0.5, lambda: lambda: 0.5, "First"),
        ({0, 8}, {8, 0}, "First"),  # equal, in another order, as a set of strings is from run to run
        ({0, 8}, {0, 9}, "First 2"),
    ],
)
def test_objects_are_told_apart_by_their_functions_and_not_by_the_order_of_their_sets(one, other, name):
    assert read_lineup([holding(one), holding(other), "random", "random"], Rules()).names[:2] == ("First", name)


def test_an_object_resumes_only_its_own_match(east, tmp_path):
    def stop(played):
        if played:
            raise KeyboardInterrupt

    options = {"rules": east, "jobs": 1, "progress": tmp_path / "saved"}
    with pytest.raises(KeyboardInterrupt):
        run_match([Leftmost(), *OTHERS], 2, on_progress=stop, **options)
    with pytest.raises(ValueError, match="Leftmost has changed"):
        run_match([Leftmost(-1), *OTHERS], 2, **options)
    counts = []
    run_match([Leftmost(), *OTHERS], 2, on_progress=counts.append, **options)
    assert counts == [1, 2]


@pytest.mark.parametrize("bot", [AfraidOfSouth(), python("AfraidOfSouth")], ids=["object", "name"])
def test_a_failure_in_one_game_is_a_foul_there_alone_and_prints_no_escape_code(east, tmp_path, caplog, bot):
    result = run_match([bot, *OTHERS], 4, rules=east, jobs=1, logs=tmp_path)
    fouled = [any(deal.outcome.ending == "chombo" for deal in game.deals) for game in records(tmp_path)]
    assert fouled == [False, True, False, False] and result.bots[0].fouls == 3
    assert all(r"raised RuntimeError: \x1b[2Jboo (bots.py" in message for message in caplog.messages)


def test_an_evaluator_that_fails_only_on_batches_is_reported(east, caplog):
    assert run_match([OneAtATime(), *OTHERS], 2, rules=east, jobs=1).bots[0].fouls == 3
    assert "1 lists of values for 2 positions" in caplog.text


def test_a_built_in_evaluator_plays_as_its_name_does():
    rules = {"rules": Rules.preset("tenhou", single_deal=True), "jobs": 1}
    by_name, as_object = (run_match([bot, *OTHERS], 2, **rules) for bot in ("expert", make_evaluator("expert")))
    assert figures(by_name) == figures(as_object)


class Locked(First):
    def __init__(self):
        self.lock = threading.Lock()


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (Leftmost, r"give an object, as in Leftmost\(\)"),
        (7, "7 is no bot"),
        (Locked(), "cannot be copied"),
        (python("Leftmost(colour=1)"), "does not take these arguments"),
        (python("Leftmost(open('x'))"), "Python literals"),
        (python("Leftmost:left"), "could not convert string to float"),
        ("steady:fast", "no module 'steady'"),
    ],
    ids=range(7),
)
def test_a_bot_that_cannot_play_is_refused_at_once(bot, message):
    with pytest.raises(ValueError, match=message):
        run_match([bot, *OTHERS], 200, jobs=2)
