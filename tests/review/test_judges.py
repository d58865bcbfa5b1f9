"""Any evaluator as the judge: its scale, a second opinion, an objective, and a Mortal report as its own judge."""

import json
from importlib.util import find_spec
from math import inf, log

import pytest

from jantaku import Action, Position
from jantaku.bots.assessment import ActionEstimate
from jantaku.records import Record, read_record, write_record
from jantaku.review import Words, advise, make_judge, parse_objective, review
from jantaku.review.elements import to_html
from jantaku.review.markup import Markup
from jantaku.review.scale import Scale
from jantaku.review.verdicts import report_judge
from jantaku.tiles.kinds import SOUTH
from tests.engines.test_mortal import mortal
from tests.review.games import mortal_report, reported_game
from tests.support.tables import Stage

READY = "234567m234p2355s"


def grades(scale, values, error=None):
    ratings = scale.rate([ActionEstimate(Action("pass"), value, error) for value in values])
    return [one.grade + " close" * one.is_close for one in ratings]


def test_a_move_is_flagged_only_where_the_judge_is_sure():
    values = [0, -50, -200, -400, -1200, -5000]
    assert grades(Scale(), values) == ["best", "fine close", "fine", "slip", "mistake", "mistake"]
    assert grades(Scale(), values, 700) == ["best", *["fine close"] * 3, "slip", "mistake"]
    assert grades(Scale(), [0, -inf]) == ["best", "fine"]


def test_preferences_are_percentages_graded_by_their_odds():
    scale, values = Scale("percent", temperature=0.1), [0.1 * log(share) for share in (0.6, 0.3, 0.07, 0.025, 0.005)]
    assert grades(scale, values) == ["best", "fine close", "fine", "slip", "mistake"]
    ratings = scale.rate([ActionEstimate(Action("pass"), value) for value in values])
    assert [(round(one.share, 3), one.loss) for one in ratings[:2]] == [(0.6, 0), (0.3, 30)]


def test_an_objective_is_graded_on_its_own_scale():
    ladder = Scale(objective=(90, 45, 0, -165))
    assert grades(ladder, [0, -0.5, -1, -3]) == ["best", "fine", "slip", "mistake"]
    assert ladder.signed(-2.64) == "−2.6"


@pytest.mark.parametrize("typed", ["90/45/0/-165", " +90, +45, ±0, −165 ", "９０　４５　０　▲１６５", "[90,45,0,-165]"])
def test_an_objective_is_read_as_people_write_it(typed):
    assert parse_objective(typed) == (90, 45, 0, -165)


@pytest.mark.parametrize("typed", ["90/45", "0/45/90/135", "a/b/c/d", "1/1/1/1", "inf/0/0/0", "1e300/0/0/0"])
def test_a_bad_objective_is_refused(typed):
    with pytest.raises(ValueError, match="objective"):
        parse_objective(typed)


def test_the_objective_changes_what_a_win_is_worth():
    """Last place in the last deal can take 1,000 points and stay last."""
    start = Position(SOUTH, 3, scores=(18_000, 40_000, 21_000, 21_000))
    stage = Stage("tenhou", start=start, south="345678m456p2399s", indicators="4z").play("later, N 1s")
    view, legal = stage.game.view(0), stage.game.legal_actions(0)
    advice = advise(view, legal, Action("ron"), make_judge("expert", (90, 45, 0, -165)))
    assert (advice.choices[0].action, advice.choice("ron").expected, advice.reason.key) == (
        "pass",
        -165,
        "why.decline-place",
    )
    html = to_html(Markup(Words("en")).advice(advice))
    assert "You are 4th" in html and "Ron from" in html


class KeepsHonours:
    def evaluate(self, positions):
        return [[5.0 * (str(action) == "discard 3p") for action in legal] for _, legal in positions]


