"""Observations: what a seat sees, as planes of 34 bytes. What it cannot see comes only from `Observer.hidden`."""

from typing import Any, SupportsIndex
from weakref import WeakKeyDictionary

import numpy as np
from numpy import ndarray
from numpy.typing import NDArray

from jantaku.encoding import layout
from jantaku.encoding.encoder import ObservationEncoder
from jantaku.game import Game, View, wall
from jantaku.game.internal import deal_of, table_of
from jantaku.tiles.kinds import KINDS, dora_after, kind_of

PLANES = {name: row for row, name in enumerate(layout.VISIBLE)}
HIDDEN_PLANES = {name: row for row, name in enumerate(layout.HIDDEN)}
SHAPE = (len(PLANES), KINDS)
_BYTE = np.dtype(np.uint8)
_encoders: WeakKeyDictionary[View, ObservationEncoder] = WeakKeyDictionary()  # a view is often observed again


def observe(view: View) -> NDArray[np.uint8]:
    """The planes of a view, such as the one that a bot is given. `Observer` is faster if you have the `Game`."""
    if view.seat is None:
        raise ValueError("a spectator has no tiles: observe a seat's view")
    table, encoder = table_of(view), _encoders.get(view)
    if encoder is None:
        encoder = _encoders[view] = ObservationEncoder(table)
    return ndarray(SHAPE, _BYTE, encoder.encode(table, view.seat))


class Observer:
    """Follows one game, however it is played, and keeps its planes up to date.

    >>> Observer(Game(seed=1)).observe(0).shape
    (144, 34)
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._encoder = ObservationEncoder(deal_of(game).table)
        self._planes = ndarray(SHAPE, _BYTE, self._encoder.canvas)

    def __reduce__(self) -> tuple[Any, ...]:
        return Observer, (self.game,)

    def observe(self, seat: SupportsIndex, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """The same as ``observe(game.view(seat))``: a new array of uint8, or `out`, filled, of any number type."""
        self._encoder.paint_seat(deal_of(self.game), seat)
        if out is None:
            return self._planes.copy()
        np.copyto(out, self._planes, "safe")
        return out

    def hidden(self, seat: SupportsIndex) -> NDArray[np.uint8]:
        """What the seat may not know, for a critic or a teacher: the planes that `HIDDEN_PLANES` names."""
        table, tiles = deal_of(self.game).table, self.game.walls[-1].tiles
        viewer = deal_of(self.game).checked_seat(seat)
        planes = np.zeros((len(HIDDEN_PLANES), KINDS), np.uint8)
        for turn in range(1, table.seats):
            other = self.observe((viewer + turn) % table.seats)
            for name in layout.OPPONENT:
                planes[HIDDEN_PLANES[f"{layout.PLAYERS[turn]}.{name}"]] = other[PLANES[name]]

        places = wall.layout(table.seats)
        end = len(places.draws) - table.replacements
        for nth, place in enumerate(places.draws[end - table.live_tiles : end], 1):
            planes[HIDDEN_PLANES["live_wall"], kind_of(tiles[place])] += 1
            if f"draw_{nth}" in HIDDEN_PLANES:
                planes[HIDDEN_PLANES[f"draw_{nth}"], kind_of(tiles[place])] = 1
        for place in places.ura[: table.ura_count()]:
            planes[HIDDEN_PLANES["ura_dora"], dora_after(tiles[place], table.seats)] += 1
        return planes
