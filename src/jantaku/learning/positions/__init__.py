"""A position is one seat's `View` of a deal, at a moment when that seat must decide."""

from jantaku.learning.positions.filling import filled
from jantaku.learning.positions.history import PositionError
from jantaku.learning.positions.setup import SeatSetup, Setup, setup_of
from jantaku.learning.positions.string import is_position, read_position, write_position

__all__ = [
    "PositionError",
    "SeatSetup",
    "Setup",
    "filled",
    "is_position",
    "read_position",
    "setup_of",
    "write_position",
]
