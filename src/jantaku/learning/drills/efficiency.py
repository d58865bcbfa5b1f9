"""Which discard leaves the lowest shanten, and then the most useful tiles?"""

from random import Random

from jantaku.analysis.efficiency import is_isolated
from jantaku.game.internal import player_of
from jantaku.learning.drills.question import Option, Question, decisions
from jantaku.review.words import marked, phrase
from jantaku.rules import Rules
from jantaku.tiles import kind_of
from jantaku.tiles.kinds import EAST


def question(rules: Rules, random: Random) -> Question | None:
    """From a closed hand with no lone honour to throw, at a table where nobody is in riichi."""
    earliest = random.randint(2, 6)
    for game, seat in decisions(rules, random):
        view = game.view(seat)
        if any(map(view.in_riichi, range(rules.players))):
            return None
        if view.phase != "draw" or view.melds() or len(view.discards()) < earliest or view.shanten() not in (1, 2):
            continue
        hand = player_of(view).hand
        if any(kind_of(tile) >= EAST and is_isolated(hand, tile) for tile in view.hand()):
            continue
        discards = [one for one in view.legal_actions() if one.type == "discard"]
        useful = {one: {kind: left for kind, left in view.useful_tiles(one).items() if left} for one in discards}
        merit = {one: (view.shanten(one), -sum(useful[one].values())) for one in discards}
        right = [str(one) for one in discards if merit[one] == min(merit.values())]
        if len(right) <= 2:
            why = {
                str(one): phrase(
                    "drill.efficiency.why",
                    tile=marked([one.tile]),
                    shanten=merit[one][0],
                    outs=-merit[one][1],
                    tiles=marked(useful[one]) if useful[one] else "",
                )
                for one in sorted(discards, key=merit.__getitem__)
            }
            return Question(view, phrase("drill.efficiency.ask"), "discard", list(map(Option, why)), right, why)
    return None
