"""A beginner who has learnt tile efficiency and nothing else. It uses only public names: copy it to begin a bot."""

from jantaku import Action, View, format_tiles


class Novice:
    """Races to a closed, ready hand and declares riichi. It never calls and never defends."""

    def act(self, view: View, legal: list[Action]) -> Action:
        for wanted in (("tsumo", "ron", "north"), ("pass",)):
            for action in legal:
                if action.type in wanted:
                    return action
        shanten = {action.tile: view.shanten(action) for action in legal if action.type == "discard"}
        least = min(shanten.values())
        nearest = [action for action in legal if action.type == "discard" and shanten[action.tile] == least]
        best = max(nearest, key=lambda action: (sum(view.useful_tiles(action).values()), -_promise(action.tile)))
        return next((action for action in legal if action.type == "riichi" and action.tile == best.tile), best)


def _promise(tile: int) -> int:
    """Breaks ties: middle tiles grow into better waits than edge tiles, and those than honours."""
    rank, suit = tuple(format_tiles([tile]))  # a red five's rank is 0
    return 0 if suit == "z" else 4 if rank == "0" else min(int(rank), 10 - int(rank), 3)
