"""Recorded games as arrays to learn from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jantaku.encoding import numbering
from jantaku.encoding.actions import ACTIONS
from jantaku.encoding.planes import SHAPE, Observer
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
    observer = None
    planes, masks = bytearray(), bytearray()
    actions, seats = [], []
    for game, seat, legal, action in decisions(record):
        if observer is None or observer.game is not game:
            observer = Observer(game)
        planes += observer.observe(seat).data
        masks += numbering.mask_of(legal)
        actions.append(numbering.number_of(action))
        seats.append(seat)
    return RecordArrays(
        np.ndarray((len(actions), *SHAPE), np.uint8, planes),
        np.ndarray((len(actions), len(ACTIONS)), np.bool_, masks),
        np.array(actions, np.int64),
        np.array(seats, np.int64),
    )
