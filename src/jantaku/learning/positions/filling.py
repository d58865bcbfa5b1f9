"""Makes up a deal that leads to a typed position. The same setup always gives the same deal.

Every call is on the player to the left, so nobody loses a turn. Made-up discards are honours and terminals early on
and middle tiles later, and keep away from the hand, so that they change the question as little as they can.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial, reduce
from operator import or_
from random import Random

from jantaku.game import Position, View
from jantaku.game.wall import full_set
from jantaku.learning.positions.history import Box, History, PositionError, meld_type
from jantaku.learning.positions.setup import SeatSetup, Setup
from jantaku.learning.positions.string import MAX_SCORE, MAX_STICKS
from jantaku.rules import Rules
from jantaku.scoring.payments import STICK
from jantaku.shape.hand import hand_of
from jantaku.tiles import HIDDEN, NotationError, dora_after, is_red, kind_of, parse_tiles, tile_name
from jantaku.tiles.kinds import EAST, NORTH
from jantaku.tiles.notation import parse_wind

USUAL_TURN = 6
MAX_TURN = 24
_TEDASHI_TURNS = 7  # in which the seat's own draws stay in its hand
# How often a tile is discarded at the start of a deal and at its end: honours, then ranks 1, 2 and 3 to 5.
_DISCARDED = [(6.0, 1.0), (4.0, 1.2), (1.2, 1.3), (0.25, 1.0)]

_Move = Callable[[History], None]


@dataclass(slots=True)
class _Seat:
    wind: int  # from 0
    river: list[int]
    riichi: int | None
    melds: list[list[int]]  # each with its called tile first
    ankans: list[list[int]]
    norths: int
    turns: int = 0  # that it has finished
    calls: dict[int, list[int]] = field(default_factory=dict)  # the melds, by turn
    discards: list[int] = field(default_factory=list)  # by turn, the called ones too

    @property
    def name(self) -> str:
        return tile_name(EAST + self.wind)


def filled(setup: Setup, rules: Rules) -> View:
    """Raises `PositionError`, which says why there is no such position."""
    try:
        return _Filling(setup, rules).view()
    except NotationError as error:
        raise PositionError("notation", detail=str(error)[:300]) from None


class _Filling:
    def __init__(self, setup: Setup, rules: Rules) -> None:
        self._setup, self._rules, self._random = setup, rules, Random(0)
        self._wind, players = parse_wind(setup.seat) - EAST, rules.players
        if self._wind >= players or len(setup.seats) > players:
            raise PositionError("no-north-seat")
        self._given = [*setup.seats, *[SeatSetup()] * (players - len(setup.seats))]
        self._seats = [_read_seat(wind, one, rules) for wind, one in enumerate(self._given)]
        self._own = self._seats[self._wind]
        self._hand, self._indicators = parse_tiles(setup.hand), parse_tiles(setup.indicators)
        wanted = 14 - 3 * len(self._own.melds + self._own.ankans)
        if len(self._hand) != wanted:
            raise PositionError("hand-size", count=len(self._hand), wanted=wanted)
        self._box = Box(rules)
        self._box.take(*self._hand, *self._indicators)
        for seat in self._seats:
            self._box.take(*seat.river, *[NORTH] * seat.norths, *(t for one in seat.melds + seat.ankans for t in one))
        self._held = {kind_of(tile) for tiles in (self._hand, *self._own.melds) for tile in tiles}
        self._useful = _useful_kinds(self._hand, rules.players)

    def view(self) -> View:
        self._fill_indicators()
        self._count_turns()
        self._fill_rivers()
        position = self._position()
        dealt, moves = self._script(position.dealer)
        seat = (position.dealer + self._wind) % len(self._seats)
        history = History(self._rules, seat, position, dealt, self._indicators[0])
        for move in moves:
            move(history)
        return history.finished()

    def _position(self) -> Position:
        setup, rules = self._setup, self._rules
        if not 1 <= setup.deal <= rules.players:
            raise PositionError("no-such-deal")
        if not (0 <= setup.counters <= MAX_STICKS and 0 <= setup.sticks <= MAX_STICKS):
            raise PositionError("sticks", count=MAX_STICKS)
        # As they were before the deal
        scores = [None if one.score is None else one.score + STICK * (one.riichi is not None) for one in self._given]
        given = [score for score in scores if score is not None]
        if any(score % 100 or abs(score) > MAX_SCORE // 10 for score in given):
            raise PositionError("score")
        rest, unknown = rules.start_points * rules.players - STICK * setup.sticks - sum(given), scores.count(None)
        if rest and not unknown:
            total = sum(one.score or 0 for one in self._given)
            raise PositionError("total", total=f"{total:,}", wanted=f"{total + rest:,}")
        shares = [rest // unknown // 100 * 100 for _ in range(unknown - 1)]
        shares.append(rest - sum(shares))
        by_wind = [shares.pop() if score is None else score for score in scores]
        dealer = setup.deal - 1
        by_seat = tuple(by_wind[seat - dealer] for seat in range(rules.players))
        return Position(parse_wind(setup.round), dealer, counters=setup.counters, sticks=setup.sticks, scores=by_seat)

    def _fill_indicators(self) -> None:
        kans = sum(len(meld) == 4 for seat in self._seats for meld in seat.melds + seat.ankans)
        wanted = 1 + kans * self._rules.kan_dora
        if len(self._indicators) > wanted:
            raise PositionError("indicators", count=wanted)
        while len(self._indicators) < wanted:
            self._indicators.append(self._pick(lambda tile: self._distance(dora_after(tile, self._rules.players))))

    def _count_turns(self) -> None:
        def needed(seat: _Seat) -> int:
            """The earliest turn by which the seat could have done all this."""
            taken = len(self._seats[(seat.wind + 1) % len(self._seats)].melds)
            lays = bool(seat.ankans or seat.norths) and seat is not self._own
            calls = len(seat.melds) + (lays or (bool(seat.melds) and seat.wind == 0))
            return max(max(len(seat.river), seat.riichi is not None) + taken, calls) + (seat.wind >= self._wind)

        busiest = max(self._seats, key=needed)
        turn = self._setup.turn
        if turn is None:
            turn = max(needed(busiest), 1 if any(seat.river for seat in self._seats) else USUAL_TURN)
        elif turn < 1:
            raise PositionError("turn")
        elif turn < needed(busiest):
            raise PositionError("too-early", wind=busiest.name, turn=turn, wanted=needed(busiest))
        if turn > MAX_TURN:
            raise PositionError("too-late")
        for seat in self._seats:
            seat.turns = turn - (seat.wind >= self._wind)
            count = len(seat.melds)
            first = seat.turns > count  # which leaves the first turn to a draw, where there is room
            seat.calls = {first + nth * (seat.turns - first) // count: meld for nth, meld in enumerate(seat.melds)}

    def _fill_rivers(self) -> None:
        for seat in self._seats:
            caller = self._seats[(seat.wind + 1) % len(self._seats)]
            called = {turn - (caller.wind == 0): meld[0] for turn, meld in caller.calls.items()}
            kept = [turn for turn in range(seat.turns) if turn not in called]
            missing = len(kept) - len(seat.river)
            river = [self._pick(partial(self._chance, turn)) for turn in kept[:missing]] + seat.river
            tiles = called | dict(zip(kept, river, strict=True))
            seat.discards = [tiles[turn] for turn in range(seat.turns)]
            if seat.riichi is not None:
                seat.riichi = kept[min(missing + seat.riichi, len(kept) - 1)]

    def _distance(self, kind: int) -> float:
        """Near 0 for a tile that the hand holds or could use."""
        is_near = kind < EAST and any(abs(kind - held) <= 2 and held // 9 == kind // 9 for held in self._held)
        return 0.001 if kind in self._held else 0.02 if is_near else 0.0001 if self._useful >> kind & 1 else 1

    def _chance(self, turn: int, tile: int) -> float:
        kind = kind_of(tile)
        early, late = _DISCARDED[0 if kind >= EAST else 1 + min(kind % 9, 8 - kind % 9, 2)]
        is_dora = is_red(tile) or kind in (dora_after(one, self._rules.players) for one in self._indicators)
        return (early + (late - early) * min(turn / 12, 1)) * self._distance(kind) * (0.05 if is_dora else 1)

    def _pick(self, weight: Callable[[int], float]) -> int:
        tiles = list(self._box.left.elements())
        if not tiles:
            raise PositionError("too-late")
        (tile,) = self._random.choices(tiles, list(map(weight, tiles)))
        self._box.take(tile)
        return tile

    def _script(self, dealer: int) -> tuple[list[int], list[_Move]]:
        """The seat's first 13 tiles, and the moves."""
        self._dealt = self._hand[:-1]
        self._to_come = self._random.sample(self._dealt, len(self._dealt))
        indicators = iter(self._indicators[1:])
        turns = [(seat, turn) for turn in range(self._own.turns + 1) for seat in self._seats]
        turns = turns[: turns.index((self._own, self._own.turns)) + 1]
        moves = [move for seat, turn in turns for move in self._turn(seat, turn, dealer, indicators)]
        return self._dealt, moves

    def _turn(self, seat: _Seat, turn: int, dealer: int, indicators: Iterator[int]) -> Iterator[_Move]:
        is_own, meld = seat is self._own, seat.calls.get(turn)

        def draw(tile: int) -> _Move:
            return partial(History.draw, tile=tile if is_own else HIDDEN)

        def new_indicator() -> list[_Move]:
            return [partial(History.indicator, tile=next(indicators))] if self._rules.kan_dora else []

        if meld:
            self._dealt += meld[1:] * is_own
            yield partial(History.call, seat=(dealer + seat.wind) % len(self._seats), own=meld[1:])
            yield from new_indicator() if len(meld) == 4 else ()
        elif turn == min(set(range(turn + 1)) - seat.calls.keys()):
            for kan in seat.ankans:
                self._dealt += kan[1:] * is_own
                yield draw(kan[0])
                yield partial(History.ankan, own=kan)
                yield from new_indicator()
            for _ in range(seat.norths):
                yield draw(NORTH)
                yield History.north
        if turn == seat.turns:
            yield draw(self._hand[-1])
            return
        tile, has_drawn = seat.discards[turn], not meld or len(meld) == 4
        is_locked = seat.riichi is not None and turn > seat.riichi
        tsumogiri = has_drawn and (is_locked or self._random.random() < 0.1 + turn / 30)
        drawn = tile
        if is_own and has_drawn:
            tsumogiri = is_locked or turn >= _TEDASHI_TURNS or not self._to_come
        if is_own and not tsumogiri:
            self._dealt.append(tile)
            if has_drawn:
                self._dealt.remove(drawn := self._to_come.pop())
        if has_drawn:
            yield draw(drawn)
        yield partial(History.discard, tile=tile, tsumogiri=tsumogiri, riichi=turn == seat.riichi)


