import json
import re
import subprocess
import sys
from contextlib import closing

import pytest

from jantaku import Game, Rules
from jantaku.engines.entrant import Entrant
from jantaku.engines.fouls import Foul, carry_out
from jantaku.game.events import DealEnded, Discarded
from jantaku.records import verify
from tests.support.bots import JANTAKU, python, script
from tests.support.matches import records, run_match, untimed

OTHERS = ["random"] * 3
TENHOU_EAST = Rules.preset("tenhou", rounds=1, extension_rounds=0)


def seated(name, rules, move_time=60, until=lambda bot: False):
    """Plays a game with this bot in seat 1, among bots that neither call nor win."""
    game = Game(rules, seed=2)
    with closing(Entrant(name, move_time)) as bot:
        bot.sit(rules, 1)
        while not game.is_over and not until(bot):
            seat = game.waiting[0]
            legal = game.legal_actions(seat)
            quiet = legal[-1] if legal[-1].type == "pass" else legal[0]
            carry_out(game, seat, bot.choose(game.events, legal) if seat == 1 else quiet)
        if game.is_over:
            bot.leave(game.events)
    return game, bot.conduct.fouls


def endings(game):
    return [event for event in game.events if isinstance(event, DealEnded)]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (script("crash"), "exited with code 3"),
        (script("garbage"), "wrote 'thinking...', which is not a JSON object"),
        (script("nested"), "not a JSON object"),
        (script("flood"), "wrote a line of over 1,048,576 bytes"),
        (script("pass"), "illegal move (seat 1 cannot pass"),
        (script("win"), "does not complete the hand"),
        (script("riichi"), "declared riichi"),
        (script("no-tile"), "'0x' is not a tile"),
        (script("other-seat"), "actor is 2"),
        (python("Raises"), "raised ZeroDivisionError: division by zero (bots.py, line"),
        (python("Dies"), "exited with code 7"),
        (python("Cheats"), "illegal move (seat 1 cannot tsumo"),
        (python("Mumbles"), "returned 0, which is not an Action"),
        (python("NeedsArguments"), "missing 1 required positional argument"),
    ],
    ids=lambda value: re.split("[ :]", value)[-1],
)
def test_three_fouls_are_three_chombo_and_then_the_seat_plays_default_moves(east, name, reason):
    game, fouls = seated(name, east)
    assert [ended.offender for ended in endings(game)[:4]] == [1, 1, 1, None] and game.is_over
    assert len(fouls) == 3 and all(reason in foul.reason for foul in fouls)
    assert re.search(r"in seat 1 .*; at East 1 with \d+ tiles left, hand \w+, choices: \w", str(fouls[0]))
    after = game.events[game.events.index(endings(game)[3]) :]
    assert all(event.tsumogiri for event in after if isinstance(event, Discarded) and event.seat == 1)


def test_a_python_bot_that_never_returns_is_stopped(east):
    _, fouls = seated(python("Spins"), east, move_time=1, until=lambda bot: bot.conduct.fouls)
    assert fouls[0].reason.startswith("gave no answer in")


def test_a_stalled_program_is_ended_with_all_that_it_started(east_file, tmp_path):
    command = [
        "arena",
        script("stall", tmp_path / "once"),
        *OTHERS,
        "--games=1",
        "--move-time=1",
        "--load-time=60",
        "--json",
    ]
    # The output ends only when every process that holds it has.
    done = subprocess.run([*JANTAKU, *command, "--rules", east_file], capture_output=True, text=True, timeout=200)
    assert done.returncode == 0 and [bool(bot["fouls"]) for bot in json.loads(done.stdout)["bots"]] == [True, False]
    assert re.search(r"Foul in game 1: mjai:.* in seat 0 gave no answer in 1 s; at East 1", done.stderr)


@pytest.mark.parametrize("style", ["mjai", "mjai-events", "mjai-mortal"])
def test_a_program_that_never_reads_or_speaks_cannot_hang_the_game(east, style):
    game, fouls = seated(f"{style}:'{sys.executable}' -ISc 'import time; time.sleep(300)'", east, move_time=0.05)
    assert game.is_over and [foul.reason for foul in fouls] == ["gave no answer in 0.1 s"] * 3


