"""Stacks a wall for a scene, and plays its script through the referee.

A script is a list of these, with commas between them. The seats are me, left and right.

    me +4s            the seat's next draw, a replacement included, is 4s
    right 6s          it draws 6s and discards it
    right riichi 3z   it draws 3z and declares riichi with it
    me discard 3z     any other action of the seat whose turn it is
    skip 5            five tiles are drawn and discarded
    until 4           the same, until four are left in the wall

Seats that the script leaves out discard what they draw, and every claim is passed.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from jantaku.game import Action, Game, Position, Wall
from jantaku.game.actions import PASS
from jantaku.game.events import DealEnded, Discarded, Drew, Event, GameEnded, seen_by
from jantaku.game.wall import full_set, layout
from jantaku.learning.lessons.model import Scene
from jantaku.rules import Rules
from jantaku.tiles import HIDDEN, dora_after, is_orphan, kind_of, parse_tile, parse_tiles
from jantaku.tiles.kinds import EAST, red_of

_WINDS = {"left": 0, "me": 1, "right": 2}  # turns after the dealer
_MIN_POINTS = 20_000  # so that no house rule leaves a player too poor for the script


class StagedDeal:
    def __init__(self, scene: Scene, rules: Rules) -> None:
        players = rules.players
        dealer = players - 1 if scene.is_last_deal else 0
        self._seats = {name: (dealer + wind) % players for name, wind in _WINDS.items()}
        self.seat = self._seats["me"]
        scores = [max(rules.start_points, _MIN_POINTS)] * players
        for name, lead in scene.leads.items():
            scores[self._seats[name]] += lead
        start = Position(EAST + (rules.rounds - 1) * scene.is_last_deal, dealer, scores=tuple(scores))
        self._game = Game(rules, seed=0, walls=[_wall(scene, rules)], start=start)
        self._shown = 1  # the referee draws for the next seat at once, but the story has not come to that yet

    @property
    def events(self) -> list[Event]:
        """The story so far, as the learner has seen it."""
        return [seen_by(event, self.seat) for event in self._game.events[: self._shown]]

    def legal_actions(self) -> list[Action]:
        return self._game.legal_actions(self.seat)

    def play(self, script: str) -> None:
        for words in _lines(script):
            match words:
                case ["skip", count]:
                    self._skip(int(count))
                case ["until", left]:
                    self._skip(self._live_tiles() - int(left))
                case [name, "riichi", tile]:
                    self._come_to(self._seats[name])
                    self.act(Action("riichi", parse_tile(tile)), self._seats[name])
                case [name, tile] if tile[0] == "+":
                    self._come_to(self._seats[name])
                case [name, tile] if tile[0].isdigit():
                    self._come_to(self._seats[name])
                    self.act(Action("discard", parse_tile(tile)), self._seats[name])
                case [name, *action]:
                    self.act(Action.parse(" ".join(action)), self._seats[name])

    def act(self, action: Action, seat: int | None = None) -> None:
        events, before = self._game.events, len(self._game.events)
        self._game.act(self.seat if seat is None else seat, action)
        self._pass(lambda other: other != self.seat)
        ends = [at for at in range(before, len(events)) if isinstance(events[at], DealEnded | GameEnded)]
        draws = [at for at in range(before, len(events)) if isinstance(events[at], Drew)]
        self._shown = ends[-1] + 1 if ends else draws[0] if draws else len(events)

    def _live_tiles(self) -> int:
        drawn = sum(isinstance(event, Drew) for event in self._game.events[: self._shown])
        return len(layout(self._game.rules.players).draws) - drawn

    def _pass(self, is_wanted: Callable[[int], bool]) -> None:
        game = self._game
        for seat in [seat for seat in game.waiting if is_wanted(seat) and PASS in game.legal_actions(seat)]:
            game.act(seat, PASS)

    def _next_draw(self) -> Drew:
        self._pass(lambda seat: True)
        draw = self._game.events[-1]
        assert isinstance(draw, Drew), "the script goes on after a call or the end of the deal"
        return draw

    def _skip(self, count: int) -> None:
        for _ in range(count):
            draw = self._next_draw()
            self.act(Action("discard", draw.tile), draw.seat)
        if isinstance(self._game.events[-1], Discarded) and PASS in self.legal_actions():
            self.act(PASS)

    def _come_to(self, seat: int) -> None:
        while (draw := self._next_draw()).seat != seat:
            self.act(Action("discard", draw.tile), draw.seat)
        self._shown = len(self._game.events)


def _lines(script: str) -> list[list[str]]:
    return [line.split() for line in script.split(",") if line.strip()]


def _named_draws(scene: Scene, players: int) -> tuple[list[int], list[int]]:
    """The live draws and the replacements, HIDDEN where the script does not care."""
    draws: list[int] = []
    replacements: list[int] = []
    jump = 0  # seats that calls have skipped
    owes_replacement = False
    for step in scene.steps:
        for name, *words in _lines(step.play):
            if name in ("skip", "until"):
                total = len(draws) + int(words[0]) if name == "skip" else len(layout(players).draws) - int(words[0])
                draws += [HIDDEN] * (total - len(replacements) * (name == "until") - len(draws))
            elif owes_replacement:
                replacements.append(parse_tile(words[-1]))
                owes_replacement = False
            elif words[0] == "riichi" or not words[0][0].isalpha():
                draws += [HIDDEN] * ((_WINDS[name] - len(draws) - jump) % players) + [parse_tile(words[-1])]
        move = Action.parse(step.right[0]).type if step.right and not step.options else ""
        owes_replacement = owes_replacement or move in ("ankan", "north")
        if move in ("chi", "pon"):
            jump = _WINDS["me"] + 1 - len(draws)
    return draws, replacements


@lru_cache(64)
def _wall(scene: Scene, rules: Rules) -> Wall:
    """What the script leaves open is as dull as can be: the draws fit no known hand, and the dora are in none."""
    draws, replacements = _named_draws(scene, rules.players)
    hands = [[], parse_tiles(scene.hand), parse_tiles(scene.right_hand), []][: rules.players]
    indicators = parse_tiles(scene.indicators)
    named = [tile for part in (*hands, draws, replacements) for tile in part if tile != HIDDEN]
    held = set(hands[1] + hands[2])

    def interest(tile: int) -> int:
        kind = kind_of(tile)
        is_near = kind < EAST and any(kind + step in held and (kind + step) // 9 == kind // 9 for step in (-1, 1))
        return 3 if kind in named else 2 if is_near else int(red_of(kind) != HIDDEN)

    left = Counter(full_set(rules)) - Counter(named + indicators)
    copies = [(tile, copy) for tile, count in left.items() for copy in range(count)]
    copies.sort(key=lambda one: (interest(one[0]), one[1], not is_orphan(kind_of(one[0])), one[0] * 11 % 37))
    spare = [tile for tile, _ in copies]

    def dull_indicator() -> int:
        tile = next(
            tile for tile in reversed(spare) if tile not in named and dora_after(tile, rules.players) not in named
        )
        spare.remove(tile)
        return tile

    indicators += [dull_indicator() for _ in range(1 + len(replacements) - len(indicators))]
    ura = [dull_indicator() for _ in indicators]
    draws = [spare.pop(0) if tile == HIDDEN else tile for tile in draws]
    for _ in range(13):
        for hand in hands:
            if len(hand) < 13:
                loose = (tile for tile in reversed(spare) if not {tile - 1, tile, tile + 1} & set(hand))
                hand.append(next(loose, spare[-1]))  # far from tenpai
                spare.remove(hand[-1])
    return Wall.arranged(rules, hands=hands, draws=draws, replacements=replacements, indicators=indicators, ura=ura)