def _useful_kinds(tiles: list[int], players: int) -> int:
    """A mask of the ukeire after the fastest discards. For thirteen orphans, those lie near no tile of the hand."""
    hands = [hand_of(tiles[:at] + tiles[at + 1 :], players) for at in range(len(tiles))]
    least = min(hand.shanten() for hand in hands)
    return reduce(or_, (hand.useful() for hand in hands if hand.shanten() == least))


def _read_seat(wind: int, given: SeatSetup, rules: Rules) -> _Seat:
    name = tile_name(EAST + wind)
    melds = _melds(parse_tiles(given.melds)[:17])
    kinds = dict.fromkeys(map(kind_of, parse_tiles(given.ankans)))
    ankans = [[tile for tile in full_set(rules) if kind_of(tile) == kind] or [kind] for kind in kinds]
    if melds is None or len(melds + ankans) > 4:
        raise PositionError("meld", wind=name)
    if given.riichi is not None and (melds or given.riichi < 0):
        raise PositionError("riichi", wind=name)
    if not 0 <= given.norths <= (4 if rules.players == 3 and rules.nuki_dora else 0):
        raise PositionError("norths")
    return _Seat(wind, parse_tiles(given.river), given.riichi, melds, ankans, given.norths)


def _melds(tiles: list[int]) -> list[list[int]] | None:
    """The tiles parted into melds in the order given, if they can be."""
    if not tiles:
        return []
    for size in (4, 3):
        if len(tiles) >= size and meld_type(tiles[:size]) and (rest := _melds(tiles[size:])) is not None:
            return [tiles[:size], *rest]
    return None
