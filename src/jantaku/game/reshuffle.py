"""Makes up the tiles that one seat cannot see. It is given only the seat's view, so it can leak nothing.

The other hands are dealt as they stand now, and the deal is then read backwards to give each the
draws and the starting tiles that lead there.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from math import comb
from random import Random

from jantaku.game.choices import choices
from jantaku.game.events import Called, DealStarted, Discarded, Drew, Event, NorthSetAside
from jantaku.game.internal import table_of
from jantaku.game.player import Player
from jantaku.game.table import Table
from jantaku.game.view import View
from jantaku.game.wall import Wall, full_set, layout
from jantaku.shape.hand import hand_of
from jantaku.tiles.kinds import EAST, HIDDEN, KINDS, NORTH, ORPHANS, is_in_play, kind_of, kinds_in, red_of, sort_tiles

_TRIES = 100_000  # the true tiles are one answer; ordinary positions take a handful of tries
_DEALER_TRIES = 20
_BEFORE_RON = 30  # after these, every other try builds a hand to win on the tile on offer
_BEFORE_FURITEN = 500  # after these, a riichi may be furiten
_SEVEN_PAIRS, _THIRTEEN_ORPHANS = 0.05, 0.005  # shares of the ready hands that have no meld
_SETS = [(low, low + 1, low + 2) for low in range(EAST) if low % 9 < 7] + [(kind,) * 3 for kind in range(KINDS)]
_PAIRS = [(kind, kind) for kind in range(KINDS)]

Hands = dict[int, list[int]]  # the opponents' concealed tiles, a drawn one last
HandDealer = Callable[[list[int], Random], Hands | None]  # takes them out of the unseen tiles, or gives up


class _DeadEnd(Exception):
    """The unseen tiles cannot finish the hand that was begun."""


def sample(
    view: View, random: Random, asked: Collection[int], dealer: HandDealer | None = None
) -> tuple[Wall, list[Event], list[int]]:
    """A wall and uncensored events that the seat would see as this view, and the seats that then have a choice.

    One of the `asked` has a choice, or else the deal would not have paused here. A `dealer` has the first tries.
    """
    table = table_of(view)
    opponents = [player for player in table.players if player.seat != view.seat]
    unseen = _unseen(view)
    passed = {player.seat: _passed(view, player) for player in opponents if player.riichi}
    claimants = [seat for seat in asked if seat not in (view.seat, table.turn) and table.has_offer]
    for _ in range(_DEALER_TRIES if dealer else 0):
        pool = unseen.copy()
        if dealer and (dealt := dealer(pool, random)):
            random.shuffle(pool)
            events = _history(view, dealt, random)
            able = _able_after(view, events)
            if any(seat in asked for seat in able):
                return _wall(table, events, pool), events, able
    for tries in range(_TRIES):
        winner = random.choice(claimants) if claimants and tries > _BEFORE_RON and tries % 2 else None
        pool = unseen.copy()
        hands: Hands = {}
        try:
            for player in random.sample(opponents, len(opponents)):
                if player.seat == winner:
                    hands[player.seat] = _ready_hand(table, player, 1 << kind_of(table.tile), 0, pool, random)
                elif player.riichi:
                    avoided = 0 if tries > _BEFORE_FURITEN else passed[player.seat]
                    hands[player.seat] = _ready_hand(table, player, ~avoided, avoided, pool, random)
        except _DeadEnd:
            continue
        random.shuffle(pool)
        for player in opponents:
            hand = hands.setdefault(player.seat, [])
            hand += [pool.pop() for _ in range(player.size - len(hand))]
        events = _history(view, hands, random)
        able = _able_after(view, events)
        if any(seat in asked for seat in able):
            return _wall(table, events, pool), events, able
    raise RuntimeError(f"no hidden tiles were found to fit this position in {_TRIES} tries")


def _laid(event: Event) -> list[int]:
    """The tiles that leave a hand."""
    if isinstance(event, Discarded):
        return [event.tile]
    if isinstance(event, Called):
        return [event.meld.added] if event.meld.type == "kakan" else event.meld.from_hand
    return [NORTH] if isinstance(event, NorthSetAside) else []


def _unseen(view: View) -> list[int]:
    tiles = list(full_set(view.rules))
    for tile in [*view.hand(), *view.indicators, *[tile for event in view.events for tile in _laid(event)]]:
        tiles.remove(tile)
    return tiles


def _passed(view: View, player: Player) -> int:
    """The mask of kinds that would have made this riichi furiten."""
    mask, is_declared = player.discarded, False
    for event in view.events[:-1] if table_of(view).has_offer else view.events:
        if isinstance(event, Discarded):
            is_declared = is_declared or (event.riichi and event.seat == player.seat)
            mask |= is_declared << kind_of(event.tile)
    return mask


def _ready_hand(table: Table, player: Player, wanted: int, avoided: int, pool: list[int], random: Random) -> list[int]:
    """Takes from the pool a hand that waits on one of the `wanted` kinds, and on none of the `avoided`."""
    waits = [kind for kind in kinds_in(wanted) if is_in_play(kind, table.seats)]
    if not waits:
        raise _DeadEnd
    wait = random.choice(waits)
    counts = [0] * KINDS
    for tile in pool:
        counts[kind_of(tile)] += 1
    counts[wait] += 1  # the winning tile need not be among the unseen
    kinds = _complete_hand(4 - len(player.melds), wait, counts, random)
    kinds.remove(wait)

    hand = []
    for kind in kinds:
        tile = random.choice([kind] * pool.count(kind) + [red_of(kind)] * pool.count(red_of(kind)))
        pool.remove(tile)
        hand.append(tile)
    found = hand_of(hand, table.seats).waits()
    if not found or found & avoided:
        raise _DeadEnd
    return hand


def _complete_hand(sets: int, wait: int, counts: list[int], random: Random) -> list[int]:
    """The kinds of a winning hand that has `wait`. A group is as likely as the ways to make it from `counts`."""

    def take(groups: Sequence[tuple[int, ...]]) -> list[int]:
        weights = [_ways(group, counts) for group in groups]
        if not any(weights):
            raise _DeadEnd
        (group,) = random.choices(groups, weights)
        for kind in group:
            counts[kind] -= 1
        return list(group)

    form = random.random() if sets == 4 else 1
    if form < _THIRTEEN_ORPHANS and wait in ORPHANS:
        hand = [kind for orphan in ORPHANS for kind in take([(orphan,)])]
        return hand + take([(orphan,) for orphan in ORPHANS])
    if form < _SEVEN_PAIRS:
        hand = take([(wait, wait)])
        for _ in range(6):
            hand += take([pair for pair in _PAIRS if pair[0] not in hand])
        return hand
    first, *rest = random.sample([_PAIRS] + [_SETS] * sets, sets + 1)
    return take([group for group in first if wait in group]) + [kind for groups in rest for kind in take(groups)]


def _ways(group: tuple[int, ...], counts: list[int]) -> int:
    low = group[0]
    return comb(counts[low], len(group)) if low == group[-1] else counts[low] * counts[low + 1] * counts[low + 2]


def _history(view: View, final: Hands, random: Random) -> list[Event]:
    """The view's events, with starting hands and draws that leave the opponents holding these tiles."""
    start, *events = view.events
    assert isinstance(start, DealStarted)
    hands = {seat: hand.copy() for seat, hand in final.items()}
    in_riichi = {seat for seat in hands if view.in_riichi(seat)}
    drawable = {seat: hand[-1:] for seat, hand in hands.items()}  # what each seat's draw before this point may be
    for at in reversed(range(len(events))):
        event = events[at]
        if not isinstance(event, Drew | Discarded | Called | NorthSetAside) or event.seat not in hands:
            continue
        seat, hand = event.seat, hands[event.seat]
        if isinstance(event, Drew):
            tile = random.choice(drawable[seat])
            hand.remove(tile)
            events[at] = Drew(seat, tile, event.replacement)
            continue
        laid = _laid(event)
        if isinstance(event, Discarded):
            drawable[seat] = laid if event.tsumogiri else [tile for tile in hand if tile != event.tile] or laid
            if event.riichi:
                in_riichi.remove(seat)
        else:
            drawable[seat] = laid if seat in in_riichi else hand + laid
        hand += laid
    dealt = [tuple(sort_tiles(hands[seat])) if seat in hands else hand for seat, hand in enumerate(start.hands)]
    return [replace(start, hands=tuple(dealt)), *events]


