import json
import subprocess
import sys
from statistics import mean

import pytest

from jantaku import Rules
from jantaku.game.tally import Tally, tally
from jantaku.records import FORMATS, verify
from tests.support.bots import python, script
from tests.support.matches import files, records, run_match, untimed

BOTS = ["novice", "random", "random", "random"]


@pytest.fixture(scope="module")
def played(tmp_path_factory, east):
    folder = tmp_path_factory.mktemp("logs")
    return run_match(BOTS, 10, seed=3, rules=east, jobs=1, logs=folder), folder


def test_each_set_of_walls_is_played_once_with_the_bot_in_every_seat(played):
    games = records(played[1])
    assert [game.names.index("novice") for game in games] == [0, 1, 2, 3, 0, 1, 2, 3, 0, 1]
    for number, game in enumerate(games):
        for deal in range(4):
            same = [other for other, twin in enumerate(games) if twin.deals[deal].wall == game.deals[deal].wall]
            assert same == [other for other in range(10) if other // 4 == number // 4]


@pytest.mark.parametrize(
    ("bots", "sets"),
    [
        (["novice", "random", "novice", "random"], [0, 0, 2, 2]),
        (["novice", "novice", "random", "random"], [0, 0, 0, 0]),
        (["novice"] * 4, [0, 1, 2, 3]),
    ],
)
def test_no_seating_plays_the_same_walls_twice(east, tmp_path, bots, sets):
    run_match(bots, 4, rules=east, jobs=1, logs=tmp_path)
    walls = [game.deals[0].wall for game in records(tmp_path)]
    assert [walls.index(wall) for wall in walls] == sets


def test_the_figures_are_those_of_the_records(played):
    result, games = played[0], records(played[1])
    assert result.games == 10 and [(bot.name, bot.seats) for bot in result.bots] == [("novice", 1), ("random", 3)]
    for bot in result.bots:
        seats = [(game, seat) for game in games for seat in range(4) if game.names[seat] == bot.name]
        counts = sum((tally(game.events, 4)[seat] for game, seat in seats), Tally())
        for rate in ("win_rate", "deal_in_rate", "riichi_rate", "call_rate"):
            low, high = getattr(bot, f"{rate}_interval")
            assert 0 <= low <= getattr(bot, rate) == pytest.approx(getattr(counts, rate)) and high <= 1
        assert bot.mean_points == pytest.approx(mean(game.final.results[seat] for game, seat in seats))
        ranks = [[(s > g.final.scores[at]) + (s == g.final.scores[at]) / 2 for s in g.final.scores] for g, at in seats]
        assert bot.mean_place == pytest.approx(mean(sum(above) + 0.5 for above in ranks))
        assert bot.mean_place == pytest.approx(sum(place * share for place, share in enumerate(bot.places, 1)))
        assert bot.fouls == 0 and bot.ms_per_decision > 0
    assert result.bots[1].place_gap == pytest.approx(result.bots[1].mean_place - result.bots[0].mean_place)


def test_the_result_and_the_records_are_the_same_at_any_jobs(played, east, tmp_path):
    assert untimed(run_match(BOTS, 10, seed=3, rules=east, jobs=3, logs=tmp_path / "logs")) == untimed(played[0])
    assert files(tmp_path / "logs") == files(played[1])


def test_another_seed_gives_other_walls_and_overwrites_no_record(east, tmp_path):
    for seed in (0, 1):
        run_match(["random"] * 4, 1, seed=seed, rules=east, logs=tmp_path)
    first, second = records(tmp_path)
    assert not {deal.wall for deal in first.deals} & {deal.wall for deal in second.deals}


def test_a_bot_that_uses_the_random_module_repeats_at_any_jobs(one_deal):
    results = [run_match([python("Gambler"), *BOTS[1:]], 3, rules=one_deal, jobs=jobs) for jobs in (1, 2)]
    assert untimed(results[0]) == untimed(results[1])


def test_equal_bots_come_out_exactly_even_since_the_walls_cancel(one_deal):
    bots = [script("fair"), *[script("fair", style="mjai-events")] * 3]
    for bot in run_match(bots, 8, rules=one_deal, jobs=1).bots:
        assert (bot.mean_place, bot.mean_place_interval, bot.place_gap_interval) == (2.5, (2.5, 2.5), (0, 0))


def test_three_players_rotate_in_threes(tmp_path):
    result = run_match(BOTS[:3], 4, rules=Rules.preset("tenhou-3p", rounds=1), jobs=1, logs=tmp_path)
    games = records(tmp_path)
    assert [game.names.index("novice") for game in games] == [0, 1, 2, 0]
    assert [game.deals[0].wall == games[0].deals[0].wall for game in games] == [True, True, True, False]
    assert result.bots[0].mean_place + 2 * result.bots[1].mean_place == pytest.approx(6)


def test_a_killed_worker_loses_no_game(one_deal, tmp_path):
    bots = [script("kill-worker", tmp_path / "killed"), *BOTS[1:]]
    result = run_match(bots, 4, rules=one_deal, jobs=2)
    assert (tmp_path / "killed").exists()
    assert untimed(result) == untimed(run_match(bots, 4, rules=one_deal, jobs=1))


@pytest.mark.parametrize("format", FORMATS)
def test_logs_are_one_valid_record_a_game(cli, east_file, tmp_path, format):
    options = ["--rules", east_file, "--jobs", 1, "--logs", tmp_path / "a" / "b", "--log-format", format.upper()]
    assert cli("arena", *BOTS, "--games", 2, *options)[0] == 0
    assert [verify(game) for game in records(tmp_path / "a" / "b")] == [None, None]


def test_json_has_an_entry_for_each_distinct_bot_under_its_typed_name(cli, east_file):
    code, out, err = cli("arena", "Novice", "random", "RANDOM ", "novice", "--games", 1, "--rules", east_file, "--json")
    result = json.loads(out)
    assert code == 0 and err == "1 of 1 games played\n"
    assert result["games"] == 1 and [bot["name"] for bot in result["bots"]] == ["Novice", "random"]
    assert result["bots"][0]["mean_place_interval"] == [1, 4]  # one set of walls says nothing


def test_the_table_and_the_plot_name_every_bot(cli, east_file, tmp_path):
    pytest.importorskip("matplotlib")
    code, out, _ = cli("arena", *BOTS, "--games", 5, "--jobs", 1, "--rules", east_file, "--plot", tmp_path / "p.svg")
    assert code == 0 and out.splitlines()[2].split() == ["novice", "random"] and "Deal-ins" in out
    assert all(f"<!-- {text} -->" in (tmp_path / "p.svg").read_text("utf-8") for text in ("novice", "random", "4th"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (BOTS[:3], "name 4 bots, not 3"),
        ([*BOTS, "--rules", "tenhou-3p"], "round robin of 4 bots takes at least 6 games"),
        (BOTS * 7, "at most 24 bots"),
        ([*BOTS, "--load-time", 0], "time to load"),
        (["stedy", *BOTS[1:]], "no bot 'stedy'"),
        (["mjai:no-such-program 1", *BOTS[1:]], "cannot run 'no-such-program'"),
        (["mjai:~no-such-user/bot", *BOTS[1:]], "cannot run '~no-such-user/bot'"),
        (["~no-such-user/bot.py:Bot", *BOTS[1:]], "no module 'bot'"),
        (["mjai: ", *BOTS[1:]], "needs a command"),
        (["mjai:python 'bot", *BOTS[1:]], "no closing quotation"),
        (["nowhere.near:Bot", *BOTS[1:]], "no module 'nowhere.near'"),
        ([python("Absent"), *BOTS[1:]], "no class 'Absent'"),
        (["pathlib:Path", *BOTS[1:]], "needs a method act"),
        ([*BOTS, "--games", 0], "not 0"),
        ([*BOTS, "--jobs", 0], "jobs must be"),
        ([*BOTS, "--seed", 2**64], "64 bits"),
        ([*BOTS, "--move-time", "nan"], "time for a move"),
        ([*BOTS, "--log-format", "xml"], "no format 'xml'"),
        ([*BOTS, "--plot", "result.doc"], "ends in one of"),
        ([*BOTS, "--plot", "no/such/result.png"], "no folder"),
        ([*BOTS, "--progress", "no/such/progress"], "no folder"),
        ([*BOTS, "--logs", __file__], "test_match.py"),
    ],
)
def test_unusable_input_is_refused_before_anything_is_written(cli, tmp_path, arguments, message):
    code, out, err = cli("arena", "--games", 4, "--logs", tmp_path / "logs", *arguments)
    assert (code, out) == (2, "") and message in err and err.count("\n") == 1
    assert not (tmp_path / "logs").exists()


def test_a_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "'ray' extra" in cli("arena", *BOTS, "--games", 1, "--ray", "auto")[2]
    assert "'plot' extra" in cli("arena", *BOTS, "--games", 1, "--plot", "p.png")[2]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_no_half_of_a_record(east_file, tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))"
    command = [sys.executable, "-Bc", f"{limit}; from jantaku.cli import main; main()", "arena", *BOTS, "--games=1"]
    done = subprocess.run([*command, "--rules", east_file, "--logs", tmp_path / "logs"], capture_output=True, text=True)
    assert done.returncode == 2 and "File too large" in done.stderr and "Traceback" not in done.stderr
    assert files(tmp_path / "logs") == {}
