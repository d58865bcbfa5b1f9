"""A position as someone types it. Tiles are notation, and all but the hand may be left out."""

from dataclasses import dataclass

from jantaku.game import View
from jantaku.game.events import DealStarted
from jantaku.scoring.payments import STICK
from jantaku.tiles import HIDDEN, format_tiles, tile_name
from jantaku.tiles.kinds import EAST


@dataclass(frozen=True, slots=True)
class SeatSetup:
    score: int | None = None
    river: str = ""  # without the tiles that were called; a short one is taken to be the latest discards
    riichi: int | None = None  # the place in the river, from 0; past its end for the latest discard
    melds: str = ""  # the tiles of the open ones
    ankans: str = ""  # a tile of each
    norths: int = 0


@dataclass(frozen=True, slots=True)
class Setup:
    hand: str  # the drawn tile last
    indicators: str = ""
    turn: int | None = None
    round: str = "E"
    deal: int = 1  # in its round
    seat: str = "S"
    counters: int = 0
    sticks: int = 0  # left from earlier deals
    seats: tuple[SeatSetup, ...] = ()  # from East


def setup_of(view: View) -> Setup:
    """For the editor. It loses the order of the calls, and which discards were tsumogiri."""
    start, players = view.events[0], view.rules.players
    assert isinstance(start, DealStarted)
    hand = view.hand()
    if view.drawn() != HIDDEN:
        hand.append(hand.pop(hand.index(view.drawn())))

    def seat_setup(seat: int) -> SeatSetup:
        river = [one for one in view.discards(seat) if not one.claimed]
        sideways = next((place for place, one in enumerate(river) if one.sideways), len(river))
        melds = view.melds(seat)
        return SeatSetup(
            score=start.position.scores[seat] - STICK * view.in_riichi(seat),
            river=format_tiles(one.tile for one in river),
            riichi=sideways if view.in_riichi(seat) else None,
            melds=" ".join(format_tiles(meld.tiles) for meld in melds if meld.type != "ankan"),
            ankans=format_tiles(meld.tiles[-1] for meld in melds if meld.type == "ankan"),
            norths=view.norths(seat),
        )

    return Setup(
        hand=format_tiles(hand),
        indicators=format_tiles(view.indicators),
        round=tile_name(view.round_wind),
        deal=view.dealer + 1,
        seat=tile_name(view.seat_wind()),
        counters=view.counters,
        sticks=start.position.sticks,
        seats=tuple(seat_setup((view.dealer + wind - EAST) % players) for wind in range(EAST, EAST + players)),
    )
