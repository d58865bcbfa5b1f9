"""Five of a match's six games, as the first release saved them. The file is never written again."""

import json
import shutil
from pathlib import Path

import pytest

from jantaku import Rules
from jantaku.arena import run_match
from jantaku.arena.checkpoint import Checkpoint
from jantaku.arena.match import Match
from jantaku.engines import drivers
from jantaku.rules.house import format_rules
from tests.support.matches import untimed

SAMPLE = Path(__file__).with_name("progress-v1.json")
BOTS = ("steady", "novice", "random", "random")
RULES = Rules(name="tenhou", **json.loads(SAMPLE.read_bytes())["setup"]["rules"]["options"])


@pytest.fixture
def saved(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path))


def play(**options):
    return run_match(BOTS, 6, seed=7, rules=RULES, jobs=1, **options)


def test_it_goes_on_to_the_result_of_an_unbroken_match(saved):
    """If only the comparison fails, the walls or one of the frozen bots have changed."""
    counts = []
    resumed = play(progress=saved, on_progress=counts.append)
    assert counts == [5, 6] and [bot.mean_points for bot in resumed.bots] == [27_650, 26_650, -27_150]
    assert untimed(resumed) == untimed(play())


def test_the_same_command_finds_it_in_the_state_folder(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "615fc50ff4e9f3f4-ee73aef3.json")
    match = Match(BOTS, RULES, 7, 5.0, "/home", None)
    checkpoint = Checkpoint(match, 6, dict.fromkeys(BOTS, "1"), None)
    checkpoint.open(tmp_path, restart=False)
    assert (checkpoint.progress.totals.played, checkpoint.progress.tag) == (5, "ee73aef3")


def test_it_is_not_mixed_with_the_games_of_a_changed_bot(saved, monkeypatch):
    monkeypatch.setitem(drivers._FROZEN, "novice", "2")
    with pytest.raises(ValueError, match="novice has changed"):
        play(progress=saved)
    assert saved.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize("flags", [[], ["--restart"]])
def test_a_newer_version_is_refused_and_left_alone(cli, saved, tmp_path, flags):
    saved.write_bytes(newer := SAMPLE.read_bytes().replace(b'"version": 1', b'"version": 99'))
    (tmp_path / "rules.toml").write_text(format_rules(RULES), "utf-8")
    options = ["--games", 6, "--seed", 7, "--rules", tmp_path / "rules.toml", "--progress", saved]
    code, out, errors = cli("arena", *BOTS, *options, *flags)
    assert (code, out) == (2, "") and "is version 99, and this Jantaku reads version 2" in errors
    assert saved.read_bytes() == newer


def resumed(sample, tmp_path, bots, games, rules):
    counts, saved = [], shutil.copy(SAMPLE.with_name(sample), tmp_path)
    result = run_match(bots, games, seed=7, rules=rules, jobs=1, progress=saved, on_progress=counts.append)
    return counts[0], result


def test_a_match_goes_on_though_its_preset_has_gained_an_option(tmp_path):
    bots, rules = ["novice", "random", "random", "random"], Rules.preset("mleague", rounds=1)
    with pytest.raises(ValueError, match="other rules"):
        resumed("progress-v1-mleague.json", tmp_path, bots, 2, rules.replace(ippatsu=False))
    saved, result = resumed("progress-v1-mleague.json", tmp_path, bots, 2, rules)
    assert (saved, result.bots[0].mean_points) == (1, 68_000)


def test_a_round_robin_goes_on_to_the_ratings_of_an_unbroken_one(tmp_path):
    bots = ["steady", "novice", "random", "random", "novice", "steady"]
    saved, result = resumed("progress-v2.json", tmp_path, bots, 32, Rules.preset("tenhou", single_deal=True))
    assert saved == 26 and [round(bot.rating) for bot in result.bots] == [1544, 1589, 1367]
