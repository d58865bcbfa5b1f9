"""The same position with its suits exchanged, so that an answer cannot be remembered as a picture."""

from dataclasses import replace
from itertools import permutations

from jantaku.game import Action, View
from jantaku.game.events import Called, DealStarted, Discarded, Drew, Event, IndicatorTurned
from jantaku.tiles import HIDDEN, kind_of, parse_tiles, sort_tiles
from jantaku.tiles.kinds import EAST, KINDS

Order = tuple[int, ...]  # what characters, circles and bamboo become
UNCHANGED: Order = (0, 1, 2)
_GREEN = set(parse_tiles("23468s6z"))


def fair_orders(view: View) -> list[Order]:
    """Those under which the rules see the same position, `UNCHANGED` among them."""
    rules = view.rules
    return [
        order
        for order in permutations(range(3))
        if tuple(rules.red_fives[suit] for suit in order) == rules.red_fives
        and (rules.players == 4 or order[0] == 0)
        and (order[2] == 2 or not (_nears_all_green(view, UNCHANGED) or _nears_all_green(view, order)))
    ]


def swapped(view: View, order: Order) -> View:
    return View(view.rules, view.seat, [_event(event, order) for event in view.events])


def swapped_action(action: Action, order: Order) -> Action:
    return Action(action.type, _tile(action.tile, order), _tiles(action.tiles, order))


def _nears_all_green(view: View, order: Order) -> bool:
    """All green is the one yaku that tells the suits apart."""

    def greens(seat: int) -> int:
        tiles = [*view.hand(seat), *(tile for meld in view.melds(seat) for tile in meld.tiles)]
        return sum(kind_of(_tile(tile, order)) in _GREEN for tile in tiles)

    return any(greens(seat) >= (9 if seat == view.seat else 6) for seat in range(view.rules.players))


def _tile(tile: int, order: Order) -> int:
    if tile >= KINDS:
        return KINDS + order[tile - KINDS]
    return tile if tile == HIDDEN or tile >= EAST else 9 * order[tile // 9] + tile % 9


def _tiles(tiles: tuple[int, ...], order: Order) -> tuple[int, ...]:
    return tiles if HIDDEN in tiles else tuple(sort_tiles(_tile(tile, order) for tile in tiles))


def _event(event: Event, order: Order) -> Event:
    match event:
        case DealStarted(hands=hands, indicator=indicator):
            return replace(event, hands=tuple(_tiles(hand, order) for hand in hands), indicator=_tile(indicator, order))
        case Drew() | Discarded() | IndicatorTurned():
            return replace(event, tile=_tile(event.tile, order))
        case Called(seat, meld):
            called, added = _tile(meld.called, order), _tile(meld.added, order)
            return Called(seat, replace(meld, tiles=_tiles(meld.tiles, order), called=called, added=added))
    return event