def _able_after(view: View, events: list[Event]) -> list[int]:
    """The seats that have a choice after these events, in turn order; none if a riichi or its kan was illegal."""
    start, *rest = events
    assert isinstance(start, DealStarted)
    table = Table(view.rules, start)
    for event in rest:
        if isinstance(event, Discarded) and event.riichi and not _offers(table, "riichi", event.tile):
            return []
        is_riichi_kan = isinstance(event, Called) and table.players[event.seat].riichi
        if is_riichi_kan and not _offers(table, "ankan", kind_of(_laid(event)[0])):
            return []
        table.apply(event)
    in_turn = table.players[table.turn :] + table.players[: table.turn]
    return [player.seat for player in in_turn if choices(table, player)]


def _offers(table: Table, type: str, tile: int) -> bool:
    return any(move.type == type and move.tile == tile for move in choices(table, table.players[table.turn]))


def _wall(table: Table, events: list[Event], rest: list[int]) -> Wall:
    start = events[0]
    assert isinstance(start, DealStarted)
    places = layout(table.seats)
    draws = [event for event in events if isinstance(event, Drew)]
    parts = [
        *zip(places.hands, start.hands[table.dealer :] + start.hands[: table.dealer], strict=True),
        (places.draws, [draw.tile for draw in draws if not draw.replacement]),
        (places.replacements, [draw.tile for draw in draws if draw.replacement]),
        (places.indicators, table.indicators),
    ]
    tiles = [HIDDEN] * len(full_set(table.rules))
    for where, known in parts:
        for place, tile in zip(where, known, strict=False):
            tiles[place] = tile
    return Wall(tuple([rest.pop() if tile == HIDDEN else tile for tile in tiles]), start.dice)
