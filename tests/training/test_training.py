import csv
import signal
import subprocess
import sys

import numpy as np
import pytest

from jantaku import Position, Rules
from jantaku.bots import make_bot
from jantaku.bots.master import blend
from jantaku.bots.master.weights import load_weights, shipped_weights
from jantaku.training import fit_blend
from jantaku.training.checkpoint import checkpoint_path, load_checkpoint, open_checkpoint
from jantaku.training.deal import Deal, Start, random_start
from jantaku.training.duel import duel
from jantaku.training.learner import Learner, fresh_weights
from jantaku.training.samples import Samples
from jantaku.training.selfplay import play_round

SHORT = Rules.preset("tenhou-3p", rounds=1)
# A run of one short game of the expert's, and then rounds of a few deals, with a match after each
SMALL_RUN = """
import sys
from jantaku import Rules, cli
from jantaku.training import run
run.Sizes = lambda sizes=run.Sizes: sizes(teacher_games=1, round_starts=1, warm_up=0, match_every=1, match_deals=4)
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


@pytest.fixture(scope="module")
def experience():
    return play_round(shipped_weights(), shipped_weights(), starts(3, Rules.preset("tenhou")), [7])


def test_self_play_repeats_with_its_seed(experience):
    again = play_round(shipped_weights(), shipped_weights(), starts(3, Rules.preset("tenhou")), [7])
    assert np.array_equal(again.choices.columns["advantage"], experience.choices.columns["advantage"])
    assert again.following == experience.following


def test_the_policy_moves_towards_the_actions_that_did_well(experience):
    """Here, the first legal action."""
    own = experience.choices.take(np.flatnonzero(experience.choices.columns["is_own"]))
    is_first = own.columns["slot"] == 0
    own.columns["advantage"] = is_first.astype(np.float32)
    learner = Learner(shipped_weights())

    def chances():
        logits = learner._by_action(own, own.columns["critic_context"][:, :52], "anchor")[0]
        return logits.log_softmax(1).detach().numpy()[np.arange(len(own)), own.columns["slot"]]

    assert chances() == pytest.approx(own.columns["log_chance"], abs=1e-3)  # PyTorch and NumPy agree
    for _ in range(5):
        learner.reinforce(own, 3e-4)
    change = chances() - own.columns["log_chance"]
    assert change[is_first].mean() > 0 > change[~is_first].mean()


def test_the_blend_finds_what_a_term_is_truly_worth(experience):
    trials, truth = experience.trials, blend.PRIOR.copy()
    truth[0, 0] = 0.9
    many = trials.take(np.tile(np.arange(len(trials)), 20_000 // len(trials)))
    gaps = fit_blend.gaps(shipped_weights(), many)
    many.columns["advantage"] = (gaps * truth).sum((1, 2)) / 2 / 10
    fitted = fit_blend.fit_blend(shipped_weights(), many, blend.PRIOR)
    before, after = (np.abs((gaps * (each - truth)).sum((1, 2))).mean() for each in (blend.PRIOR, fitted))
    assert after < before / 2


def test_equal_weights_draw_a_match():
    assert not duel(shipped_weights(), shipped_weights(), starts(3), [1]).any()


def test_a_deals_rewards_follow_its_points():
    deal = Deal(Start(Rules.preset("tenhou"), Position()), 4, {seat: make_bot("steady") for seat in range(4)})
    assert deal.decision is None and deal.ending().wins
    assert np.argmax(deal.rewards()) == deal.ending().wins[0].seat and abs(sum(deal.rewards())) < 500
    assert deal.following().position == deal.game.position


def test_samples_keep_their_own_afterstates():
    samples = Samples({"counts": np.array([2, 1, 3])}, {"letter": np.array(list("aabccc"))})
    assert "".join(samples.take(np.array([2, 0, 0])).rows["letter"]) == "cccaaaa"


def test_a_run_writes_over_nothing_that_is_not_its_own(tmp_path, cli):
    output = tmp_path / "w.npz"
    output.write_text("mine")
    code, _, errors = cli("train", "-o", output)
    assert (code, output.read_text()) == (2, "mine") and "--restart" in errors
    open_checkpoint(output, [SHORT], None, 0, True).save(checkpoint_path(output))
    assert "another --rules" in cli("train", "-o", output)[2]
    checkpoint_path(output).write_bytes(b"half")
    assert "damaged" in cli("train", "-o", output)[2]


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--minutes", "0"], "above 0"), (["--from", "none.npz"], "No such file"), (["--rules", "x"], "no preset")],
)
def test_bad_flags_are_refused(flags, message, tmp_path, cli):
    code, _, errors = cli("train", "-o", tmp_path / "w.npz", *flags)
    assert code == 2 and message in errors and not list(tmp_path.iterdir())