def test_a_bare_evaluator_gets_our_figures_and_a_second_opinion():
    stage = Stage("tenhou", east=READY).play("later, E +1z")
    advice = advise(stage.game.view(0), stage.game.legal_actions(0), judge=make_judge(KeepsHonours()))
    best = advice.choices[0]
    assert (advice.judge, advice.scale.unit, best.action, best.shanten) == ("KeepsHonours", "percent", "discard 3p", 1)
    assert 0 < best.win < 1 and len(best.dangers) == 3
    assert advice.second.best.endswith("1z")
    html = to_html(Markup(Words("en")).advice(advice))
    assert f">{best.share:.0%}<" in html and "disagrees" in html


def test_a_bot_that_only_chooses_flags_what_the_default_judge_is_sure_of():
    stage = Stage("tenhou", east=READY).play("later, E +1z")
    advice = advise(stage.game.view(0), stage.game.legal_actions(0), judge=make_judge("steady"))
    assert (advice.choices[0].action, advice.choices[0].share) == ("riichi 1z", 1)
    assert advice.choice("discard 3p").grade == "mistake"


def test_a_report_is_judged_by_its_own_verdicts():
    found = review(record := read_record(mortal_report()), 1, report_judge(record))
    assert [(one.played, one.best, one.grade) for one in found.decisions] == [
        ("discard 3z", "discard 9m", "mistake"),
        ("pass", "chi 4s 23s", "slip"),
        ("riichi 9m", "discard 9m", "fine"),
    ]
    assert (found.judge, [round(one.choices[0].share, 2) for one in found.decisions]) == ("Mortal", [0.99, 0.95, 0.6])


def test_a_riichi_that_was_not_declared_gets_its_likeliest_tile():
    record = read_record(mortal_report(declares=False))
    last = review(record, 1, report_judge(record)).decisions[-1]
    assert (last.played, [one.action for one in last.choices[:2]]) == ("discard 9m", ["discard 9m", "riichi 9m"])


def test_a_report_needs_neither_seat_nor_judge(cli, tmp_path):
    path = tmp_path / "report.json"
    path.write_bytes(mortal_report())
    code, output, errors = cli("review", path, "--json", "--html", tmp_path / "out.html")
    found = json.loads(output)
    assert (code, errors, found["seat"], found["judge"], found["unit"]) == (0, "", 1, "Mortal", "percent")
    assert found["decisions"][1]["category"] == "should-call"
    assert "Best: discard 9m (99%)" in cli("review", path)[1]
    assert json.loads(cli("review", path, "--json", "--judge", "expert")[1])["judge"] == "expert"
    code, output, errors = cli("review", path, "--seat", 0, "--json")
    assert json.loads(output)["unit"] == "points" and "no verdicts for seat 0" in errors


def test_the_command_takes_an_objective_and_names_a_bad_judge(cli, tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(write_record(Record.from_game(reported_game())))
    assert "points by place (90/45/0/−165)" in cli("review", path, "--seat", 1, "--objective", "90/45/0/-165")[1]
    for arguments, cause in [
        ((), "name a player with --seat"),
        (("--seat", 1, "--judge", "nobody"), "nobody"),
        (("--seat", 1, "--objective", "1/0/-1"), "3 places"),
        (("--seat", 1, "--objective", "9/0/0/-9", "--judge", "steady"), "no objective"),
    ]:
        code, output, errors = cli("review", path, *arguments)
        assert (code, output) == (2, "") and cause in errors


@pytest.mark.skipif(not find_spec("mjai"), reason="needs libriichi: pip install --no-deps mjai==0.2.1")
def test_mortals_double_reviews_a_game_live(cli, tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(write_record(Record.from_game(reported_game())))
    code, output, errors = cli("review", path, "--seat", 1, "--json", "--judge", mortal())
    found = json.loads(output)
    assert (code, errors, found["judge"], found["unit"], len(found["decisions"])) == (0, "", "Mortal", "percent", 3)
    assert "rules like tenhou" in cli("review", path, "--seat", 1, "--judge", mortal(), "--rules", "ema2008")[2]
