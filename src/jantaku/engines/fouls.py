"""Holds a bot's answers to the rules, and counts its fouls."""

from dataclasses import dataclass, replace

from jantaku.game import Action, Game, IllegalAction, View
from jantaku.game.actions import PASS
from jantaku.game.events import DealStarted
from jantaku.game.internal import table_of
from jantaku.game.refusals import refusal
from jantaku.tiles import format_tiles

MAX_FOULS = 3  # in a game; the seat then plays default moves


@dataclass(frozen=True, slots=True)
class Foul:
    """A crash, a stall or an illegal move."""

    bot: str
    seat: int
    position: str
    reason: str
    default: Action  # played where the rules have no chombo

    def __str__(self) -> str:
        return f"{self.bot} in seat {self.seat} {self.reason}; at {self.position}"


class Conduct:
    """How one bot has behaved in one seat of one game."""

    def __init__(self, name: str, seat: int) -> None:
        self.name, self.seat = name, seat
        self.fouls: list[Foul] = []
        self.decisions, self.seconds = 0, 0.0

    @property
    def is_suspended(self) -> bool:
        return len(self.fouls) >= MAX_FOULS

    def foul(self, reason: str, view: View, legal: list[Action]) -> Foul:
        self.fouls.append(Foul(self.name, self.seat, _position(view, legal), reason, view.default_action(legal)))
        return self.fouls[-1]

    def illegal(self, answer: object, view: View, legal: list[Action]) -> Foul:
        if not isinstance(answer, Action):
            return self.foul(f"returned {answer!r:.60}, which is not an Action", view, legal)
        return self.foul(f"played an illegal move ({refusal(table_of(view), self.seat, answer, legal)})", view, legal)


def is_legal(answer: object, legal: list[Action]) -> bool:
    for action in legal:
        if action is answer:
            return True
    return isinstance(answer, Action) and replace(answer, held=False) in legal


def carry_out(game: Game, seat: int, answer: Action | Foul) -> None:
    """A foul is a chombo or, where the rules have none, a default move."""
    if isinstance(answer, Foul) and game.rules.chombo != "none":
        game.chombo(seat)
    elif isinstance(answer, Foul):
        game.act(seat, answer.default)
    else:
        try:
            game.act(seat, answer)
        except IllegalAction:
            # Naming the wrong one of two equal tiles is no foul.
            game.act(seat, replace(answer, held=False))


def _position(view: View, legal: list[Action]) -> str:
    start = view.events[0]
    assert isinstance(start, DealStarted)
    hand = " ".join([format_tiles(view.hand()), *map(repr, view.melds())])
    moves = [str(action) for action in legal if action.type != "discard"]
    if PASS not in legal:
        moves.insert(0, f"discard {format_tiles([action.tile for action in legal if action.type == 'discard'])}")
    return f"{start.position} with {view.tiles_left} tiles left, hand {hand}, choices: {', '.join(moves)}"
