"""What play hands to learning."""

from collections.abc import Iterator, Sequence

import numpy as np

from jantaku.bots.master.network import Array

Samples = dict[str, Array]  # each array has a row for each sample


def size_of(samples: Samples) -> int:
    return len(next(iter(samples.values()), ()))


def picked(samples: Samples, indices: Array) -> Samples:
    return {name: array.take(indices, 0) for name, array in samples.items()}


def joined(parts: Sequence[Samples]) -> Samples:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def minibatches(samples: Samples, size: int, random: np.random.Generator) -> Iterator[Samples]:
    if count := size_of(samples):
        for indices in np.array_split(random.permutation(count), max(round(count / size), 1)):
            yield picked(samples, indices)
