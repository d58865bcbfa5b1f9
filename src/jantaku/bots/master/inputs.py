"""Collects a network's inputs, in a form that compiled code writes quickly and NumPy reads whole."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64


@final
class Inputs:
    def __init__(self, size: i64) -> None:
        self.values = vec[float]([0.0] * size)
        self.at: i64 = 0

    def add(self, value: float) -> None:
        self.values[self.at] = value
        self.at += 1

    def flag(self, is_set: bool) -> None:
        self.add(1.0 if is_set else 0.0)

    def levels(self, number: i64, low: i64, high: i64) -> None:
        """Whether it reaches low, low + 1 … high: a network learns a step from these sooner than from a number."""
        for at in range(self.at, self.at + min(number, high) - low + 1):
            self.values[at] = 1.0
        self.at += high - low + 1

    def one_hot(self, number: i64, size: i64) -> None:
        self.values[self.at + number] = 1.0
        self.at += size

    def skip(self, size: i64) -> None:
        """Leaves them at zero."""
        self.at += size
