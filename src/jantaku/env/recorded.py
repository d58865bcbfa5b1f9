"""Recorded games as arrays to learn from."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jantaku.encoding import numbering
from jantaku.encoding.actions import ACTIONS
from jantaku.encoding.planes import HIDDEN_PLANES, SHAPE, Observer
from jantaku.game import Game
from jantaku.game.events import DealStarted
from jantaku.records import Record, decisions


class RecordArrays(NamedTuple):
    """A row for each decision, in the order of play."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    actions: NDArray[np.int64]
    seats: NDArray[np.int64]


def record_arrays(record: Record) -> RecordArrays:
    """What each seat saw, could do and did, passes included. Raises `Failure` if the referee rejects the record."""
    if not isinstance(record, Record):
        raise TypeError(f"expected a Record, such as load_record(path) gives, not {record!r:.60}")
    columns = record_columns(record)
    return RecordArrays(*(columns[name] for name in RecordArrays._fields))


def record_columns(record: Record, *, hidden: bool = False) -> dict[str, NDArray[Any]]:
    """The same rows, with their outcomes for the seat that acts: a dataset's columns, bar `games`."""
    observer = None
    planes, masks, secrets = bytearray(), bytearray(), bytearray()
    actions, seats, deals = [], [], []
    for game, seat, legal, action in decisions(record):
        observer = observer or Observer(game)
        planes += observer.observe(seat).data
        masks += numbering.mask_of(legal)
        if hidden:
            secrets += observer.hidden(seat).data
        actions.append(numbering.number_of(action))
        seats.append(seat)
        deals.append(len(game.walls) - 1)
    rows = len(actions)
    columns: dict[str, NDArray[Any]] = {
        "observations": np.ndarray((rows, *SHAPE), np.uint8, planes),
        "masks": np.ndarray((rows, len(ACTIONS)), np.bool_, masks),
        "actions": np.array(actions, np.int64),
        "seats": np.array(seats, np.int64),
        "deals": np.array(deals, np.int64),
    }
    if hidden:
        columns["hidden"] = np.ndarray((rows, len(HIDDEN_PLANES), SHAPE[1]), np.uint8, secrets)
    return columns | (_outcomes(observer.game, deals, seats) if observer else {})


def _outcomes(game: Game, deals: list[int], seats: list[int]) -> dict[str, NDArray[Any]]:
    """Where the record stops early, they are as if the game had stopped there."""
    starts = [event.position.scores for event in game.events if isinstance(event, DealStarted)]
    gains = np.diff(np.array([*starts, game.scores], np.int64), axis=0)
    return {
        "deal_points": gains[deals, seats],
        "results": np.array(game.results(), np.int64)[seats],
        "places": np.array([standing.place for standing in game.standings()], np.int64)[seats],
        "finished": np.full(len(seats), game.is_over),
    }
