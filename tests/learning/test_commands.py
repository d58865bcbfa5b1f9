"""``jantaku advise`` and ``jantaku leaks``."""

import json

import pytest

from jantaku.learning.positions import read_position, write_position
from jantaku.records import write_record
from jantaku.review import CATEGORIES, make_judge, review
from jantaku.review.game import moves_of, step_of
from jantaku.tiles import format_tiles
from tests.learning.games import short_record

HAND = "123m456p46789s22z3z"


def test_advice_on_a_hand_has_its_position_and_the_choices_best_first(cli):
    code, out, _ = cli(
        "advise", "123M", "456p 46789s", "22z3z", "--turn", "3", "--dora", "3s", "--seat", "west", "--json"
    )
    found = json.loads(out)
    view, losses = read_position(found["position"]), [one["loss"] for one in found["choices"]]
    assert (code, losses[0], losses) == (0, 0, sorted(losses))
    assert {one["action"] for one in found["choices"]} == set(map(str, view.legal_actions()))
    assert (len(view.discards()), format_tiles([*view.dora, view.seat_wind()])) == (2, "4s3z")
    assert cli("advise", f"http://localhost/position?p={found['position']}&answer=1", "--json")[1] == out


def test_advice_follows_the_melds_the_rules_and_the_judge(cli):
    code, out, _ = cli("advise", "456p46789s111m", "--melds", "555z", "--rules", "tenhou-3p", "--judge", "steady")
    assert code == 0
    assert "[555z]" in out and "Steady" in out and "Position: jt1.tenhou-3p." in out


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["123m"], "needs 14 tiles"),
        (["11111m456p789s222z"], "too many 1m"),
        ([HAND, "--seat", "up"], "not a wind"),
        ([HAND, "--turn", "40"], "run out"),
        ([HAND, "--judge", "nobody"], "nobody"),
        (["jt1.ema2008.AAAA"], "cut short"),
        (["jt7.ema2008.AAAA"], "version 7"),
        (["1" * 100_000], "at most"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, says):
    code, out, errors = cli("advise", *arguments)
    assert (code, out, errors.count("\n")) == (2, "", 1)
    assert says in errors and len(errors) < 500


def test_a_flag_that_a_position_would_ignore_is_refused(cli):
    position = json.loads(cli("advise", HAND, "--json")[1])["position"]
    assert "leave out --turn" in cli("advise", position, "--turn", "3")[2]
    assert "leave out --rules" in cli("advise", position, "--rules", "wrc")[2]


@pytest.mark.parametrize("judge", ["expert", "master"])
def test_advice_on_a_replays_position_equals_the_reviews(cli, judge):
    record = short_record()
    decisions = {one.step: one for one in review(record, 1, make_judge(judge)).decisions}
    assert len(decisions) > 5
    for move in moves_of(record, 0, 1):
        view = move.game.view(1)
        if decision := decisions.pop(step_of(view), None):
            choices = json.loads(cli("advise", write_position(view), "--judge", judge, "--json")[1])["choices"]
            assert {one["action"]: one["loss"] for one in choices} == {one.action: one.loss for one in decision.choices}
    assert not decisions


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "1.json").write_bytes(write_record(short_record(3)))
    (tmp_path / "2.mjson").write_bytes(write_record(short_record(4), "mjai"))
    (tmp_path / "3.json").write_bytes(write_record(short_record(3, ["Ed", "Bo", "Cy", "Di"])))
    (tmp_path / "4.json").write_bytes(write_record(short_record(3))[:-200])
    return tmp_path


def test_leaks_are_the_reviews_flagged_losses_and_a_bad_file_is_named_and_skipped(cli, folder):
    code, out, errors = cli("leaks", folder, "--player", " aki <B>", "--json", "--jobs", "2")
    found = json.loads(out)
    flagged = [one for seed in (3, 4) for one in review(short_record(seed), 0).flagged]
    assert (code, found["games"], found["is_too_few"]) == (0, 2, True)
    assert {one["name"]: (one["decisions"], one["loss"]) for one in found["categories"]} == {
        name: (len(losses := [one.loss for one in flagged if one.category == name]), sum(losses)) for name in CATEGORIES
    }
    losses = [one["loss"] for one in found["categories"]]
    assert losses == sorted(losses, reverse=True) and losses[0] > 0
    assert "4.json" in errors and "4.json" in found["skipped"][0]["name"]
    assert "having no player" in errors


def test_the_report_is_text_and_a_page_that_needs_nothing_else(cli, folder):
    code, out, errors = cli("leaks", folder / "1.json", "--player", "Aki <b>", "--html", folder / "out.html")
    page = (folder / "out.html").read_text(encoding="utf-8")
    assert (code, errors) == (0, f"jantaku: wrote {folder / 'out.html'}\n")
    assert " \n" not in out
    assert "Too few games" in out and "Deal-in" in out and "jt1.tenhou." in out
    assert "Aki &lt;b&gt;" in page and "jt1.tenhou." in page and "href=" not in page


def test_a_player_who_is_in_no_game_is_refused_with_the_names_that_there_are(cli, folder):
    code, out, errors = cli("leaks", folder, "--player", "Zed", "--jobs", "1")
    assert (code, out) == (2, "")
    assert "Bo" in errors.splitlines()[-1]


def test_the_page_is_never_written_over_a_record(cli, folder):
    before = (folder / "1.json").read_bytes()
    assert cli("leaks", folder, "--player", "Bo", "--html", folder / "1.json")[0] == 2
    assert (folder / "1.json").read_bytes() == before
