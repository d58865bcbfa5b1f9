"""Takes up a saved deal again."""

import logging

from jantaku.game import Action, Game, IllegalAction
from jantaku.game.actions import PASS
from jantaku.server.storage.damage import decoding
from jantaku.server.storage.games import Move, SavedGame

_log = logging.getLogger(__name__)
NOTEN = "noten"  # a move that is no `Action`: the seat will keep its hand hidden at a draw


def make_move(game: Game, seat: int, move: str) -> None:
    if move == NOTEN:
        game.declare_noten(seat)
    else:
        game.act(seat, Action.parse(move))


def resume(saved: SavedGame) -> tuple[Game, list[Move]]:
    """The game after the moves, and the moves that stood. Later deals are shuffled from a new secret.

    All of them stand unless a rule was corrected since. Then a claim that is new is passed, a pass that is no longer
    asked for is left out, and play goes back to the first move that has become illegal.
    """
    _check_moves(saved)
    deal = saved.record.deals[-1]
    assert deal.wall, "our own games keep their walls"
    game = Game(saved.record.rules, walls=[deal.wall], start=deal.start.position)
    stood: list[Move] = []
    for number, (seat, move) in enumerate(saved.moves):
        is_claim = move.split()[0] in ("chi", "pon", "daiminkan", "ron", "pass")
        if len(game.walls) > 1:
            break
        if move == "pass" and PASS not in game.legal_actions(seat):
            continue
        missed = [(other, "pass") for other in game.waiting if not is_claim and PASS in game.legal_actions(other)]
        try:
            for made in [*missed, (seat, move)]:
                make_move(game, *made)
                stood.append(made)
        except IllegalAction as error:
            dropped = saved.moves[number:]
            _log.warning("games/%s goes back to move %d (%s), and drops %r", saved.id, number, error, dropped)
            break
    return game, stood


def _check_moves(saved: SavedGame) -> None:
    """What is no move at all comes of damage, and not of a corrected rule."""
    with decoding("games", saved.id):
        for number, (seat, move) in enumerate(saved.moves):
            if seat not in range(saved.record.rules.players) or not isinstance(move, str):
                raise ValueError(f"move {number} of the deal in play is no seat's move")
            if move != NOTEN:
                Action.parse(move)
