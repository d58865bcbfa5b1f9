"""All that the expert works out about a position before it looks at its own hand."""

from typing import Final

from jantaku.bots.expert import features
from jantaku.bots.expert.models import Models
from jantaku.bots.expert.opponents import Opponent
from jantaku.bots.expert.race import Race
from jantaku.bots.expert.scene import Scene
from jantaku.bots.expert.stakes import Stakes
from jantaku.bots.expert.supply import Supply
from jantaku.scoring.payments import STICK, base_points
from jantaku.shape.hand import Hand
from jantaku.tiles.kinds import KINDS, is_red, kind_of, kinds_in

_IPPATSU: Final = 0.18  # about this share of wins in riichi


class Outlook:
    def __init__(self, scene: Scene, models: Models, stakes: Stakes) -> None:
        self.scene = scene
        self.models = models
        self.style = models.style
        self.stakes = stakes
        self.opponents = [Opponent(scene, clues, models, stakes) for clues in scene.others]
        self.supply = Supply(scene, models)
        self.race = Race(scene, self.opponents, models, stakes)
        table = scene.table
        self.may_riichi: bool = not table.rules.riichi_needs_points or table.scores[scene.seat] >= STICK

        self.discard_costs = [0.0] * KINDS  # the cost of throwing each kind some turns from now
        for nth in range(len(self.opponents)):
            opponent = self.opponents[nth]
            now = opponent.ready * max(self.race.fold - opponent.deal_in, 0.0)
            soon = self.style.soon * self.race.soon[nth] * max(self.race.fold - opponent.deal_in_later, 0.0)
            for kind in range(KINDS):
                self.discard_costs[kind] += opponent.waits[kind] * (now + soon)

        self.mean_discard_cost: float = sum(self.discard_costs) / KINDS

        self._extra = [_extra_han(scene, models, False), _extra_han(scene, models, True)]
        self._riichi_gains: dict[int, float] = {}

    def riichi_gain(self, han: int, fu: int, base: int, tsumo: bool) -> float:
        """Our win in riichi, averaged over ura dora and ippatsu. `han` includes the riichi, and `base` does not."""
        key = ((base << 7 | han) << 8 | fu) << 1 | (1 if tsumo else 0)
        if key not in self._riichi_gains:
            chances, gain = self._extra[1 if tsumo else 0], 0.0
            for extra in range(len(chances)):
                raised = max(base, base_points(han + extra, fu, self.stakes.rules))
                gain += chances[extra] * self.stakes.gain(raised, tsumo)
            self._riichi_gains[key] = gain
        return self._riichi_gains[key]

    def risk(self, tile: int) -> float:
        """The chance that this discard deals in now."""
        passes = 1.0
        for opponent in self.opponents:
            passes *= 1 - opponent.ready * opponent.waits[kind_of(tile)]
        return 1 - passes

    def after_discard(self, tile: int, value: float) -> float:
        """The value of throwing this tile, given the value if it passes."""
        kind = kind_of(tile)
        for opponent in self.opponents:
            loss = opponent.deal_in_dora if self.scene.dora[kind] or is_red(tile) else opponent.deal_in
            value += min(self.style.caution * opponent.ready * opponent.waits[kind], 1.0) * (loss - value)
        return value

    def folding_cost(self, hand: Hand) -> float:
        """Of throwing these tiles from the next turn on, the safest first. A second copy follows its first for free."""
        order = sorted(
            [(self.discard_costs[kind] / hand.counts[kind], hand.counts[kind]) for kind in kinds_in(hand.held)]
        )
        cost, needed, turns = 0.0, self.style.needed, self.race.draws
        for each, copies in order:
            if turns <= 0:
                break
            cost += needed * each * copies
            needed *= self.style.needed**copies
            turns -= copies
        return cost


def _extra_han(scene: Scene, models: Models, tsumo: bool) -> list[float]:
    """The chances of 0, 1, 2 and 3 han from ura dora and ippatsu."""
    at_least = [1.0] + [models.ura.chance(features.ura(scene, tsumo, han)) for han in range(1, 4)] + [0.0]
    rules = scene.table.rules
    if not rules.ura_dora:
        at_least = [1.0, _IPPATSU if rules.ippatsu else 0.0, 0.0, 0.0, 0.0]
    elif not rules.ippatsu:
        # The model was fitted with ippatsu, so its share is taken out again.
        for han in range(1, 4):
            at_least[han] = max((at_least[han] - _IPPATSU * at_least[han - 1]) / (1 - _IPPATSU), 0.0)
    return [at_least[han] - at_least[han + 1] for han in range(4)]
