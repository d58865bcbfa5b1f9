import _thread
import json
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import jantaku.bots
from jantaku.arena import checkpoint
from jantaku.engines.child import Child
from jantaku.engines.entrant import Entrant
from tests.support.bots import JANTAKU, script
from tests.support.matches import files, run_match, untimed

BOTS = ["random"] * 4
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def match(east, tmp_path, monkeypatch):
    """Plays six games, or stops after some. Returns the result and the counts that were reported."""
    monkeypatch.setattr(checkpoint, "_SAVE_SECONDS", 0)

    def play(stop_after=None, bots=BOTS, **options):
        counts = []

        def note(played):
            counts.append(played)
            if played == stop_after:
                raise KeyboardInterrupt

        options = {"rules": east, "jobs": 1, "progress": tmp_path / "progress", "on_progress": note} | options
        if stop_after is None:
            return run_match(bots, 6, **options), counts
        with pytest.raises(KeyboardInterrupt):
            run_match(bots, 6, **options)
        return tmp_path / "progress"

    return play


def test_an_interrupted_match_goes_on_to_the_same_result(match):
    whole, _ = match()
    file = match(stop_after=5)
    resumed, counts = match()
    assert counts == [5, 6] and untimed(resumed) == untimed(whole) and not file.exists()


def test_restart_begins_again(match):
    match(stop_after=1)
    assert match(restart=True)[1][0] == 0


@pytest.mark.parametrize("lost", [0, 4])
def test_a_match_whose_records_are_gone_begins_again_and_says_so(match, tmp_path, caplog, lost):
    places = {"logs": tmp_path / "logs", "progress": tmp_path}
    match(stop_after=5, **places)
    sorted((tmp_path / "logs").iterdir())[lost].unlink()
    assert match(**places)[1][0] == 0 and len(files(tmp_path / "logs")) == 6
    assert "Beginning anew" in caplog.text and "have no record" in caplog.text


def test_an_edited_bot_does_not_take_over_the_old_ones_games(match, tmp_path, caplog):
    source, helper = tmp_path / "mine.py", tmp_path / "liking.py"
    source.write_text("from liking import BEST\nclass Bot:\n    def act(self, view, legal): return legal[BEST]\n")
    helper.write_text("BEST = 0")
    options = {"bots": [f"{source}:Bot", *BOTS[1:]], "progress": tmp_path}
    match(stop_after=1, **options)
    [saved] = tmp_path.glob("*.json")
    before = saved.read_bytes()
    helper.write_text("BEST = -1")
    assert match(**options)[1][0] == 0 and "mine.py:Bot has changed" in caplog.text
    assert saved.read_bytes() == before


def test_a_programs_hash_follows_its_script_and_not_what_it_writes(tmp_path):
    def code_hash(script, notes):
        (tmp_path / "bot.py").write_text(script)
        (tmp_path / "notes").write_text(notes)
        return Entrant(f"mjai:'{sys.executable}' bot.py notes", folder=str(tmp_path)).code_hash()

    assert code_hash("", "") == code_hash("", "a game") != code_hash("pass", "a game")


def test_the_experts_hash_follows_its_files(tmp_path, monkeypatch):
    before = {name: Entrant(name).code_hash() for name in ("expert", "Steady")}
    copy = shutil.copytree(Path(jantaku.bots.__file__).parent, tmp_path / "bots")
    shutil.copytree(Path(jantaku.bots.__file__).parents[1] / "analysis", tmp_path / "analysis")
    monkeypatch.setattr(jantaku.bots, "__file__", str(copy / "__init__.py"))
    assert Entrant("expert").code_hash() == before["expert"]
    next(copy.rglob("*.json")).write_text("{}")
    assert [Entrant(name).code_hash() == old for name, old in before.items()] == [False, True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seed": 1}, "it has seed 0"),
        ({"move_time": 9}, "it has move-time 60"),
        ({"bots": ["novice", *BOTS[1:]]}, "it has bots"),
        ({"rules": "wrc"}, "it has other rules"),
    ],
)
def test_another_matchs_file_is_refused_with_the_difference(match, options, cause):
    before = (file := match(stop_after=1)).read_bytes()
    with pytest.raises(ValueError, match=cause):
        match(**options)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "restart", "message"),
    [
        (lambda text: "my thesis", True, "not a match's saved progress"),
        (lambda text: "[" * 100_000, False, "not a match's saved progress"),
        (lambda text: text.replace('"added": 0', '"added": 4'), False, "damaged"),
        (lambda text: text.replace('"totals"', '"tables"'), False, "damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_left_alone(match, spoil, restart, message):
    file = match(stop_after=1)
    file.write_text(text := spoil(file.read_text()))
    with pytest.raises(ValueError, match=message):
        match(restart=restart)
    assert file.read_text() == text


@posix
def test_the_same_command_resumes_after_a_kill(cli, east, east_file, tmp_path):
    # One game stalls, so the first run cannot end by itself.
    bots, saved = [script("stall", tmp_path / "stalled"), *BOTS[1:]], tmp_path / "saved"
    options = ["--games=5", f"--rules={east_file}", f"--logs={tmp_path / 'logs'}", f"--progress={saved}", "--json"]
    arguments = ["arena", *bots, *options, "--move-time=200"]
    with subprocess.Popen([*JANTAKU, *arguments, "--jobs=2"]) as first:
        while not saved.exists() and first.poll() is None:
            time.sleep(0.05)
        first.kill()
    code, out, err = cli(*arguments, "--jobs=1")
    assert code == 0 and err.startswith("Resuming after")
    assert untimed(json.loads(out)) == untimed(run_match(bots, 5, rules=east, jobs=1, logs=tmp_path / "whole"))
    assert files(tmp_path / "logs") == files(tmp_path / "whole")


@posix
@pytest.mark.parametrize(("name", "jobs"), [("SIGTERM", 1), ("SIGTERM", 2), ("SIGKILL", 1), ("SIGKILL", 2)])
def test_a_stopped_match_leaves_no_process_behind(name, jobs):
    command = [*JANTAKU, "arena", script("stall"), *BOTS[1:], "--games=2", f"--jobs={jobs}", "--move-time=200"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as arena:
        while (line := arena.stderr.readline()) and "stalling" not in line:
            pass
        arena.send_signal(getattr(signal, name))
        # Every process of the match holds this pipe, so it ends only when they all have.
        err = arena.communicate(timeout=100)[1]
    assert "Traceback" not in err
    assert name == "SIGKILL" or (arena.returncode == 130 and "Interrupted" in err)


def test_a_signal_that_wakes_no_wait_still_stops_the_wait_for_a_bot():
    child = Child([sys.executable, "-IS", "-c", "import time; time.sleep(60)"])
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, _thread.interrupt_main, [signal.SIGTERM]).start()
            child.ask(b"", None)
        assert child._wait(0.2) is None, "only the bot's own end woke the wait"
    finally:
        signal.signal(signal.SIGTERM, before)
        child.close()


def test_a_busy_worker_ends_even_if_its_parent_was_gone_before_it_began():
    code = "import time; from jantaku.engines import child; child._GRACE = 0.1; child.become_child(); time.sleep(300)"
    done = subprocess.run([sys.executable, "-c", code], input=b"", capture_output=True, timeout=100)
    assert (done.returncode, done.stderr) == (0, b"")
