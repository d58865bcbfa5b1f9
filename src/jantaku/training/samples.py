"""What play hands to learning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from jantaku.bots.master.shapes import Array


@dataclass
class Samples:
    """Named arrays with a row for each sample. Those in `rows` have instead one for each afterstate, and then
    ``columns["counts"]`` says how many of them each sample has."""

    columns: dict[str, Array]
    rows: dict[str, Array] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def take(self, indices: Array) -> "Samples":
        columns = {name: array.take(indices, 0) for name, array in self.columns.items()}
        if not self.rows:
            return Samples(columns)
        ends, counts = self.columns["counts"].cumsum()[indices], columns["counts"]
        rows = np.repeat(ends - counts.cumsum(), counts) + np.arange(counts.sum())
        return Samples(columns, {name: array.take(rows, 0) for name, array in self.rows.items()})

    def minibatches(self, size: int, random: np.random.Generator, among: Array | None = None) -> Iterator["Samples"]:
        """In random order, of all samples or of those that the mask `among` picks."""
        order = random.permutation(np.arange(len(self)) if among is None else np.flatnonzero(among))
        if len(order):
            yield from map(self.take, np.array_split(order, max(round(len(order) / size), 1)))


def joined(parts: Sequence[Samples]) -> Samples:
    parts = [part for part in parts if len(part)]
    if len(parts) < 2:
        return parts[0] if parts else Samples({})
    columns = {name: np.concatenate([part.columns[name] for part in parts]) for name in parts[0].columns}
    return Samples(columns, {name: np.concatenate([part.rows[name] for part in parts]) for name in parts[0].rows})
