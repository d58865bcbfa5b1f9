"""`Batch`, and the example's policy in the arena, beside another release that is installed in FOLDER.

    python benchmarks/batch.py [FOLDER]

The two take turns, each in a process of its own. A figure is the median round, per CPU second of all processes.
A release without evaluators is given the same policy as a bot with `act`.
"""

import os
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from jantaku import bots
from jantaku.arena import run_match
from jantaku.env import Batch

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
sys.path.insert(0, str(EXAMPLES))
from policy import Policy  # noqa: E402

ROUNDS = 3
GAMES = 64
HAS_EVALUATORS = hasattr(bots, "Evaluator")


class Actor:
    def __init__(self) -> None:
        self._policy = Policy("policy.npz")

    def act(self, view, legal):
        return legal[0] if len(legal) == 1 else legal[self._policy.evaluate([(view, legal)])[0].argmax()]


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def batch_decisions(size: int, steps: int = 1500) -> float:
    """Random moves. Only `step` is timed."""
    batch, random, seconds = Batch(size, "tenhou", seed=1), np.random.default_rng(1), 0.0
    for _ in range(steps):
        actions = (batch.masks * (1 + random.random(batch.masks.shape, np.float32))).argmax(axis=1)
        began = process_time()
        batch.step(actions)
        seconds += process_time() - began
    return size * steps / seconds


def arena_games(policy: object, others: list[str]) -> float:
    bot = policy if HAS_EVALUATORS else f"{__file__}:Actor"
    began = cpu_seconds()
    result = run_match([*[bot] * (4 - len(others)), *others], GAMES, rules="tenhou", jobs=1, move_time=60)
    assert not any(each.fouls for each in result.bots)
    return GAMES / (cpu_seconds() - began)


NAME = f"{EXAMPLES / 'policy.py'}:Policy:policy.npz"
WORK = {
    "Batch of 64, decisions": lambda: batch_decisions(64),
    "Batch of 256, decisions": lambda: batch_decisions(256),
    "Policy as an object in four seats, games": lambda: arena_games(Policy("policy.npz"), []),
    "Policy by name in four seats, games": lambda: arena_games(NAME, []),
    "Policy as an object against steady, games": lambda: arena_games(Policy("policy.npz"), ["steady"] * 3),
}


def rate(work: str, folder: str, release: str | None) -> float:
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1"} | ({"PYTHONPATH": release} if release else {})
    return float(subprocess.check_output([sys.executable, __file__, "--work", work], cwd=folder, env=settings))


def main(release: str | None) -> None:
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, EXAMPLES / "imitation.py", folder, "32"], check=True)
        print(f"{'a CPU second':<44}{'this':>10}{'other':>10}{'ratio':>8}")
        for work in WORK:
            rounds = [[rate(work, folder, each) for each in dict.fromkeys([None, release])] for _ in range(ROUNDS)]
            rates = [statistics.median(each) for each in zip(*rounds, strict=True)]
            ratio = f"{statistics.median(ours / other for ours, other in rounds):>7.1f}x" if release else ""
            print(f"{work:<44}" + "".join(f"{each:>10,.1f}" for each in rates) + ratio, flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--work"]:
        print(WORK[sys.argv[2]]())
    else:
        main(str(Path(sys.argv[1]).resolve()) if sys.argv[1:] else None)
