"""Reads the opponents: who is ready, on what, for how much, and which unseen tiles they hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jantaku.bots.master import clues, situation
from jantaku.bots.master.network import Array, Weights, read_opponents, sigmoid
from jantaku.bots.master.tracker import DealTracker
from jantaku.game.actions import Action
from jantaku.scoring.payments import MANGAN
from jantaku.tiles.kinds import KINDS

Decision = tuple[DealTracker, int, list[Action]]  # a seat, and its legal actions


class ReadingInputs(NamedTuple):
    """Each has a row for each opponent of each decision, in turn order."""

    suits: Array
    opponents: Array
    may_win: Array
    unseen: Array


def reading_inputs(decisions: Sequence[Decision]) -> ReadingInputs:
    size = sum(tracker.table.seats - 1 for tracker, _, _ in decisions)
    seen = clues.Clues(size)
    for tracker, seat, _ in decisions:
        seen.add(tracker, seat)
    suits, may_win, unseen = (np.asarray(each).reshape(size, -1) for each in (seen.suits, seen.may_win, seen.unseen))
    return ReadingInputs(suits, np.asarray(seen.numbers.values, np.float32).reshape(size, -1), may_win, unseen)


def read(weights: Weights, inputs: ReadingInputs) -> Array:
    """A row for each opponent, with the columns that `situation` names."""
    summary, odds, held = read_opponents(weights, *(each.astype(np.float32, copy=False) for each in inputs))
    reading = np.empty((len(summary), situation.READING_COLUMNS))
    reading[:, [situation.READY, situation.IS_NEAR]] = sigmoid(summary[:, :2])
    reading[:, situation.BASE] = MANGAN * summary[:, 2].clip(0.12, 4)
    reading[:, situation.WAITS : situation.WAITS + KINDS] = odds / (1 + odds) * inputs.may_win
    reading[:, situation.HELD :] = sigmoid(held)
    return reading
