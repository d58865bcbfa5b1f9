"""The parameters that `tools/fit` draws from self-play."""

import json
from dataclasses import fields
from functools import cache
from math import exp
from pathlib import Path
from typing import Any, Final

from jantaku import bots
from jantaku.bots.expert.style import Style

STRIDE: Final = 128  # a feature's values are below this


class Model:
    """A logistic regression. Each feature is a small number, and picks one weight from its own row."""

    def __init__(self, rows: list[list[float]]) -> None:
        self._weights: list[float] = []
        for row in rows:
            self._weights += [float(weight) for weight in row] + [0.0] * (STRIDE - len(row))

    def chance(self, features: list[int]) -> float:
        total = 0.0
        row = 0
        for value in features:
            total += self._weights[row + value]
            row += STRIDE
        return 1 / (1 + exp(-total))


class Models:
    """For one number of players. `features` says what each model is given."""

    def __init__(self, stored: dict[str, Any]) -> None:
        self._stored = stored
        self.ready = Model(stored["ready"])  # an opponent could win on a discard
        self.wait = Model(stored["wait"])  # if so, on this kind
        self.size = Model(stored["size"])  # and for at least this much
        self.progress = Model(stored["progress"])  # if not, they will be ready after their next turn
        self.finish = Model(stored["finish"])  # if ready, they win within a go-around, and not from us
        self.wall = Model(stored["wall"])  # an unseen tile is in the wall
        self.release = Model(stored["release"])  # an unseen tile is an opponent's next discard
        self.ura = Model(stored["ura"])  # ura dora and ippatsu add at least this many han
        self.win = Model(stored["win"])  # we win this deal
        self.deal_variance = float(stored["deal_variance"])  # of one player's points in one deal
        self.dealer_edge = float(stored["dealer_edge"])  # the points that a turn as dealer is worth
        self.style = Style()

    def __reduce__(self) -> tuple[Any, ...]:
        return restored, (self._stored, {field.name: getattr(self.style, field.name) for field in fields(self.style)})


def restored(stored: dict[str, Any], style: dict[str, float]) -> Models:
    models = Models(stored)
    models.style = Style(**style)
    return models


def path_of(players: int) -> Path:
    return Path(bots.__file__).with_name("expert") / f"models-{players}p.json"


def load(players: int) -> Models:
    return Models(json.loads(path_of(players).read_bytes()))


@cache
def fitted(players: int) -> Models:
    return load(players)
