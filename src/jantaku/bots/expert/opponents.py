"""One opponent: whether they are ready, what they wait on, and what their win would cost."""

from typing import Final

from jantaku.bots.expert import features
from jantaku.bots.expert.models import Models
from jantaku.bots.expert.scene import OPEN, RIICHI, Clues, Scene
from jantaku.bots.expert.stakes import Stakes
from jantaku.tiles.kinds import KINDS, is_in_play

# Typical base points below, between and above `features.SIZES`.
_BASES: Final[list[int]] = [280, 560, 1100, 2000, 3400]


class Opponent:
    def __init__(self, scene: Scene, clues: Clues, models: Models, stakes: Stakes) -> None:
        self.clues = clues
        self.seat = clues.seat
        self.ready = 1.0 if clues.stance == RIICHI else models.ready.chance(features.ready(scene, clues))
        self.waits = [0.0] * KINDS  # the chance, if they are ready, that they win on each kind
        self.hit = 0.0  # the same for an unseen tile
        suji = features.open_suji(scene, clues)
        for kind in range(KINDS):
            if not clues.safe >> kind & 1 and is_in_play(kind, scene.table.seats):
                self.waits[kind] = models.wait.chance(features.wait(scene, clues, kind, suji))
                self.hit += self.waits[kind] * scene.unseen[kind] / scene.total

        self.later_stance = OPEN if clues.stance == OPEN else RIICHI  # once ready
        self._sizes = _sizes(scene, clues, clues.stance, models)
        later = self._sizes if clues.stance == self.later_stance else _sizes(scene, clues, RIICHI, models)
        self.deal_in = self._mean(stakes, self._sizes, scene.seat, 0)
        self.deal_in_dora = self._mean(stakes, self._sizes, scene.seat, 1)
        self.deal_in_later = self._mean(stakes, later, scene.seat, 0)

        # Their win when we stay out of it: half by self-draw, half from the others.
        self.wins_elsewhere = self._mean(stakes, later, self.seat, 1) / 2
        victims = [seat for seat in stakes.opponents if seat != self.seat]
        for victim in victims:
            self.wins_elsewhere += self._mean(stakes, later, victim, 0) / (2 * len(victims))

    def base(self) -> float:
        """The base points that their ron is likely to have."""
        return sum([self._sizes[level] * _BASES[level] for level in range(len(self._sizes))])

    def _mean(self, stakes: Stakes, sizes: list[float], source: int, raised: int) -> float:
        total = 0.0
        for level in range(len(sizes)):
            is_capped = level >= 3  # from mangan on, one han more seldom counts
            total += sizes[level] * stakes.win(self.seat, _BASES[level + (0 if is_capped else raised)], source)
        return total


def _sizes(scene: Scene, clues: Clues, stance: int, models: Models) -> list[float]:
    sizes: list[float] = []
    above = 1.0
    for level in range(len(features.SIZES)):
        reaches = min(above, models.size.chance(features.size(scene, clues, stance, level)))
        sizes.append(above - reaches)
        above = reaches
    return [*sizes, above]
