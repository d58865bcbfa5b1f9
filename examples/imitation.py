"""From self-play records to a dataset, to a NumPy policy, to a batched match, to a review by that policy.

python examples/imitation.py FOLDER [GAMES]
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from policy import Policy

from jantaku import Rules
from jantaku.arena import run_match
from jantaku.env import write_dataset

RULES = Rules.preset("tenhou", rounds=1)


def train(shards, epochs=4):
    policy, random = Policy(), np.random.default_rng(1)
    for _ in range(epochs):
        right = []
        for shard in map(np.load, shards):
            columns = [shard[name] for name in ("observations", "masks", "actions")]
            order = random.permutation(len(columns[0]))
            right += [
                policy.learn(*(each[rows] for each in columns)) for rows in np.array_split(order, len(order) // 64)
            ]
    return policy, np.mean(right)


def main(folder, games):
    run_match(["steady"] * 4, games, rules=RULES, logs=folder / "records")

    dataset = write_dataset(folder / "records", folder / "dataset", overwrite=True)
    print(f"Dataset: {dataset.rows} decisions from {dataset.games} games")

    policy, right = train(dataset.shards)
    np.savez(folder / "policy.npz", **policy.weights)
    print(f"Policy: makes steady's move {right:.0%} of the time")

    policy.name, untrained = "trained", Policy()
    result = run_match([policy, untrained, policy, untrained], games, rules=RULES, seed=1, jobs=1)
    print(f"Match: mean place {result.bots[0].mean_place:.2f}, against {result.bots[1].mean_place:.2f} untrained")

    record = min((folder / "records").iterdir())
    judge = f"{Path(__file__).with_name('policy.py')}:Policy:{folder / 'policy.npz'}"
    command = [sys.executable, "-m", "jantaku", "review", record, "--seat", "0", "--judge", judge, "--json"]
    decisions = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["decisions"]
    agreed = sum(decision["played"] == decision["best"] for decision in decisions)
    print(f"Review: the policy agrees with {agreed} of {len(decisions)} decisions")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 64)
