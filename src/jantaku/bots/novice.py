"""A beginner who has learnt tile efficiency and nothing else."""

from jantaku.analysis import efficiency
from jantaku.game import Action, View
from jantaku.game.actions import DISCARDS, PASS, RIICHIS
from jantaku.game.internal import player_of
from jantaku.tiles import is_red


class Novice:
    """Races to a closed, ready hand and declares riichi. It never calls and never defends."""

    def act(self, view: View, legal: list[Action]) -> Action:
        for action in legal:
            if action.type in ("tsumo", "ron", "north"):
                return action
        if legal[-1].type == "pass":
            return PASS
        hand = player_of(view).hand
        options = efficiency.candidates(hand, [action.tile for action in legal if action.type == "discard"])
        nearest = efficiency.nearest(hand, options, view.unseen())
        tile = max(
            nearest, key=lambda option: (option.outs, -efficiency.runs_through(option.tile) - is_red(option.tile))
        ).tile
        return RIICHIS[tile] if RIICHIS[tile] in legal else DISCARDS[tile]