@pytest.mark.parametrize("style", ["mjai", "mjai-events"])
def test_without_chombo_a_foul_is_a_default_move_and_the_bot_comes_back_in_mid_deal(tmp_path, style):
    game, fouls = seated(script("crash", tmp_path / "once", style), TENHOU_EAST)
    assert len(fouls) == 1 and game.events == seated(script("fair"), TENHOU_EAST)[0].events


def test_a_redeal_does_not_shift_the_later_walls_and_its_record_verifies(east, tmp_path):
    result = run_match([script("win", tmp_path / "once"), *OTHERS], 2, rules=east, jobs=1, logs=tmp_path / "logs")
    fouled, clean = records(tmp_path / "logs")
    assert result.bots[0].fouls == 1 and fouled.deals[0].outcome.ending == "chombo" and verify(fouled) is None
    assert fouled.deals[0].wall == clean.deals[0].wall != fouled.deals[1].wall
    assert [deal.wall for deal in fouled.deals[2:5]] == [deal.wall for deal in clean.deals[1:4]]


def test_by_default_a_line_is_an_array_that_ends_where_the_bot_can_act(east, tmp_path):
    game, fouls = seated(script("notes", tmp_path / "notes"), east)
    lines = [json.loads(line) for line in (tmp_path / "notes").read_text().splitlines()]
    assert not fouls and [(message["type"], message["id"]) for message in lines[0]] == [("start_game", 1)]
    assert {line[-1]["type"] for line in lines} == {"start_game", "tsumo", "dahai", "end_kyoku", "end_game"}
    assert sum(line[-1]["type"] == "end_kyoku" for line in lines) == len(endings(game))
    assert all(line[-1]["possible_actions"] for line in lines if line[-1]["type"] == "dahai")
    for message in (message for line in lines for message in line):
        if message["type"] == "tsumo":
            assert (message["pai"] == "?") == (message["actor"] != 1)
        if message["type"] == "start_kyoku":
            assert [set(hand) == {"?"} for hand in message["tehais"]] == [True, False, True, True]


def test_in_mortals_style_a_line_is_one_event_and_stray_claims_are_dropped(east, tmp_path):
    game, fouls = seated(script("mortal", tmp_path / "notes", "mjai-mortal"), east)
    types = [json.loads(line)["type"] for line in (tmp_path / "notes").read_text().splitlines()]
    assert not fouls and types[:3] == ["start_game", "start_kyoku", "tsumo"] and types[-1] == "end_game"
    assert game.events == seated(script("fair"), east)[0].events


def test_a_python_bot_cannot_spoil_the_game_through_what_it_is_handed(east):
    game, fouls = seated(python("Vandal"), east)
    assert not fouls and game.events == seated(python("First"), east)[0].events and east.start_points == 30_000


def test_a_bot_is_found_in_the_current_folder_and_its_prints_stay_out_of_the_result(east, east_file, tmp_path):
    (tmp_path / "mine.py").write_text("from tests.support.bots import Chatty as Bot\n")
    code = f"import sys; sys.path += {sys.path!r}; from jantaku.cli import main; main()"
    command = [sys.executable, "-Pc", code, "arena", "mine:Bot", *OTHERS, "--games=1", "--json", "--rules", east_file]
    done = subprocess.run([*command, "--move-time=60"], cwd=tmp_path, capture_output=True, text=True)
    games, bots = untimed(run_match(["novice", *OTHERS], 1, rules=east))
    assert untimed(json.loads(done.stdout)) == (games, [bots[0] | {"name": "mine:Bot"}, bots[1]])
    assert "thinking" in done.stderr


def test_an_error_in_importing_a_bot_is_shown_with_its_line(tmp_path):
    (tmp_path / "broken.py").write_text("\nimport no_such_library\n")
    with pytest.raises(ValueError, match=r"No module named 'no_such_library' \(broken.py, line 2\)"):
        Entrant(f"{tmp_path / 'broken.py'}:Bot")


def test_a_closed_bot_plays_default_moves_and_starts_nothing():
    game, bot = Game(seed=1), Entrant(script("crash"))
    bot.close()
    answer = bot.choose(game.events, game.legal_actions(0))
    assert not isinstance(answer, Foul) and answer.tile == game.view(0).drawn()
