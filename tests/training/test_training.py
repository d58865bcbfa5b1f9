import csv
import signal
import subprocess
import sys

import numpy as np
import pytest

from jantaku import Position, Rules
from jantaku.bots import make_bot
from jantaku.bots.master import network
from jantaku.bots.master.weights import load_weights, shipped_weights
from jantaku.training import selfplay
from jantaku.training.checkpoint import checkpoint_path, load_checkpoint, open_checkpoint, sole_run
from jantaku.training.deal import Deal, Start, random_start
from jantaku.training.duel import duel
from jantaku.training.learner import Learner, fresh_weights

SHORT = Rules.preset("tenhou-3p", rounds=1)
# A run of one short game of the expert's, and then rounds of a few deals, with a match after each
SMALL_RUN = """
import sys
from jantaku import Rules, cli
from jantaku.training import run
run.Sizes = lambda sizes=run.Sizes: sizes(teacher_games=1, round_starts=1, repeats=4, match_every=1, match_deals=4)
cli.main(sys.argv[1:])
"""


def starts(count, rules=SHORT):
    random = np.random.default_rng(1)
    return [random_start(rules, random) for _ in range(count)]


def test_a_run_from_scratch_beats_untrained_weights_and_resumes_after_a_kill(tmp_path):
    output, rules = tmp_path / "w.npz", tmp_path / "short.toml"
    rules.write_text('preset = "tenhou-3p"\nrounds = 1\n')
    command = [sys.executable, "-c", SMALL_RUN, "train", "-o", output, "--rules", rules, "--jobs", "1", "--minutes"]
    with subprocess.Popen([*command, "9"], stderr=subprocess.PIPE, text=True) as first:
        assert any("points a deal" in line for line in first.stderr)
        first.send_signal(signal.SIGKILL)
    before = load_checkpoint(checkpoint_path(output)).progress
    second = subprocess.run([*command, "0.0001"], capture_output=True, text=True, check=True)
    assert "Resuming" in second.stderr and "expert" not in second.stderr and f"master:{output}" in second.stdout

    after = load_checkpoint(checkpoint_path(output)).progress
    assert (
        after.rounds == before.rounds + 1 and after.curve[:-1] == before.curve and after.core_hours > before.core_hours
    )
    with output.with_name("w.npz.csv").open() as file:
        curve = list(csv.DictReader(file))
    assert [row["promoted"] == "1" for row in curve] == [row["gain"] > 0 for row in after.curve]
    make_bot(f"master:{output}")
    gains = duel(load_weights(output)[0], fresh_weights(0), starts(24), [1])
    assert gains.mean() > 2 * gains.std() / len(gains) ** 0.5


def round_of(weights, count, repeats):
    return selfplay.play_round(weights, weights, starts(count, Rules.preset("tenhou")), repeats, [7])


@pytest.fixture(scope="module")
def experience():
    return round_of(shipped_weights(), 2, 3)


def test_self_play_repeats_with_its_seed(experience):
    again = round_of(shipped_weights(), 2, 3)
    assert np.array_equal(again.trials["gap"], experience.trials["gap"]) and again.following == experience.following


def gaps_of(weights, trials, value=network.policy):
    rows = np.stack([trials["row"], trials["other"]]).astype(np.float32)
    return np.subtract(*value(weights, rows, trials["context"].astype(np.float32), None))


def test_the_trials_bear_out_a_trained_policy(experience):
    gaps = gaps_of(shipped_weights(), experience.trials)
    measured = experience.trials["gap"]
    assert len(gaps) > 100 and measured[gaps > 0.02].mean() > max(measured[abs(gaps) < 0.005].mean(), 0)


@pytest.mark.parametrize("value", [network.policy, network.critic_value])
def test_each_network_learns_the_gaps_of_its_trials(value, experience):
    """Here, the reverse of the policy's."""
    trials = experience.trials | {"gap": -gaps_of(shipped_weights(), experience.trials)}
    learner = Learner(shipped_weights())
    for _ in range(40):
        learner.compare(trials, 5e-3) if value is network.policy else learner.predict(experience.choices, trials, 5e-3)
    assert np.corrcoef(gaps_of(learner.weights(), trials, value), trials["gap"])[0, 1] > 0.8


def test_a_return_leaves_out_what_later_trials_gave_away():
    """With a perfect critic: the second decision's rival costs 0.25, which is no fault of the first."""
    alike = {"player": 0, "best": 1.0, "noise": 0.1, "luck": 0.0}
    steps = [
        {name: np.array([each]) for name, each in (alike | {"turns_left": turns, "loss": loss}).items()}
        for turns, loss in ((9.0, 0.0), (8.0, 0.25))
    ]
    selfplay._credit(steps, np.array([0.75], np.float32))
    assert [step["value"][0] for step in steps] == pytest.approx([1.0, 0.75])


def test_equal_weights_draw_a_match():
    assert not duel(shipped_weights(), shipped_weights(), starts(3), [1]).any()


def test_a_deals_rewards_follow_its_points():
    deal = Deal(Start(Rules.preset("tenhou"), Position()), 4, {seat: make_bot("steady") for seat in range(4)})
    assert deal.referee.is_over and deal.ending().wins
    assert np.argmax(deal.results()) == deal.ending().wins[0].seat and abs(sum(deal.results())) < 500
    assert deal.following().position.scores == deal.ending().scores


def test_a_run_writes_over_nothing_that_is_not_its_own(tmp_path, cli):
    output = tmp_path / "w.npz"
    output.write_text("mine")
    code, _, errors = cli("train", "-o", output)
    assert (code, output.read_text()) == (2, "mine") and "--restart" in errors
    open_checkpoint(output, [SHORT], None, 0, True).save(checkpoint_path(output))
    assert "another --rules" in cli("train", "-o", output)[2]
    checkpoint_path(output).write_bytes(b"half")
    assert "damaged" in cli("train", "-o", output)[2]


def test_two_runs_never_share_a_file(tmp_path, cli):
    output = tmp_path / "w.npz"
    with sole_run(output):
        code, _, errors = cli("train", "-o", output, "--jobs", "1")
    assert code == 2 and "another run" in errors and not checkpoint_path(output).exists()


def test_a_mistyped_folder_is_not_made(tmp_path, cli):
    code, _, errors = cli("train", "-o", tmp_path / "none" / "w.npz", "--jobs", "1")
    assert code == 2 and "No such file" in errors and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--minutes", "0"], "above 0"),
        (["--jobs", "0"], "from 1 to"),
        (["--from", "none.npz"], "No such file"),
        (["--rules", "x"], "no preset"),
    ],
)
def test_bad_flags_are_refused(flags, message, tmp_path, cli):
    code, _, errors = cli("train", "-o", tmp_path / "w.npz", *flags)
    assert code == 2 and message in errors and not list(tmp_path.iterdir())
